import { noFacts } from "../../src/checks/facts.js";
import { judgeScreen } from "../../src/checks/judge.js";
import { LAYOUT_CHECKS } from "../../src/gather/layout/scan.js";
import { DEFAULT_THRESHOLDS } from "../../src/heuristics/thresholds.js";

export const screenWith = (facts) => ({
  ...noFacts({ viewport: { width: 800, height: 600 }, title: "Page" }),
  ...facts,
});

/** A made-up element that has a selector. */
export function element(role, name, { box = { x: 0, y: 0, width: 100, height: 30 }, ...more } = {}) {
  return { role, name, box, shape: role, record: { role, name, text: name, selector: `#${role}`, box }, ...more };
}

export const judgeLayout = (layout) =>
  judgeScreen(screenWith({ layout }), { checks: { checks: LAYOUT_CHECKS, thresholds: DEFAULT_THRESHOLDS } });
