import { setTimeout as sleep } from "node:timers/promises";
import type { Driver } from "../../core/driver.js";
import type { Observation } from "../../core/observation.js";
import type { Survey, Surveyed } from "../../core/paint-facts.js";
import { mayBeNeeded } from "../held-back.js";
import { isEmpty } from "../screen/blank-screen.js";
import { findLoaders } from "../screen/stuck-loading.js";
import { heldFrom } from "./held.js";
import { surveyOfTree } from "./tree-survey.js";

export interface Loaded {
  observation: Observation;
  survey: Survey;
  /** The loaders that outlasted the wait. */
  stuck: Surveyed[];
  waitedMs: number;
}

const PATIENCE_MS = 8000;
const POLL_MS = 400;

/** Loaders that were waited for in vain. Each other state of their document would cost the same wait again. */
const hopeless = new WeakMap<Driver, Set<string>>();

async function surveyOf(driver: Driver, observation: Observation): Promise<Survey> {
  const within = observation.nodes.findLast((node) => node.modal && node.visibility === "visible")?.handle;
  return (await driver.query("survey", { within })) ?? surveyOfTree(observation);
}

/** Surveys the screen, after giving one that is empty or says that it is loading the time to finish. */
export async function surveyWhenLoaded(
  driver: Driver,
  options: { observation: Observation; patienceMs?: number; signal?: AbortSignal },
): Promise<Loaded> {
  const { patienceMs = PATIENCE_MS, signal } = options;
  let { observation } = options;
  let survey = await surveyOf(driver, observation);
  let stuck = findLoaders(survey, observation);
  const known = hopeless.get(driver) ?? new Set();
  hopeless.set(driver, known);
  const held = await heldFrom(driver);
  const page = `${held.loads} ${observation.url ?? observation.title}`;
  const isNew = ({ shape }: Surveyed): boolean => !known.has(`${page} ${shape}`);
  const unfinished = (): boolean => stuck.some(isNew) || isEmpty(survey, observation);
  if (stuck.length > 0 && held.lately.some(mayBeNeeded)) {
    return { observation, survey, stuck, waitedMs: 0 };
  }
  const started = performance.now();
  while (unfinished() && performance.now() - started < patienceMs) {
    await sleep(Math.min(POLL_MS, patienceMs), undefined, { signal });
    const next = await driver.observe();
    if (next.presence !== "running" || next.dialog) return { observation, survey, stuck: [], waitedMs: 0 };
    observation = next;
    survey = await surveyOf(driver, observation);
    // One that has come meanwhile has not had its time. One that was drawn anew is known by its shape.
    const waitedFor = new Set(stuck.map(({ shape }) => shape));
    stuck = findLoaders(survey, observation).filter(({ shape }) => waitedFor.has(shape));
  }
  for (const { shape } of stuck) known.add(`${page} ${shape}`);
  return { observation, survey, stuck, waitedMs: patienceMs };
}
