import type { ErrorPage, FaintText, ImageFacts, ScreenFacts } from "../../checks/facts.js";
import { isNeededScript, mayBeAwaited } from "../../checks/held-back.js";
import { evenColour, isEmpty } from "../../checks/screen/blank-screen.js";
import { findBroken } from "../../checks/screen/broken-image.js";
import { findDistorted, hasDetail } from "../../checks/screen/distorted-image.js";
import { findErrorPage } from "../../checks/screen/error-page.js";
import { findRaw } from "../../checks/screen/raw-text.js";
import { findSmall } from "../../checks/screen/small-target.js";
import { findUnnamed } from "../../checks/screen/unnamed-control.js";
import { findUnsafe } from "../../checks/screen/unsafe-area.js";
import type { Rgb } from "../../core/colour.js";
import type { Kind } from "../../core/finding.js";
import type { Observation } from "../../core/observation.js";
import type { Survey } from "../../core/paint-facts.js";
import { faintStyledTexts } from "../contrast/styled.js";
import { faintUnstyledTexts } from "../contrast/unstyled.js";
import { auditOf } from "./audit.js";
import { shows } from "./camera.js";
import { HELD_BACK } from "./held.js";
import type { Scene } from "./live-screen.js";
import type { Loaded } from "./loading.js";
import { place, type Suspect } from "./place.js";

type ContentFacts = Omit<
  ScreenFacts,
  "schema_version" | "viewport" | "url" | "title" | "picture" | "layout" | "skipped"
>;

/** A page as narrow as this is laid out for a phone, whatever points at it now. */
const PHONE_WIDTH = 500;
const FEW_TEXTS = 3;

function skip(scene: Scene, kinds: Kind[], why: string): void {
  scene.skipped.push(...kinds.map((kind) => ({ kind, why })));
}

function noteLimits(scene: Scene): void {
  const { driver, observation, survey } = scene;
  if (!driver.executor.queries.survey) {
    skip(scene, ["broken-image", "distorted-image"], "this target does not tell what its images hold");
    const byTree: Kind[] = [
      "low-contrast",
      "small-target",
      "unnamed-control",
      "raw-text",
      "stuck-loading",
      "error-page",
      "unsafe-area",
    ];
    if (observation.degenerate) skip(scene, byTree, "the app gave no usable tree");
  }
  if (!observation.insets) skip(scene, ["unsafe-area"], "this target has no safe area");
  if (survey.cut) {
    const kinds: Kind[] = [
      "low-contrast",
      "broken-image",
      "distorted-image",
      "small-target",
      "unnamed-control",
      "raw-text",
    ];
    skip(scene, kinds, "a page was too large to be read to its end");
  }
}

async function faintTexts(scene: Scene): Promise<Suspect<FaintText>[]> {
  const { page, driver, observation } = scene;
  if (!page) return [];
  if (driver.executor.queries.survey) return faintStyledTexts(scene, page);
  return observation.degenerate ? [] : faintUnstyledTexts(observation, await page.pixels());
}

async function distortedImages({ survey, page }: Scene): Promise<Suspect<ImageFacts>[]> {
  const suspects = findDistorted(survey);
  const pixels = suspects.length > 0 ? await page?.pixels() : undefined;
  return suspects.filter(({ subject }) => !pixels || !shows(page, subject) || hasDetail(subject.box, pixels));
}

/** Where the tree has content and the picture has none, only a browser's picture is believed. */
async function blankColour({ driver, survey, observation, page }: Scene): Promise<Rgb | undefined> {
  const veiled = driver.executor.queries.survey && survey.texts.length > FEW_TEXTS && !survey.media;
  return page && (veiled || isEmpty(survey, observation)) ? evenColour(await page.pixels(), observation) : undefined;
}

/** The message of a server or a database, which no request that the browser held back can bring about. */
const isFromServer = ({ sort, message }: ErrorPage): boolean =>
  sort !== "message" &&
  /SQL|database|Traceback|(Fatal|Parse) error|\.(php|py|rb|java|go|cs)\b|Exception\b/.test(message);

function errorPageOf(scene: Scene): ErrorPage | undefined {
  const { observation, held } = scene;
  // With such a status the page is a failed request, or a refusal that is meant.
  const found = (held.status ?? 0) >= 400 || observation.degenerate ? undefined : findErrorPage(observation);
  const mayFollow = held.lately.some(mayBeAwaited);
  if (!found || !mayFollow || isFromServer(found)) return found;
  skip(scene, ["error-page"], "an error message may follow from a request that was held back");
  return undefined;
}

/** A control behind the veil of an open drawer is judged on a screen that shows it. */
function withoutBlocked(survey: Survey, { nodes }: Observation): Survey {
  const blocked = new Set(nodes.flatMap(({ handle, visibility }) => (visibility === "blocked" ? handle : [])));
  return { ...survey, controls: survey.controls.filter(({ handle }) => !blocked.has(handle)) };
}

/** The facts of every check that is not about layout. */
export async function probeContent(scene: Scene, loaded: Loaded, a11y: boolean | undefined): Promise<ContentFacts> {
  const { driver, observation, survey, held } = scene;
  const { touch, surface } = driver.executor.capabilities;
  noteLimits(scene);

  let blank = await blankColour(scene);
  if (blank && held.lately.some(mayBeAwaited)) {
    skip(scene, ["blank-screen"], HELD_BACK);
    blank = undefined;
  }
  if (loaded.unwatched) skip(scene, ["stuck-loading"], loaded.unwatched);
  if (held.lately.some((event) => isNeededScript(event) && mayBeAwaited(event)))
    skip(scene, ["dead-control"], "a control's code may be in a script that was held back");
  const alone = survey.texts.length <= FEW_TEXTS;

  const faint = await faintTexts(scene);
  const inUse = withoutBlocked(survey, observation);
  const unnamed = findUnnamed(inUse, observation, held.lately.some(isNeededScript));
  const finger = touch || (surface === "browser" && observation.viewport.width <= PHONE_WIDTH);
  if (surface === "desktop") skip(scene, ["small-target"], "the system sets the size of a desktop app's controls");
  const small = surface === "desktop" ? [] : findSmall(inUse, finger);
  if (!a11y) skip(scene, ["a11y"], "the full audit runs only with --a11y");

  return {
    blank,
    errorPage: errorPageOf(scene),
    faint: await place(scene, faint),
    raw: await place(scene, findRaw(survey)),
    broken: await place(scene, findBroken(survey, held.has)),
    distorted: await place(scene, await distortedImages(scene)),
    unnamed: await place(scene, unnamed),
    small: await place(scene, small),
    unsafe: await place(scene, observation.degenerate ? [] : findUnsafe(observation)),
    stuck: await place(
      scene,
      loaded.stuck.map(({ subject, facts }) => ({ subject, facts: { ...facts, alone } })),
    ),
    audit: a11y
      ? await auditOf(scene, { "low-contrast": faint, "unnamed-control": unnamed, "small-target": small })
      : [],
  };
}
