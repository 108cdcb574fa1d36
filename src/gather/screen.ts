import { FACT_NAMES, noFacts, type ScreenFacts } from "../checks/facts.js";
import { BUILT_IN, type CheckSet } from "../checks/registry.js";
import type { Driver } from "../core/driver.js";
import type { Capture, Observation } from "../core/observation.js";
import { resembles } from "../snapshot/identity.js";
import { Camera } from "./content/camera.js";
import { gatherContent } from "./content/content.js";
import { heldFrom } from "./content/held.js";
import type { LiveScreen } from "./content/live-screen.js";
import { surveyWhenLoaded } from "./content/loading.js";
import type { SeenElements } from "./content/seen.js";
import { type LayoutProbeOptions, probeLayout } from "./layout/probe.js";

export interface ProbeOptions {
  /** The run folder. */
  folder: string;
  /** Pictures are written as `screenshots/<name>-*.png`. */
  name: string;
  observation: Observation;
  /** A picture of the viewport as observed, which spares taking one of a page that fits in it. */
  capture?: Capture;
  sweep?: boolean;
  sought?: LayoutProbeOptions["sought"];
  a11y?: boolean;
  checks?: CheckSet;
  /** How long a screen may be empty or loading before that is a defect. */
  patienceMs?: number;
  signal?: AbortSignal;
  /** What earlier screens have shown, which is not measured again. */
  seen?: SeenElements;
  tested?: LayoutProbeOptions["tested"];
  /** Where only some findings are looked for, the work that they do not need. */
  omit?: { picture: boolean; layout: boolean };
}

/** How often a probe is begun again. */
const MOST_RETRIES = 3;

/** The facts, and the observation that they were gathered on. */
async function gather(driver: Driver, options: ProbeOptions): Promise<[ScreenFacts, Observation]> {
  const loaded = await surveyWhenLoaded(driver, options);
  const { observation, survey } = loaded;
  const camera = new Camera(driver, observation, options);
  const seen = driver.executor.queries.survey && options.seen;
  const inView = observation === options.observation ? options.capture : undefined;
  const isNew = !seen?.coverAllBeyond(survey, observation.viewport);
  const shot = options.omit?.picture ? undefined : await camera.page(inView, isNew);
  const unusable = shot?.capture.unusable;
  const page = unusable ? undefined : shot;
  const facts = noFacts(observation);
  const { checks = BUILT_IN } = options;
  const held = await heldFrom(driver);
  const live: LiveScreen = { driver, observation, survey, camera, page, held, checks, facts, seen };
  if (unusable) facts.missing.push({ fact: "picture", why: `the picture of a screen was unusable: ${unusable}` });
  // A picture of the whole page may have stirred it. It is read again while the picture is decoded, and not after.
  const reread = driver.executor.capabilities.settles && driver.observe();
  const [picture] = await Promise.all([page?.keep(), gatherContent(live, loaded, options.a11y), reread]);
  options.signal?.throwIfAborted();
  const layout = await probeLayout(driver, { ...options, observation, picture });
  return [{ ...facts, picture, layout }, observation];
}

/** The facts of a screen that could not be measured. */
const unmeasured = (observation: Observation, why: string): ScreenFacts => ({
  ...noFacts(observation),
  missing: FACT_NAMES.map((fact) => ({ fact, why })),
});

/**
 * Gathers what the checks need of the live app, and leaves the screen as it was. A page that stops answering meanwhile
 * gives empty answers, so those are thrown away. An alert, which asks nothing, is closed and the probe begun again.
 * So it is where the app has drawn another screen meanwhile, since the picture and the facts then disagree.
 */
async function gatherUndisturbed(driver: Driver, options: ProbeOptions): Promise<ScreenFacts> {
  if (options.observation.loading) return unmeasured(options.observation, "a page did not finish loading");
  if (driver.executor.capabilities.surface !== "browser") return (await gather(driver, options))[0];
  for (let retries = 0, now = options; ; retries++) {
    if (retries > 0) for (const memory of [options.seen, options.tested]) memory?.forget();
    const gathered = gather(driver, now);
    await Promise.allSettled([gathered]);
    options.signal?.throwIfAborted();
    const after = await driver.observe();
    const { dialog, presence } = after;
    if (presence !== "running") return unmeasured(now.observation, "a page stopped answering while it was measured");
    if (!dialog) {
      const [facts, measured] = await gathered;
      if (after.loading || after.url !== measured.url || resembles(measured, after)) return facts;
      if (retries === MOST_RETRIES) return unmeasured(after, "a screen kept changing while it was measured");
      now = { ...options, observation: after, capture: undefined };
      continue;
    }
    if (dialog.type !== "alert" || retries === MOST_RETRIES) {
      return unmeasured(now.observation, "a dialog opened while a screen was measured");
    }
    await driver.step({ verb: "dialog", answer: "accept" }, { signal: options.signal });
    await driver.query("restorePicture", {});
    await driver.query("restoreParts", {});
    now = { ...options, observation: await driver.observe(), capture: undefined };
  }
}

/** A mask has the form of a template's variable, and is not the app's text. */
const withoutMasks = (masked: string, original = ""): string =>
  masked.replace(/\{\{[A-Z][A-Z\d_]*\}\}/g, (mask) => (original.includes(mask) ? mask : "•••"));

/** The facts of the present screen, with its secrets masked. */
export async function probeScreen(driver: Driver, options: ProbeOptions): Promise<ScreenFacts> {
  const facts = await gatherUndisturbed(driver, options);
  const masked = driver.secrets.redactDeep(facts);
  if (masked === facts) return facts;
  for (const list of ["texts", "controls", "images"] as const)
    for (const [index, fact] of masked[list].entries()) fact.name = withoutMasks(fact.name, facts[list][index]?.name);
  return masked;
}
