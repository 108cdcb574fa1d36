// An assertion that does not hold, as a finding in the journal.
import { findingId } from "../../checks/keys.js";
import type { Action } from "../../core/action.js";
import type { Sighting } from "../../core/finding.js";
import type { UiNode } from "../../core/observation.js";
import type { Outcome } from "../../core/outcome.js";
import type { Run } from "../../run/run.js";

/** The element that a step ended on, brought into view for the picture. */
export async function nodeInView({ driver, options }: Run, ref: string | undefined): Promise<UiNode | undefined> {
  const look = async () => (ref && !(await driver.latest()).dialog ? (await driver.find(ref))[0] : undefined);
  const node = await look();
  if (node?.visibility !== "offscreen") return node;
  await driver.step({ verb: "reveal", target: { handle: node.handle } }, { signal: options.signal });
  return look();
}

/** What is missing cannot be boxed, so the box goes round the control that should have brought it. */
export const refAtFault = (outcomes: readonly Outcome[]): string | undefined =>
  outcomes.slice(-2).findLast(({ element }) => element)?.element?.ref;

type StatedFinding = Omit<Sighting, "source" | "elements" | "viewport">;

/** Journals a finding on the present screen, with the steps whose last is its assertion. It gives the finding's id. */
export async function recordFinding(
  run: Run,
  stated: StatedFinding,
  node: UiNode | undefined,
  steps?: Action[],
): Promise<string> {
  const { driver } = run;
  const elements = node ? await driver.records([node]) : [];
  const { viewport } = await driver.latest();
  const sighting: Sighting = driver.secrets.redactDeep({ ...stated, source: "model", elements, viewport });
  await run.submit(sighting);
  const finding = findingId(sighting);
  if (steps) run.log.journal.append("assertion", { finding, steps });
  return finding;
}

/** `why` says why a second try could not decide. */
export function recordSecondTry(
  run: Run,
  finding: string,
  screen: string | undefined,
  result: { confirmed: boolean; steps: Action[] } | { why: string },
) {
  const { journal } = run.log;
  if ("why" in result) journal.append("unreplayed", { finding, ...result });
  else journal.append("replay", { finding, screen: screen ?? "", ...result });
}
