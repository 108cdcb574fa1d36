// Rechecks a failed case or a note by making its steps again. The last is its assertion.
import type { Observation } from "../../core/observation.js";
import type { Run } from "../../run/run.js";
import { actionText } from "../../snapshot/action-text.js";
import { describeScreen, newNotices } from "../../snapshot/same-place.js";
import { withoutRefs } from "../cases/explain.js";
import { performCase } from "../cases/perform.js";
import type { RecheckVerdict } from "./judge.js";
import type { FindingPlace } from "./places.js";

/** On these, whatever should be absent is absent. */
const STANDS_IN = /^(a login form|a not-found page|an error or maintenance page)$/;

export async function recheckAssertion(
  run: Run,
  { steps, byUser }: FindingPlace,
  then: Observation | undefined,
): Promise<RecheckVerdict> {
  const { outcomes, stop } = await performCase(run, steps, {
    actorOf: (index) => (index < byUser ? "userReplay" : "replay"),
  });
  if (stop?.failed && stop.index === steps.length - 1) return { state: "still_there", why: withoutRefs(stop.seen) };
  const stopped = stop && steps[stop.index];
  if (stopped) return { state: "not_reached", why: `${actionText(stopped)}: ${withoutRefs(stop.seen)}` };
  const last = outcomes.at(-1);
  const now = run.driver.secrets.redactDeep(await run.driver.latest());
  const byAbsence =
    last &&
    (("state" in last.action && last.action.state === "absent") ||
      "not" in last.action ||
      last.action.verb === "expect-count");
  const notice =
    byAbsence && then && newNotices(describeScreen(then), describeScreen(now)).find((name) => STANDS_IN.test(name));
  // A fix that refuses the input shows an error on the very page that the steps were made on.
  const stayed =
    last !== undefined &&
    outcomes.some(
      ({ element }) => element && now.nodes.some(({ role, name }) => role === element.role && name === element.name),
    );
  if (notice && !stayed) return { state: "not_reached", why: `the assertion holds, but on what looks like ${notice}` };
  return { state: "fixed", why: `the assertion now holds: ${last?.summary}` };
}
