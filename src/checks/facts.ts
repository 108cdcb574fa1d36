import type { Picture, SkippedCheck } from "../core/finding.js";
import type { Size } from "../core/geometry.js";
import type { LayoutProbe } from "./layout/index.js";

/** All that the checks know of one screen. It is plain JSON, and holds no secret. */
export interface ScreenFacts {
  schema_version: 1;
  viewport: Size;
  url?: string;
  /** The whole page where the executor can show it, else what is in view. Absent if no usable picture came. */
  picture?: Picture;
  layout: LayoutProbe;
  skipped: SkippedCheck[];
}
