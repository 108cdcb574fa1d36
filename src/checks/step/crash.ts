import { oneLine, quote } from "../../core/text.js";
import { type CheckResult, fail, type StepCheck } from "../check.js";
import { textPattern } from "../keys.js";
import { actedOn, type StepFacts, trigger } from "./facts.js";

const WHAT = { crashed: "crashes", frozen: "stops responding" } as const;

/** An app that exits and gives no reason may have been asked to, so that is left to the run's status. */
function evaluate(step: StepFacts): CheckResult[] {
  const { before, after, outcome } = step;
  if (outcome && before.presence !== "running") return [];
  const presence = after.presence === "frozen" || outcome?.verdict !== "crashed" ? after.presence : "crashed";
  if (presence !== "crashed" && presence !== "frozen") return [];
  const reason = after.presenceDetail?.split("\n")[0];
  const cause = trigger(step);
  const when = cause ? ` on ${cause.replace(/^./, (first) => first.toLowerCase())}` : "";
  return [
    fail({
      elements: actedOn(step),
      summary: `The app ${WHAT[presence]}${when}${reason && presence === "crashed" ? `: ${quote(reason, 140)}` : ""}.`,
      measured: oneLine(after.presenceDetail ?? `the app ${WHAT[presence]}`, 600),
      expected: "an app that keeps running",
      key: `${presence} ${textPattern(outcome?.element?.name ?? reason ?? "")}`,
      harm: 1,
    }),
  ];
}

export const crash: StepCheck = {
  kind: "crash",
  sort: "step",
  severity: "high",
  means: "The app dies with a reason, or stops answering.",
  replacesScreen: true,
  evaluate,
  assert: () => ({ last: ["await page.waitForTimeout(1000);", "expect(await page.evaluate(() => true)).toBe(true);"] }),
};
