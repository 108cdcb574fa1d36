// The kinds that no check measures.
import type { StatedKind } from "./check.js";

export const visual: StatedKind = {
  kind: "visual",
  sort: "stated",
  severity: "medium",
  means: "Something that a model or a note saw, and that no other kind describes.",
  appearance: "other",
  ofLayout: true,
};

export const unmetRequirement: StatedKind = {
  kind: "unmet-requirement",
  sort: "stated",
  severity: "medium",
  means: "An assertion of a test case or a note does not hold.",
};
