// Cuts a note's steps down and confirms them, in a fresh twin of the app. The app itself is left as it stands.
import type { Action } from "../../core/action.js";
import { ProofwalkError } from "../../core/errors.js";
import type { Observation } from "../../core/observation.js";
import type { Run } from "../../run/run.js";
import { actionText } from "../../snapshot/action-text.js";
import { whyNotSamePlace } from "../../snapshot/same-place.js";
import { withoutRefs } from "../cases/explain.js";
import { performCase } from "../cases/perform.js";
import { WriteWatch } from "../cases/write-watch.js";
import { cutDown } from "./cut-down.js";
import type { Episode } from "./episodes.js";

/** Each replay of a step that wrote to a server leaves one more record there. */
const MOST = { replays: 24, writingReplays: 2, seconds: 45 };

/** An assertion that does not hold, and how things stood. */
interface FailedProof {
  assertion: Action;
  seen: string;
  screen: Observation;
  episodes: Episode[];
  /** The user made the steps. Otherwise a planner did, and its guards apply again. */
  byUser: boolean;
}

/** `steps` end in the assertion. `why` says why no replay could decide. */
export type Proof = { steps: Action[] } & ({ confirmed: boolean } | { why: string });

const stepsOf = (episodes: readonly Episode[], { assertion }: FailedProof): Action[] => [
  ...episodes.flatMap(({ steps }) => steps),
  assertion,
];

async function replay(twin: Run, episodes: readonly Episode[], failure: FailedProof) {
  const steps = stepsOf(episodes, failure);
  // Steps that wrote nothing are made with every write held. The others follow the rules of explore.
  const free = failure.byUser && !episodes.some(({ writes }) => writes);
  const presses = failure.assertion.verb === "expect-form";
  await twin.freshStart();
  const how = free && !presses ? { requests: new WriteWatch(true).rules } : {};
  const actorOf = (index: number) => (free && (!presses || index < steps.length - 1) ? "userReplay" : "replay");
  const { stop } = await performCase(twin, steps, { ...how, actorOf });
  const stopped = stop && steps[stop.index];
  const fails = stop?.failed === true && stop.index === steps.length - 1;
  const now = twin.driver.secrets.redactDeep(await twin.driver.latest());
  const elsewhere = fails ? whyNotSamePlace(failure.screen, now) : undefined;
  const why = fails ? elsewhere : stopped && `${actionText(stopped)}: ${withoutRefs(stop.seen)}`;
  return { fails, why, alike: fails && !elsewhere && withoutRefs(stop.seen) === withoutRefs(failure.seen) };
}

async function proveIn(twin: Run, failure: FailedProof): Promise<Proof> {
  const left = { ...MOST };
  const deadline = Date.now() + MOST.seconds * 1000;
  const fewer = await cutDown(failure.episodes, async (some) => {
    const writes = some.some((episode) => episode.writes && !episode.signsIn);
    if (left.replays-- === 0 || (writes && left.writingReplays-- === 0) || Date.now() > deadline) return undefined;
    return (await replay(twin, some, failure)).alike;
  });
  const steps = stepsOf(fewer ?? failure.episodes, failure);
  if (fewer) return { steps, confirmed: true };
  const { fails, why } = await replay(twin, failure.episodes, failure);
  return why ? { steps, why: twin.driver.secrets.redact(why) } : { steps, confirmed: fails };
}

export async function prove(run: Run, failure: FailedProof, signal?: AbortSignal): Promise<Proof> {
  const steps = stepsOf(failure.episodes, failure);
  const twin = await run.fork({ fresh: true, signal });
  if (!twin) return { steps, why: "this target cannot be opened twice" };
  try {
    return await proveIn(twin, failure);
  } catch (error) {
    if (signal?.aborted || !(error instanceof ProofwalkError)) throw error;
    return { steps, why: run.driver.secrets.redact(error.message) };
  } finally {
    await twin.finish();
  }
}
