export { compareWithBaseline } from "./baseline.js";
export type { ScreenFacts } from "./facts.js";
export { type Group, groupSightings, type Seen } from "./group.js";
export { groupBy } from "./group-by.js";
export { applyIgnores, type Ignore } from "./ignore.js";
export { judgeScreen } from "./judge-screen.js";
export { judgeStep, type StepFacts } from "./judge-step.js";
export { findingId } from "./keys.js";
export { type ProbeOptions, probeScreen } from "./probe.js";
