import type { Action } from "../../core/action.js";
import { uniqueBy } from "../../core/group-by.js";
import { namesIn, variablesIn } from "../../core/template.js";
import type { ScreenVisit } from "../../journal/entries.js";
import { chainOfControls, offers } from "./controls.js";
import type { ScreenGraph } from "./graph.js";
import {
  actionsOf,
  dependsOnHistory,
  isRestart,
  lastOutcome,
  stateChangeScore,
  type Transition,
  transitionsUpTo,
} from "./transitions.js";
import { unpinned } from "./unpinned.js";
import type { Moment, Walk } from "./walks.js";

/** How many of the last transitions are tried alone, and how many earlier ones as what made them possible. */
const LAST_TRANSITIONS = 3;
const CAUSES = { alone: 3, together: 6 };

/** Paths from where a walk began to one moment of it. Only a replay can tell which of the guesses hold. */
export interface ReproPaths {
  /** Shortest first. */
  guesses: Action[][];
  /** The shortest path whose every transition the run has really made. */
  known: Action[];
  /** All that the walk did since its last fresh start. */
  history: Action[];
}

/** Where paths begin. */
interface PathOrigin {
  graph: ScreenGraph;
  walk: Walk;
  start?: ScreenVisit;
}

/** A token may be gone or unknown when a path is taken again, unless the walk could not begin without it. */
function needsToken(path: readonly Action[], { target, setup }: Walk): boolean {
  const given = variablesIn([target, setup]);
  return path.some((step) => step.verb === "open" && namesIn(step.url).some((name) => !given.includes(name)));
}

/** A path that presses a link begins by opening the link's page, where the walk may stand already. */
const fromStart = (path: Action[], { start }: PathOrigin): Action[] =>
  path[0]?.verb === "open" && path[0].url === start?.address && path.length > 1 ? path.slice(1) : path;

const pressesLink = (transition: Transition): boolean => transition.steps[0]?.via !== undefined;

const distinct = (paths: (Action[] | undefined)[]): Action[][] => uniqueBy(paths.filter((path) => path !== undefined));

/** The position of the step that put the app in the theme that it has at the end, if it did not begin in that. */
function themeSwitchIn(transitions: readonly Transition[]): number {
  const switches = ({ from, to }: Transition): boolean =>
    !!from && !!to && from.address === to.address && from.dark !== to.dark;
  const [first, last] = [transitions.find(switches), transitions.findLast(switches)];
  const end = transitions.findLast(({ to }) => to)?.to;
  const lasts = last && last.to?.dark === end?.dark && first?.from?.dark !== end?.dark;
  return lasts ? transitions.indexOf(last) : -1;
}

/** With `byStep` every path ends with the moment's last step; otherwise it ends on its screen. */
export function reproPaths(graph: ScreenGraph, moment: Moment, byStep = false): ReproPaths {
  const { walk } = moment;
  const all = transitionsUpTo(moment, byStep);
  const transitions = all.slice(all.findLastIndex(isRestart) + 1);
  const { guesses, known, history } = pathsInTheme({ graph, walk, start: walk.start }, transitions, byStep);
  const byLinks = (guesses.length > 0 ? guesses : [known]).flatMap((path) => [unpinned(path, walk), path]);
  const isSame = guesses.length === 0 && distinct(byLinks).length === 1;
  return { guesses: isSame ? [] : distinct(byLinks), known, history };
}

/**
 * All that the walk did on the last two pages before a moment, and on the last three. The graph knows no better way
 * to the end of a checkout, whose screens look the same whatever has been chosen on them.
 */
export function recentPaths(graph: ScreenGraph, moment: Moment): Action[][] {
  const all = transitionsUpTo(moment);
  const transitions = all.slice(all.findLastIndex(isRestart) + 1);
  const entries = transitions.flatMap(({ from, to }, at) => (from?.address !== to?.address ? at + 1 : []));
  const origin = { graph, walk: moment.walk, start: moment.walk.start };
  return distinct([2, 3].map((pages) => joined(origin, transitions.slice(entries.at(-pages) ?? 0))));
}

/** The graph does not tell a screen from the same one in another theme, so every path begins with the switch. */
function pathsInTheme(origin: PathOrigin, transitions: Transition[], byStep: boolean): ReproPaths {
  const at = themeSwitchIn(transitions);
  if (at < 0) return pathsFrom(origin, transitions, byStep);
  const lead = pathsFrom(origin, transitions.slice(0, at + 1), true);
  if (at === transitions.length - 1) return lead;
  const rest = pathsFrom({ ...origin, start: transitions[at]?.to }, transitions.slice(at + 1), byStep);
  const history = actionsOf(transitions);
  const guesses = distinct([...rest.guesses, rest.history].map((path) => [...lead.known, ...path]));
  return {
    guesses: guesses.filter((path) => path.length < history.length),
    known: [...lead.known, ...rest.known],
    history,
  };
}

