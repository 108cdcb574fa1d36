// Runs one case: from its start, twice if an assertion does not hold, and into the journal.
import { type Action, isAssertion, onlyLooks } from "../../core/action.js";
import type { CaseResult, TestCase } from "../../core/cases.js";
import { literalText } from "../../core/template.js";
import { oneLine, quote } from "../../core/text.js";
import { ScreenGraph } from "../../run/graph/graph.js";
import type { Run } from "../../run/run.js";
import { actionText } from "../../snapshot/action-text.js";
import { errorIn, hintFor, refusalIn, withoutRefs } from "./explain.js";
import { type Performed, performCase } from "./perform.js";
import { nodeInView, recordFinding, recordSecondTry, refAtFault } from "./record.js";
import { caseKey } from "./results.js";
import { WriteWatch } from "./write-watch.js";

/** Where a case begins. */
export interface CaseStart {
  run: Run;
  /** The steps of the cases that it is `from`, and those of them that are still to be made after a restart. */
  earlier: Action[];
  lead: Action[];
  /** The Run is a twin from the end of an earlier case, and needs no set-up. */
  isCopy?: boolean;
}

export interface CaseTry extends Performed {
  /** It changed data that a fresh start does not restore, or would have. */
  wrote: boolean;
}

const SERVER_KEPT = "the first try may have changed the app's data. With --reset the second try starts alike";

/** A Run that has made no step is at its start already. */
const used = new WeakSet<Run>();

export async function tryCase(
  { run, lead, isCopy }: CaseStart,
  steps: readonly Action[],
  hold: boolean,
  atStart = false,
): Promise<CaseTry> {
  if (used.has(run) && !atStart) await (isCopy ? run.restart() : run.freshStart());
  used.add(run);
  const watch = new WriteWatch(hold);
  const options = { requests: watch.rules, givesUp: () => hold && watch.wrote };
  const { outcomes, stop } = await performCase(run, [...lead, ...steps], options);
  const heldMessage =
    hold &&
    outcomes.some(({ events }) => events.some((event) => event.type === "held" && event.method === "WebSocket"));
  // What fails on the way to a case's start is not that case's failure.
  const own = stop && { ...stop, index: stop.index - lead.length, failed: stop.failed && stop.index >= lead.length };
  // Where no request is seen, or a restart keeps the app's data, any input may have been saved.
  const { intercepts, throwaway } = run.driver.executor.capabilities;
  const unseen = !(intercepts && throwaway) && outcomes.some(({ action }) => !onlyLooks(action));
  return { outcomes, stop: own, wrote: watch.wrote || heldMessage || unseen };
}

/** The step that leads a copy of this Run to the page that it is on. */
export async function toSamePage({ driver }: Run): Promise<Action[]> {
  const { url } = await driver.latest();
  return url ? [{ verb: "open", url: literalText(url) }] : [];
}

interface Conclusion {
  start: CaseStart;
  first: CaseTry;
  again(): Promise<CaseTry>;
  /** A fresh start restores the server's data too. */
  resets: boolean;
}

/** Journals a case's first try and, if an assertion did not hold, its finding and its second try. */
export async function concludeCase(
  testCase: TestCase,
  { start, first, again, resets }: Conclusion,
): Promise<CaseResult> {
  const { name, requirement, from, severity, steps } = testCase;
  const { run, earlier } = start;
  const { outcomes, stop } = first;
  run.beginWalk(new ScreenGraph());
  for (const outcome of outcomes) run.log.step(outcome, { travel: true, intent: name });
  const held = steps.slice(0, Math.max(0, stop?.index ?? steps.length)).filter(isAssertion).length;
  const base = { name, requirement, from, held, remark: errorIn(run.driver.secrets.redactDeep(outcomes)) };
  if (!stop)
    return { ...base, result: "pass", remark: base.remark ?? refusalIn(run.driver.secrets.redactDeep(outcomes)) };

  const action = steps[stop.index];
  const { secrets, executor } = run.driver;
  const seen = oneLine(withoutRefs(secrets.redact(stop.seen)), 400);
  const hint = hintFor(
    stop,
    secrets.redactDeep(outcomes),
    secrets.redactDeep(await run.driver.latest()),
    executor.info.startUrl,
  );
  const expected = action ? actionText(secrets.redactDeep(action)) : `the steps of ${quote(from ?? "")}`;
  const stopped = { ...base, step: action && stop.index + 1, expected, seen, hint: hint || undefined };
  if (!stop.failed) return { ...stopped, result: "blocked" };

  const journey = [...earlier, ...steps.slice(0, stop.index + 1)];
  const summary = `${quote(name, 300)} fails: ${expected}, but ${seen}.`;
  const stated = {
    kind: "unmet-requirement",
    severity,
    summary,
    requirement,
    assertion: expected,
    key: caseKey(name),
  };
  const finding = await recordFinding(
    run,
    { ...stated, expected: name, measured: seen },
    await nodeInView(run, refAtFault(outcomes)),
    journey,
  );
  const { screen } = run;
  const second = await again();
  const failed: CaseResult = { ...stopped, result: "fail", finding };
  if (second.stop?.failed && second.stop.index === stop.index) {
    recordSecondTry(run, finding, screen, { confirmed: true, steps: journey });
    return failed;
  }
  // What the first try saved may be why the second is refused, or finds its row gone.
  if (first.wrote && !resets && (second.stop || action?.verb === "expect-form")) {
    recordSecondTry(run, finding, screen, { why: SERVER_KEPT });
    return { ...failed, remark: `seen once, as ${SERVER_KEPT}` };
  }
  recordSecondTry(run, finding, screen, { confirmed: false, steps: journey });
  if (!second.stop && (resets || !first.wrote))
    return {
      ...base,
      held: steps.filter(isAssertion).length,
      result: "pass",
      remark: `flaky: step ${stop.index + 1} held only on the second try`,
    };
  const remark = second.stop
    ? `the second try stopped elsewhere: ${oneLine(secrets.redact(second.stop.seen))}`
    : "it held on the second try";
  return { ...stopped, result: "blocked", remark: `it failed only once: ${remark}` };
}
