import type { Driver } from "../../core/driver.js";
import type { SkippedCheck } from "../../core/finding.js";
import type { Observation } from "../../core/observation.js";
import type { Survey } from "../../core/paint-facts.js";
import type { Camera, Shot } from "./camera.js";
import type { Held } from "./held.js";

/** One screen while it is being probed. */
export interface Scene {
  driver: Driver;
  observation: Observation;
  survey: Survey;
  camera: Camera;
  /** Absent if no usable picture came. */
  page?: Shot;
  held: Held;
  skipped: SkippedCheck[];
}
