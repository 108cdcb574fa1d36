// Goes back to a screen that a walk has seen, by the steps that led there.
import type { Action } from "../core/action.js";
import { uniqueBy } from "../core/group-by.js";
import type { Observation } from "../core/observation.js";
import { readScreen } from "../journal/stored-screen.js";
import { wording } from "../snapshot/identity.js";
import { labelOf } from "../snapshot/page/view.js";
import { whyNotSamePlace } from "../snapshot/same-place.js";
import { ACTORS, type Actor } from "./actors.js";
import { readControls } from "./graph/controls.js";
import type { ScreenGraph } from "./graph/graph.js";
import { recentPaths, reproPaths } from "./graph/repro-paths.js";
import { actionsOf } from "./graph/transitions.js";
import type { ScreenStore } from "./record/screen-store.js";
import { Replay, type Steppable } from "./replay.js";

/** So many short paths are tried before all that the walk did. */
const GUESSES = 2;
const CONTROLS_KEPT = 0.75;
/** A scenario is not worth doing more of the walk again than this. */
const LONGEST_HISTORY = 25;

interface Traveller extends Steppable {
  readonly graph: ScreenGraph;
  readonly screens?: ScreenStore;
  readonly start: { canRestart: boolean };
  readonly screen?: string;
  observe(): Promise<unknown>;
  freshStart(actor: Actor): Promise<void>;
}

const fieldsOn = ({ nodes }: Observation): string[] =>
  nodes.flatMap(({ editable, name, visibility }) => (editable && visibility !== "blocked" ? wording(name) : []));

/** A form that opens beside a list leaves most of the screen as it was. */
const hasFieldsOf = (wanted: Observation, now: Observation): boolean =>
  fieldsOn(wanted).every((name) => fieldsOn(now).includes(name));

const controlsOn = ({ nodes }: Observation): Set<string> =>
  new Set(nodes.flatMap((node) => (node.actionable && node.visibility !== "blocked" ? wording(labelOf(node)) : [])));

/** The views of an app with one address may share their heading, and differ in what they offer. */
function hasControlsOf(wanted: Observation, now: Observation): boolean {
  const [own, there] = [[...controlsOn(wanted)], controlsOn(now)];
  return own.filter((name) => there.has(name)).length >= CONTROLS_KEPT * own.length;
}

/** Without `fresh` it first tries from where the app stands. */
export async function travelTo(run: Traveller, screen: string, actor: Actor, fresh: boolean) {
  const { graph, screens, driver } = run;
  const moment = graph.firstVisit(screen);
  if (!moment || !screens || (fresh && graph.unreached.has(screen))) return undefined;
  await readControls(graph, screens.journal.folder);
  const { guesses, known, history } = reproPaths(graph, moment);
  const { observation: wanted } = await readScreen(screens.journal.folder, screen);
  const leadsThere = async (path: readonly Action[]): Promise<boolean> => {
    const replay = new Replay(run, actor);
    for (const action of path) {
      if (await (actor === "replay" ? replay.approach(action) : replay.step(action))) return false;
      if (ACTORS[actor].inWalk) await run.observe();
    }
    const now = driver.secrets.redactDeep(await driver.latest());
    const hasParts = hasFieldsOf(wanted, now) && hasControlsOf(wanted, now);
    return hasParts && !whyNotSamePlace(wanted, now, { own: [], broken: false });
  };
  const proven = graph.provenPaths.get(screen);
  if (!fresh) {
    const route = run.screen ? graph.route(moment.walk, run.screen, screen) : undefined;
    const isThere = screens.looksLike(screen, driver, await driver.latest());
    if (isThere || (route && (await leadsThere(actionsOf(route))))) return proven ?? known;
  }
  const longest = actor === "replay" ? Math.max(LONGEST_HISTORY, 2 * known.length) : Infinity;
  const longer = [known, ...recentPaths(graph, moment), history].filter(({ length }) => length <= longest);
  const paths = proven ? [proven] : [...guesses.slice(0, GUESSES), ...longer];
  for (const path of run.start.canRestart ? uniqueBy(paths) : []) {
    await run.freshStart(actor);
    if (!(await leadsThere(path))) continue;
    graph.provenPaths.set(screen, path);
    return path;
  }
  graph.unreached.add(screen);
  return undefined;
}
