import type { ElementFact } from "../../checks/facts.js";
import type { Surveyed } from "../../core/paint-facts.js";
import type { LazyPicture } from "./camera.js";

/** An element's fact while its screen is still open. */
export type LiveFact<Fact extends ElementFact = ElementFact> = Fact &
  Surveyed & {
    /** A picture of its own, in which it has `box`. */
    closeUp?: Pick<LazyPicture, "keep">;
  };
