// Gathers the facts of every check that is not about layout.
import { namelessIdentity } from "../../checks/control-identity.js";
import type { AuditFact, ControlFact, FactName, ImageFact, ScreenFacts, TextFact } from "../../checks/facts.js";
import { isNeededScript, mayBeAwaited } from "../../checks/held-back.js";
import { stretchOf } from "../../checks/screen/distorted-image.js";
import { PRESSED } from "../../checks/screen/unnamed-control.js";
import { messageOf } from "../../core/errors.js";
import type { SurveyedControl } from "../../core/paint-facts.js";
import { oneLine } from "../../core/text.js";
import { LOADING, STRICTEST, TARGET } from "../../heuristics/thresholds.js";
import { treeOf } from "../../snapshot/tree.js";
import { styledTexts } from "../contrast/styled.js";
import { unstyledTexts } from "../contrast/unstyled.js";
import { shows } from "./camera.js";
import { crowdingAmong } from "./crowding.js";
import { findErrorMessage } from "./error-message.js";
import { addEvidence, failing, storedFact } from "./evidence.js";
import type { LiveFact } from "./live-fact.js";
import type { LiveScreen } from "./live-screen.js";
import { isEmpty } from "./loaders.js";
import type { LoadedScreen } from "./loading.js";
import { inMargins } from "./margins.js";
import { evenColour, hasDetail } from "./pixels.js";

function lacks({ facts }: LiveScreen, names: FactName[], why: string): void {
  facts.missing.push(...names.map((fact) => ({ fact, why })));
}

function noteLimits(live: LiveScreen): void {
  const { driver, observation, survey, held, facts } = live;
  if (!driver.executor.queries.survey) {
    lacks(live, ["images"], "this target does not tell what its images hold");
    if (observation.degenerate)
      lacks(live, ["texts", "controls", "loaders", "errorMessage", "margins"], "the app gave no usable tree");
  }
  if (!observation.insets) lacks(live, ["margins"], "this target has no safe area");
  if (survey.cut) lacks(live, ["texts", "controls", "images"], "a page was too large to be read to its end");
  if (driver.executor.capabilities.surface === "desktop")
    lacks(live, ["pointer"], "the system sets the size of a desktop app's controls");
  if (held.lately.some((event) => isNeededScript(event) && mayBeAwaited(event)))
    facts.skipped.push({ kind: "dead-control", why: "a control's code may be in a script that was held back" });
}

async function textsOf(live: LiveScreen): Promise<TextFact[]> {
  const { page, driver, observation, survey } = live;
  if (!page || (observation.degenerate && !driver.executor.queries.survey)) return survey.texts;
  if (!driver.executor.queries.survey) return unstyledTexts(survey, observation, await page.pixels());
  const unknown = survey.texts.filter((text) => !live.seen?.of(live, text));
  const read = await styledTexts({ ...live, survey: { ...survey, texts: unknown } }, page);
  const facts = new Map(unknown.map((text, index) => [text, read[index]]));
  return survey.texts.map((text) => facts.get(text) ?? { ...text });
}

async function imagesOf({ survey, page, held }: LiveScreen): Promise<ImageFact[]> {
  const stretched = survey.images.filter((image) => stretchOf(image) > STRICTEST.imageStretch && shows(page, image));
  const pixels = stretched.length > 0 ? await page?.pixels() : undefined;
  const flat = new Set(stretched.filter(({ box }) => pixels && !hasDetail(box, pixels)));
  return survey.images.map((image) => ({
    ...image,
    held: held.has(image.url) || undefined,
    flat: flat.has(image) || undefined,
  }));
}

