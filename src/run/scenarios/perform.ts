// Performs one scenario from the screen on which the app stands.
import { judgeTrace, type TraceJudgement } from "../../checks/scenario/judge-trace.js";
import type { ScenarioCheck, ScenarioTrace, TraceStep } from "../../checks/scenario/scenario.js";
import { messageOf } from "../../core/errors.js";
import type { Picture } from "../../core/finding.js";
import { newMark } from "../../core/mark.js";
import type { Capture } from "../../core/observation.js";
import type { StepTaken } from "../actors.js";
import type { Run } from "../run.js";
import { ScenarioPictures } from "./pictures.js";

/** A scenario that goes on for longer is taken to be in a loop. */
const MOST_STEPS = 80;

/** Stores a picture. Without one, none is taken. */
export type PictureSaver = (capture: Capture, step: number) => Picture;

function whyStopped({ outcome, ending, lostLogin, loaded }: StepTaken): string | undefined {
  if (lostLogin) return "the login was lost";
  if (outcome.discard) return "a write was held back";
  return ending?.reason ?? (loaded ? undefined : "a page did not finish loading");
}

export async function performScenario(
  run: Run,
  check: ScenarioCheck,
  plan: unknown,
  save?: PictureSaver,
): Promise<{ trace: ScenarioTrace; judgement: TraceJudgement }> {
  const { driver } = run;
  const mask = <T>(live: T): T => driver.secrets.redactDeep(live);
  const trace: ScenarioTrace = { plan, mark: newMark(), start: mask(await driver.latest()), steps: [] };
  const pictures = new ScenarioPictures(driver, trace, save !== undefined);
  const judge = () => judgeTrace(check, trace, run.options.checks);
  const steps = check.steps({ plan, mark: trace.mark, start: trace.start });
  // A check that throws, as a user's own may, costs only its own scenario.
  const next = (last?: TraceStep) => {
    try {
      const asked = last ? steps.next(last) : steps.next();
      if (asked.done && asked.value === false) trace.unfinished = true;
      return asked.done ? undefined : asked.value;
    } catch (error) {
      trace.stopped = `the check threw an error: ${messageOf(error)}`;
      return undefined;
    }
  };
  await run.takeLate();
  for (let asked = next(); asked; ) {
    const { action, recorded, label } = asked;
    if (asked.pictureBefore) await pictures.take();
    const taken = await run.step(action, "scenario", {
      literal: !recorded,
      madeUp: !recorded && action.verb === "set",
    });
    const { events: late } = await run.takeLate();
    const step: TraceStep = mask({ label, outcome: taken.outcome, screen: await driver.latest(), late });
    trace.steps.push(step);
    trace.stopped = mask(whyStopped(taken));
    if (trace.stopped) break;
    if (asked.picture) await pictures.take();
    if (label && save) await pictures.takeIfNew(judge().sightings);
    asked = next(step);
    if (asked && trace.steps.length === MOST_STEPS) trace.stopped = `it took more than ${MOST_STEPS} steps`;
    if (trace.stopped) break;
  }
  const judgement = judge();
  if (!save || judgement.sightings.length === 0) return { trace, judgement };
  await pictures.takeIfNew(judgement.sightings);
  pictures.save(save);
  return { trace, judgement: judge() };
}
