// A model or a person presses a control once. Its replay makes the experiment that the scout makes in its walk.
import { nodeOf } from "../../checks/control-identity.js";
import { hadEffect, isSameElement } from "../../checks/step/worked-before.js";
import type { Finding } from "../../core/finding.js";
import type { ElementRecord } from "../../core/outcome.js";
import type { Walk } from "../../run/graph/walks.js";
import type { Replay } from "../../run/replay.js";
import { retest } from "../../run/retest.js";
import type { Run } from "../../run/run.js";
import { PageView } from "../../snapshot/page/view.js";

/** The control that a replay has just found to do nothing, unless the walk has pressed it in two states. */
export function untestedControl(
  { kind }: Pick<Finding, "kind">,
  { outcomes }: Replay,
  walk: Walk,
): ElementRecord | undefined {
  const last = outcomes.at(-1);
  if (kind !== "dead-control" || last?.verdict !== "no_effect") return undefined;
  const tested = walk.steps.some(({ travel, outcome }) => travel && isSameElement(outcome.element, last.element));
  return tested ? undefined : last.element;
}

export async function worksInAnotherState(run: Run, replay: Replay, element: ElementRecord): Promise<boolean> {
  const view = new PageView(await run.driver.latest());
  const control = nodeOf(view.observation, element);
  if (!control) return false;
  const steps = retest(control, view, { mark: "", types: false });
  for (let next = steps.next(); !next.done; ) {
    if ((await replay.step(next.value)) || replay.discarded) return false;
    const outcome = replay.outcomes.at(-1);
    if (outcome && hadEffect(outcome) && isSameElement(outcome.element, element)) return true;
    next = steps.next({ view: new PageView(await run.driver.latest()), outcome });
  }
  return false;
}
