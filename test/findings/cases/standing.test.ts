import { expect, test } from "vitest";
import { CASES_PLANNER } from "../../../src/findings/cases/results.js";
import { standing } from "../../../src/findings/cases/standing.js";

test("a run of cases keeps its failed cases and what a review saw, and no finding of a check", () => {
  const seen = [
    { key: "case", source: "model", assertion: 'expect "Oslo" to be visible' },
    { key: "review", source: "model" },
    { key: "check", source: "measured" },
  ].map((sighting) => ({ screen: "s1", sighting: { kind: "visual", ...sighting } }));
  const kept = standing(seen, { run: { planner: CASES_PLANNER }, entries: [] });
  expect(kept.map(({ sighting }) => sighting.key)).toEqual(["case", "review"]);
});
