import { judgeScreen } from "../../src/checks/judge.js";
import { CHECKS } from "../../src/checks/registry.js";
import { DEFAULT_THRESHOLDS } from "../../src/heuristics/thresholds.js";

const checks = { checks: CHECKS.filter((check) => "propose" in check), thresholds: DEFAULT_THRESHOLDS };

export const judgeLayout = (layout) => judgeScreen({ layout, skipped: [] }, { checks });
