import type { ScreenFacts } from "../../checks/facts.js";
import type { CheckSet } from "../../checks/registry.js";
import type { Driver } from "../../core/driver.js";
import type { Observation } from "../../core/observation.js";
import type { Survey } from "../../core/paint-facts.js";
import type { Camera, LazyPicture } from "./camera.js";
import type { HeldRequests } from "./held.js";
import type { SeenElements } from "./seen.js";

/** One screen while its facts are being gathered. */
export interface LiveScreen {
  driver: Driver;
  observation: Observation;
  survey: Survey;
  camera: Camera;
  /** Absent if no usable picture came. */
  page?: LazyPicture;
  held: HeldRequests;
  checks: CheckSet;
  seen?: SeenElements;
  /** What is known so far. */
  facts: ScreenFacts;
}