/** A control behind an open drawer is judged on a screen that shows it. */
function controlsOf({ survey, observation, driver }: LiveScreen): ControlFact[] {
  const tree = treeOf(observation);
  const inUse = survey.controls.filter(({ handle }) => tree.get(handle)?.visibility !== "blocked");
  // What lies over a field is mostly its styled stand-in, which a box may as well point at.
  const isUnderAnother = ({ handle, role }: SurveyedControl): boolean =>
    tree.get(handle)?.visibility === "covered" && PRESSED.test(role);
  const crowding = crowdingAmong(inUse);
  const isDesktop = driver.executor.capabilities.surface === "desktop";
  return inUse.map((control) => {
    const node = control.unnamed && PRESSED.test(control.role) ? tree.get(control.handle) : undefined;
    const anySize = isDesktop ? "stock-control" : control.anySize;
    const covered = isUnderAnother(control) || undefined;
    return {
      ...control,
      covered,
      anySize,
      identity: node && namelessIdentity(observation, node),
      crowded: crowding(control),
    };
  });
}

/** Where the tree has content and the picture has none, only a browser's picture is believed. */
async function blankColour({ driver, survey, observation, page }: LiveScreen): Promise<ScreenFacts["blank"]> {
  const mayBeCovered = driver.executor.queries.survey && survey.texts.length > LOADING.fewTexts && !survey.media;
  return page && (mayBeCovered || isEmpty(survey, observation))
    ? evenColour(await page.pixels(), observation)
    : undefined;
}

function errorMessageOf({ observation, held }: LiveScreen): ScreenFacts["errorMessage"] {
  const found = observation.degenerate ? undefined : findErrorMessage(observation);
  return found && (held.status ?? 0) >= 400 ? { ...found, exempt: "error-status" } : found;
}

/** The platform's own audit, less what our checks have found on the same elements. */
async function auditOf(live: LiveScreen): Promise<AuditFact[]> {
  let why = "this target has no accessibility audit";
  const issues = await live.driver.query("audit", {}).catch((error) => {
    why = `the audit failed: ${oneLine(messageOf(error))}`;
  });
  if (!issues) lacks(live, ["audit"], why);
  const ours = failing(live, live.checks.thresholds);
  const known = new Set(ours.flatMap(({ kind, elements }) => elements.map(({ handle }) => `${kind} ${handle}`)));
  return (issues || [])
    .filter(({ sameAs, element }) => !known.has(`${sameAs} ${element?.handle}`))
    .map(({ element, ...issue }) => {
      const fact: LiveFact | undefined = element && { handle: "", ...element, shape: issue.rule };
      return { ...issue, element: fact };
    });
}

/** Fills in `live.facts`. */
export async function gatherContent(live: LiveScreen, loaded: LoadedScreen, a11y: boolean | undefined): Promise<void> {
  const { driver, observation, survey, held, facts } = live;
  const { touch, surface } = driver.executor.capabilities;
  noteLimits(live);
  if (loaded.unwatched) lacks(live, ["loaders"], loaded.unwatched);
  facts.pointer =
    touch || (surface === "browser" && observation.viewport.width <= TARGET.phoneWidth) ? "finger" : "mouse";
  facts.held = { awaited: held.lately.some(mayBeAwaited), script: held.lately.some(isNeededScript) };
  facts.controls = controlsOf(live);
  facts.errorMessage = errorMessageOf(live);
  facts.margins = observation.degenerate ? [] : inMargins(observation);
  facts.loaders = loaded.stuck.map((loader) => ({ ...loader, alone: survey.texts.length <= LOADING.fewTexts }));
  facts.blank = await blankColour(live);
  facts.texts = await textsOf(live);
  facts.images = await imagesOf(live);
  if (a11y) facts.audit = await auditOf(live);
  else lacks(live, ["audit"], "the full audit runs only with --a11y");
  live.seen?.recall(live);
  await addEvidence(live);
  await live.seen?.note(live);

  facts.texts = facts.texts.map((fact) => storedFact(live, fact));
  facts.controls = facts.controls.map((fact) => storedFact(live, fact));
  facts.images = facts.images.map((fact) => storedFact(live, fact));
  facts.loaders = facts.loaders.map((fact) => storedFact(live, fact));
  facts.margins = facts.margins.map((fact) => storedFact(live, fact));
  for (const issue of facts.audit) issue.element &&= storedFact(live, issue.element);
}
