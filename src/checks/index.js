export { compareWithBaseline } from "./baseline.js";
export { groupSightings } from "./group.js";
export { applyIgnores } from "./ignore.js";
export { judgeScreen } from "./judge-screen.js";
export { judgeStep } from "./judge-step.js";
export { findingId } from "./keys.js";
export { probeScreen } from "./probe.js";
