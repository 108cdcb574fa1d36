import pLimit from "p-limit";
import { messageOf } from "../../core/errors.js";
import type { Critic, Critique, ScreenForCritic } from "../../core/planner.js";
import { oneLine } from "../../core/text.js";
import { endpointName } from "../../models/catalog.js";
import { ModelError } from "../../models/errors.js";
import type { VisualJudge } from "../../models/port.js";
import type { VisionModel } from "../../models/vision.js";
import { ModelReviewer } from "./model-reviewer.js";
import { ScreenReview } from "./review.js";

/** Screens reviewed at once. More would run into the rate limits of small accounts. */
const CONCURRENCY = 3;
/** After so many screens in a row have failed at the service, the rest are not sent. */
const MAX_FAILURES = 3;

export function visionCritic(model: VisionModel): Critic & { recheck: VisualJudge } {
  const limit = pLimit(CONCURRENCY);
  let failures = 0;
  let givenUp: string | undefined;

  async function critique(screen: ScreenForCritic, context: Parameters<Critic["judge"]>[1]): Promise<Critique> {
    const reviewer = new ModelReviewer(model, context.signal, context.mission);
    const about = () => ({ screen: screen.id, usage: reviewer.usage });
    if (givenUp) return { ...about(), failure: givenUp };
    try {
      context.signal.throwIfAborted();
      const sightings = await new ScreenReview(reviewer, screen, context).run();
      failures = 0;
      return { ...about(), sightings };
    } catch (error) {
      const failure = oneLine(messageOf(error), 600);
      if (error instanceof ModelError && (error.kind === "setup" || ++failures >= MAX_FAILURES)) givenUp = failure;
      return { ...about(), failure };
    }
  }

  return {
    name: endpointName(model.endpoint),
    recheck: (finding, png, signal) => new ModelReviewer(model, signal).recheck(finding, png),
    async judge(screens, context) {
      await limit.map(screens, async (screen) => context.onCritique(await critique(screen, context)));
    },
  };
}
