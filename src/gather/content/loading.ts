import { setTimeout as sleep } from "node:timers/promises";
import type { LoaderFact } from "../../checks/facts.js";
import { mayBeAwaited, WAITS_FOR_HELD } from "../../checks/held-back.js";
import type { Driver } from "../../core/driver.js";
import type { Observation } from "../../core/observation.js";
import type { Survey, Surveyed } from "../../core/paint-facts.js";
import { LOADING } from "../../heuristics/thresholds.js";
import { heldFrom } from "./held.js";
import { findLoaders, isEmpty } from "./loaders.js";
import { surveyOfTree } from "./tree-survey.js";

export interface LoadedScreen {
  observation: Observation;
  survey: Survey;
  /** The loaders that outlasted the wait, and the samples of loaders. */
  stuck: (Surveyed & LoaderFact)[];
  /** Why a loader that is there was not waited for. */
  unwatched?: string;
}

const POLL_MS = 400;

/** Each state of a page with a loader that never ends would cost a whole wait, so it gets only so many. */
const MOST_WAITS = 3;

/** The handles of the loaders that were waited for in vain, by their page and shape. */
const outlasted = new WeakMap<Driver, Map<string, string[]>>();

async function surveyOf(driver: Driver, observation: Observation): Promise<Survey> {
  const within = observation.nodes.findLast((node) => node.modal && node.visibility === "visible")?.handle;
  return (await driver.query("survey", { within })) ?? surveyOfTree(observation);
}

/** Surveys the screen, after giving one that is empty or says that it is loading the time to finish. */
export async function surveyWhenLoaded(
  driver: Driver,
  options: { observation: Observation; patienceMs?: number; signal?: AbortSignal },
): Promise<LoadedScreen> {
  const { patienceMs = LOADING.patienceMs, signal } = options;
  let { observation } = options;
  let survey = await surveyOf(driver, observation);
  let { loaders, samples } = findLoaders(survey, observation);
  const held = await heldFrom(driver);
  if (loaders.length > 0 && held.lately.some(mayBeAwaited))
    return { observation, survey, stuck: [], unwatched: WAITS_FOR_HELD };

  const known = outlasted.get(driver) ?? new Map<string, string[]>();
  outlasted.set(driver, known);
  const page = `${held.loads} ${observation.url ?? observation.title}`;
  const earlier = ({ shape }: Surveyed): string[] => known.get(`${page} ${shape}`) ?? [];
  const wasWatched = (loader: Surveyed): boolean => earlier(loader).includes(loader.handle);
  const started = performance.now();
  // A loader that is drawn anew is known by its shape. One that comes meanwhile gets its own time.
  let since = new Map(loaders.map(({ shape }) => [shape, started]));
  let lookedAt = started;
  const hadItsTime = ({ shape }: Surveyed): boolean => lookedAt - (since.get(shape) ?? lookedAt) >= patienceMs;
  const needsTime = (loader: Surveyed): boolean =>
    !hadItsTime(loader) && !wasWatched(loader) && earlier(loader).length < MOST_WAITS;
  // A native window that gave no tree in one whole wait will give none in its other states either.
  const treeless = observation.degenerate && !driver.executor.queries.survey ? `${page} no tree` : undefined;
  const emptyMs = treeless && known.has(treeless) ? 0 : patienceMs;
  const unfinished = (): boolean =>
    isEmpty(survey, observation) ? lookedAt - started < emptyMs : loaders.some(needsTime);
  while (unfinished() && lookedAt - started < 2 * patienceMs + POLL_MS) {
    await sleep(Math.min(POLL_MS, patienceMs), undefined, { signal });
    const next = await driver.observe();
    if (next.presence !== "running" || next.dialog) return { observation, survey, stuck: [] };
    observation = next;
    survey = await surveyOf(driver, observation);
    ({ loaders, samples } = findLoaders(survey, observation));
    lookedAt = performance.now();
    since = new Map(loaders.map(({ shape }) => [shape, since.get(shape) ?? lookedAt]));
  }
  if (treeless && observation.degenerate) known.set(treeless, []);
  const stuck = loaders
    .filter((loader) => hadItsTime(loader) || wasWatched(loader))
    .map((loader) => ({ ...loader, waitedMs: patienceMs, earlier: !hadItsTime(loader) || undefined }));
  const fresh = loaders.filter((loader) => hadItsTime(loader) && !wasWatched(loader));
  for (const loader of fresh) known.set(`${page} ${loader.shape}`, [...earlier(loader), loader.handle]);
  const unwatched = stuck.length < loaders.length ? "a loading indicator was not watched for the full time" : undefined;
  const shown = samples.map((sample) => ({ ...sample, waitedMs: 0, sample: true }));
  return { observation, survey, stuck: [...stuck, ...shown], unwatched };
}
