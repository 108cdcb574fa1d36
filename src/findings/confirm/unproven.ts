// A finding counts as seen once only if a replay came to the same place, and its check ran there and saw nothing.

import type { Group } from "../../checks/group.js";
import { checkOf, isStepKind } from "../../checks/registry.js";
import type { Driver } from "../../core/driver.js";
import type { Kind } from "../../core/finding.js";
import { readScreen } from "../../journal/stored-screen.js";
import { lossOf } from "../../run/endings.js";
import { newObstacleIn } from "../../run/events/obstacles.js";
import type { Replay, ReplayResult } from "../../run/replay.js";
import { actionText } from "../../snapshot/action-text.js";
import { loginInstead } from "../../snapshot/login-form.js";
import { whyNotSamePlace } from "../../snapshot/same-place.js";
import type { Sighted } from "../sightings.js";

/** With these the screen is wrong as a whole, so a sound one need not be like it. */
const isOfWholeScreen = (kind: Kind): boolean =>
  checkOf(kind)?.replacesScreen || checkOf(kind)?.appearance === "empty" || isStepKind(kind);

interface ReplayEnd {
  replay: Replay;
  looked: ReplayResult;
}

/** Why a replay that made all its steps, and does not show the finding, is no proof that it is not there. */
export async function whyUnproven(
  { finding, worst }: Group<Sighted>,
  { replay, looked }: ReplayEnd,
  driver: Driver,
  folder: string,
): Promise<string | undefined> {
  // What the run has stored is masked.
  const mask = <T>(live: T): T => driver.secrets.redactDeep(live);
  const now = mask(await driver.latest());
  const { walk, taken } = worst.moment;
  const outcomes = mask(replay.outcomes);
  const walked = walk.steps.slice(0, taken).filter(({ outcome }) => outcome.verdict !== "intercepted");
  const [met, known] = [outcomes, walked.map((step) => step.outcome)].map((all) => all.flatMap(({ events }) => events));
  const unchecked = looked.skipped.find(({ kind }) => kind === finding.kind);
  const why =
    (await lossOf(driver, now, replay))?.reason ??
    newObstacleIn(met ?? [], known ?? [], now.url) ??
    (unchecked && `its check did not run: ${unchecked.why}`);
  if (why) return why;

  const stored = async (screen: string) => (await readScreen(folder, screen)).observation;
  const step = worst.byStep ? walk.steps[taken - 1] : undefined;
  const last = outcomes.at(-1);
  if (step?.to && loginInstead(now, await stored(step.to.screen))) return "the steps lead to a login form";
  if (step && last && last.verdict !== step.outcome.verdict && /^(no_effect|unverified)$/.test(last.verdict))
    return `${actionText(last.action)}: ${last.verdict}: ${last.summary}`;
  // What a step on an element gave away belongs to the screen on which it was made.
  const onElement = step?.outcome.element ? step.from?.screen : undefined;
  const screen = onElement ?? worst.screen;
  if (!screen) return undefined;
  const own = finding.elements.flatMap(({ name, text }) => [name, text]);
  const broken = !onElement && isOfWholeScreen(finding.kind);
  return whyNotSamePlace(await stored(screen), (onElement && mask(replay.before)) || now, { own, broken });
}
