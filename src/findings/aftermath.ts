// A screen that is broken as a whole, judged together with the step that led to it.

import type { ScreenSighting } from "../checks/group.js";
import { isHeldWrite } from "../checks/held-back.js";
import { findingId } from "../checks/keys.js";
import type { Moment, WalkStep } from "../run/graph/walks.js";

type Timed = ScreenSighting & { moment: Moment };

const wasHeld = (step: WalkStep | undefined): boolean => Boolean(step?.outcome.events.some(isHeldWrite));

/** An app may answer a held write by going to its error page. That is a finding only if a press leads there without one. */
export function withoutHeldAftermath<S extends Timed>(seen: readonly S[]): S[] {
  return seen.flatMap((one) => {
    const { walk, taken } = one.moment;
    if (one.sighting.kind !== "error-page" || !wasHeld(walk.steps[taken - 1])) return one;
    const unheld = walk.steps.findIndex(
      (step) =>
        step.to?.screen === one.screen &&
        step.from?.screen !== one.screen &&
        step.outcome.action.verb === "press" &&
        !wasHeld(step),
    );
    return unheld < 0 ? [] : { ...one, moment: { walk, taken: unheld + 1 } };
  });
}

/** An error page takes in the errors and failed requests of the step that led to it, so that one fault is told once. */
export function withCausesFolded<S extends Timed>(seen: readonly S[]): S[] {
  const pages = seen.filter(({ sighting }) => sighting.kind === "error-page" && sighting.source === "measured");
  const causes = ({ sighting, moment: { walk, taken } }: S, { screen }: S): boolean =>
    (sighting.kind === "page-error" || (sighting.kind === "failed-request" && sighting.severity !== "low")) &&
    (taken === 0 ? walk.start : walk.steps[taken - 1]?.to)?.screen === screen;
  return seen.flatMap((one) => {
    if (!pages.includes(one)) return pages.some((page) => causes(one, page)) ? [] : one;
    const own = new Map(
      seen.filter((other) => causes(other, one)).map(({ sighting }) => [findingId(sighting), sighting]),
    );
    const told = [...own.values()];
    const measured = [`${one.sighting.measured}.`, ...told.map(({ summary }) => summary)].join(" ").slice(0, -1);
    const cause = told.find((sighting) => sighting.cause)?.cause;
    return { ...one, sighting: { ...one.sighting, measured, cause, causedBy: [...own.keys()] } };
  });
}
