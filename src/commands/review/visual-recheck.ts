import { callerJudge } from "../../agents/critic/caller-review.js";
import { latestCritiques } from "../../agents/critic/run-critic.js";
import { findingId } from "../../checks/keys.js";
import type { VisualRecheck } from "../../findings/recheck/visual.js";
import type { ReadJournal } from "../../journal/read.js";
import type { Context } from "../context.js";
import { modelRequest } from "../model-flags.js";

/** Who is asked about a critic's findings in a recheck: the model that `--critic` names, or else the caller. */
export async function visualRecheck(
  input: { critic?: string; baseUrl?: string },
  { folder, entries }: ReadJournal,
  context: Context,
): Promise<VisualRecheck> {
  const sightings = [...latestCritiques(entries).values()].flatMap((one) => ("sightings" in one ? one.sightings : []));
  const chosen = input.critic
    ? await (await context.models()).chooseCritic(await modelRequest(input, context))
    : undefined;
  if (chosen) context.progress(chosen.announcement);
  return { confirmed: new Set(sightings.map(findingId)), judge: chosen?.critic?.recheck ?? callerJudge(folder) };
}