function pathsFrom(origin: PathOrigin, transitions: Transition[], byStep: boolean): ReproPaths {
  const { graph, walk, start } = origin;
  const history = actionsOf(transitions);
  const last = transitions.at(-1);
  if (!last) return { guesses: [], known: history, history };

  const toLast = graph.route(walk, start?.screen, last.from?.screen);
  const route = byStep || !last.to ? toLast && [...toLast, last] : graph.route(walk, start?.screen, last.to.screen);
  const known = route && (route.some(pressesLink) ? fromStart(actionsOf(route), origin) : actionsOf(route));
  const address = byStep ? undefined : last.to?.address;
  const chain = chainOfControls(graph, start?.screen, transitions);
  const short = distinct([
    known,
    address === undefined ? undefined : opening(address, start?.address),
    ...Array.from({ length: LAST_TRANSITIONS }, (_, more) => joined(origin, transitions.slice(-1 - more))),
    chain.some(dependsOnHistory) ? undefined : actionsOf(chain),
    // A form that was filled in had often been sent empty just before.
    route && last.steps.length > 1 ? actionsOf(route.toSpliced(-2, 1)) : undefined,
  ]).sort((a, b) => a.length - b.length);
  const caused = distinct(withCauses(origin, transitions, byStep));
  // A path that begins with what made the finding possible may wander on from there, so the straight one goes first.
  const straighter = (path: Action[]): Action[][] =>
    path === known ? [] : caused.filter((other) => other[0] === path[0] && other.length < path.length);
  const guesses = distinct([...short.flatMap((path) => [...straighter(path), path]), ...caused])
    .filter((path) => path.length < history.length && !needsToken(path, walk))
    .map((path) => (transitions.some(pressesLink) ? fromStart(path, origin) : path))
    .filter((path) => path === known || offers(graph, start?.screen, path[0]) !== false);
  return { guesses, known: known ?? history, history };
}

/** Paths that first repeat an earlier transition that left something behind, such as an item in a cart. */
function withCauses(origin: PathOrigin, transitions: Transition[], byStep: boolean): (Action[] | undefined)[] {
  const last = transitions.at(-1);
  const address = (byStep ? last?.from : last?.to)?.address;
  const entered = transitions.findLastIndex((transition) => transition.from?.address !== address);
  const earlier = transitions.slice(0, address === undefined || entered < 0 ? -1 : entered + 1);
  const unique = new Map(earlier.map((transition) => [JSON.stringify(actionsOf([transition])), transition]));
  const causes = [...unique.values()].filter(stateChangeScore).reverse();
  causes.sort((a, b) => stateChangeScore(b) - stateChangeScore(a));
  const stay = transitions.slice(earlier.length);
  const ends = stay.length > 1 ? [stay.slice(-1), stay.slice(-LAST_TRANSITIONS)] : [stay];
  const together = earlier.filter((transition) => causes.slice(0, CAUSES.together).includes(transition));
  return [...causes.slice(0, CAUSES.alone).map((cause) => [cause]), together].flatMap((first) =>
    ends.map((end) => joined(origin, [...first, ...end], end.length === 0 ? address : undefined)),
  );
}

/** These transitions in order, each begun on its own page, and then the page at `end`. */
function joined(
  { graph, walk, start }: PathOrigin,
  transitions: readonly Transition[],
  end?: string,
): Action[] | undefined {
  const actions: Action[] = [];
  let here = start;
  for (const transition of transitions) {
    if (dependsOnHistory(transition) && !transition.to?.address) return undefined;
    if (pressesLink(transition)) actions.push(...actionsOf([transition]));
    else if (dependsOnHistory(transition) || lastOutcome(transition)?.action.verb === "open") {
      actions.push(
        ...(transition.to?.address ? opening(transition.to.address, here?.address) : actionsOf([transition])),
      );
    } else if (transition.from?.address !== undefined) {
      actions.push(...opening(transition.from.address, here?.address), ...actionsOf([transition]));
    } else {
      const lead = graph.route(walk, here?.screen, transition.from?.screen);
      if (!lead) return undefined;
      actions.push(...actionsOf([...lead, transition]));
    }
    here = transition.to;
  }
  return end === undefined ? actions : [...actions, ...opening(end, here?.address)];
}

const opening = (address: string, from: string | undefined): Action[] =>
  address === from ? [] : [{ verb: "open", url: address }];
