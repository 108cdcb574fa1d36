// Which steps to replay for each finding, and which findings can share a replay. It needs no app.
import type { Group } from "../../checks/group.js";
import { textPattern } from "../../checks/keys.js";
import type { Action } from "../../core/action.js";
import type { Finding } from "../../core/finding.js";
import { groupBy, uniqueBy } from "../../core/group-by.js";
import type { ScreenGraph } from "../../run/graph/graph.js";
import { type ReproPaths, reproPaths } from "../../run/graph/repro-paths.js";
import { actionText } from "../../snapshot/action-text.js";
import type { Sighted } from "../sightings.js";

export interface ReplayAttempt {
  screen: string;
  steps: Action[];
  /** The steps as JSON, so that a path sorts just before those that continue it. */
  key: string;
}

export interface Suspect {
  group: Group<Sighted>;
  /** Short paths that may show it, the likeliest first. Each is taken off when it has been tried. */
  guesses: ReplayAttempt[];
  /** All that the walk did. Only this can show that it does not come back. */
  history: ReplayAttempt;
  /** Why its last replay proved nothing, and whether another may. */
  obstacle?: { why: string; passing: boolean };
  decided?: boolean;
}

/** A place with this share of the worst one's harm shows the defect as well. */
const AS_TELLING = 0.8;
/** So many of a finding's screens are considered for a shared replay. */
const MOST_SCREENS = 12;

const harmOf = ({ sighting }: Sighted): number => sighting.harm ?? 0.5;
const keyOf = (steps: readonly Action[]): string => steps.map((step) => `${JSON.stringify(step)}\n`).join("");
const attempt = ({ screen }: Sighted, steps: Action[]): ReplayAttempt => ({ screen, steps, key: keyOf(steps) });
const distinct = (attempts: ReplayAttempt[]) => uniqueBy(attempts, ({ key }) => key);

export const nextAttempt = ({ guesses, history }: Suspect): ReplayAttempt => guesses[0] ?? history;

/** `groups` are the worst first, and so are their suspects. Their first guesses agree as far as they can. */
export function suspectsOf(groups: readonly Group<Sighted>[], graph: ScreenGraph): Suspect[] {
  const known = new Map<string, ReproPaths>();
  const pathsTo = ({ moment, byStep }: Sighted): ReproPaths => {
    const key = [moment.walk.walk, moment.taken, byStep].join();
    const paths = known.get(key) ?? reproPaths(graph, moment, byStep);
    known.set(key, paths);
    return paths;
  };
  const planned = groups.map((group) => {
    const { worst, members, finding } = group;
    if (worst.scenario)
      return { suspect: { group, guesses: [], history: attempt(worst, worst.scenario.path) }, firsts: [] };
    const guessesFor = (member: Sighted): ReplayAttempt[] => {
      const { guesses, known } = pathsTo(member);
      const likely = guesses.filter((steps) => !leadsElsewhere(steps, member, finding));
      return (likely.length > 0 ? likely : [known]).map((steps) => attempt(member, steps));
    };
    // The same defect may be easier to come back to on another screen.
    const others = members
      .filter(({ screen, moment }) => screen !== worst.screen && moment.walk === worst.moment.walk)
      .sort((a, b) => a.moment.taken - b.moment.taken || harmOf(b) - harmOf(a));
    const telling = others.filter(
      (other) => other.sighting.severity === worst.sighting.severity && harmOf(other) >= AS_TELLING * harmOf(worst),
    );
    const onScreens = uniqueBy(telling, ({ screen }) => screen);
    const guesses = guessesFor(worst);
    guesses.splice(2, 0, ...others.slice(0, 1).flatMap((other) => guessesFor(other).slice(0, 1)));
    const firsts = [worst, ...onScreens.slice(0, MOST_SCREENS)].flatMap((member) => guessesFor(member).slice(0, 1));
    return { suspect: { group, guesses, history: attempt(worst, pathsTo(worst).history) }, firsts: distinct(firsts) };
  });
  shareFirstGuesses(planned);
  return planned.map(({ suspect }) => suspect);
}

/** Opening an address, or doing nothing, leads to the screen that the walk first saw there, or saw by opening it. */
function leadsElsewhere(
  steps: readonly Action[],
  { moment: { walk }, byStep }: Sighted,
  { screens }: Group["finding"],
) {
  const [only, ...more] = steps;
  if (byStep || more.length > 0 || (only && only.verb !== "open")) return false;
  const visits = [walk.start, ...walk.steps.map(({ to }) => to)];
  const first = only ? visits.find((visit) => visit?.address === only.url) : walk.start;
  const opened = walk.steps.find(({ outcome, to }) => outcome.action.verb === "open" && to?.address === only?.url)?.to;
  return first !== undefined && ![first, opened].some((visit) => visit && screens.includes(visit.screen));
}

/** Takes, again and again, the path that shows the most findings that have none yet. */
function shareFirstGuesses(planned: { suspect: Suspect; firsts: ReplayAttempt[] }[]): void {
  let left = planned.flatMap(({ suspect, firsts }) => firsts.map((first) => ({ suspect, first })));
  while (left.length > 0) {
    const [sharers = []] = groupBy(left, ({ first }) => first.key).sort(
      (a, b) => b.length - a.length || (a[0]?.first.steps.length ?? 0) - (b[0]?.first.steps.length ?? 0),
    );
    for (const { suspect, first } of sharers) suspect.guesses = distinct([first, ...suspect.guesses]);
    const served = new Set(sharers.map(({ suspect }) => suspect));
    left = left.filter(({ suspect }) => !served.has(suspect));
  }
}

/** Sets of suspects whose next paths are the same or continue each other, the set with the worst finding first. */
export function replayJobs(suspects: readonly Suspect[]): Suspect[][] {
  const jobs: Suspect[][] = [];
  let last: Suspect | undefined;
  for (const suspect of suspects.toSorted((a, b) => (nextAttempt(a).key < nextAttempt(b).key ? -1 : 1))) {
    const alone = suspect.group.worst.scenario || last?.group.worst.scenario;
    if (!last || alone || !nextAttempt(suspect).key.startsWith(nextAttempt(last).key)) jobs.push([]);
    jobs.at(-1)?.push(suspect);
    last = suspect;
  }
  const rank = (job: Suspect[]): number => Math.min(...job.map((suspect) => suspects.indexOf(suspect)));
  return jobs.sort((a, b) => rank(a) - rank(b));
}

/** The path by which a baseline has confirmed the same finding, if this walk has that path too. */
export function confirmedIn(baseline: readonly Finding[], suspect: Suspect): ReplayAttempt | undefined {
  const { finding, worst } = suspect.group;
  const known = baseline.find(({ id }) => id === finding.id);
  if (known?.confirmation !== "confirmed" || known.severity !== finding.severity) return undefined;
  const { scenario, moment } = worst;
  const wanted = known.steps.slice(1).map(textPattern).join("\n");
  const attempts = scenario
    ? [attempt(worst, [...scenario.path, ...scenario.steps])]
    : [...suspect.guesses, suspect.history];
  const textOf = (steps: Action[]) => [...moment.walk.setup, ...steps].map((step) => textPattern(actionText(step)));
  return attempts.find(({ steps }) => textOf(steps).join("\n") === wanted);
}
