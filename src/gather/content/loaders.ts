// Whether a screen is still on its way.
import { bottom, boxOf, centre, distanceTo, grow, intersect, right } from "../../core/geometry.js";
import type { Observation } from "../../core/observation.js";
import type { Survey, Surveyed, SurveyedText } from "../../core/paint-facts.js";
import {
  MAY_SAY_LOADING,
  NAMES_A_LOADER,
  NAMES_A_SAMPLE,
  NAMES_A_STATE,
  SAYS_LOADING,
} from "../../heuristics/loading-words.js";
import { LOADING } from "../../heuristics/thresholds.js";

/** The icon of a badge is this near to its word. */
const BESIDE_A_STATE = 24;

/** Whether the app has put nothing on the screen, as far as its tree tells. A new, empty tab is not the app. */
export function isEmpty({ texts, images, controls, loaders, media }: Survey, { url, nodes }: Observation): boolean {
  const drawn = nodes.some(({ role, visibility }) => role === "img" && visibility === "visible");
  const parts = texts.length + images.length + controls.length + loaders.length;
  return parts === 0 && !media && !drawn && !url?.startsWith("about:");
}

/** What says, in view, that something is on its way. A spinner and its caption count as one. */
export function findLoaders({ loaders, texts }: Survey, { viewport, nodes }: Observation) {
  const inView = texts.filter(
    ({ box, tucked, literal, field }) => !tucked && !literal && !field && intersect(box, boxOf(viewport)),
  );
  const isTitle = ({ handle, name }: Surveyed): boolean =>
    !/[.…]$/.test(name) && nodes.some((node) => node.handle === handle && (node.role === "heading" || node.actionable));
  const controls = nodes.filter(({ actionable }) => actionable);
  const isOutOfUse =
    2 * controls.filter(({ visibility }) => /^(covered|blocked)$/.test(visibility)).length >= controls.length;
  const saysLoading = ({ name, sentence = name, shape }: SurveyedText): boolean =>
    SAYS_LOADING.test(sentence) || (isOutOfUse && MAY_SAY_LOADING.test(sentence) && NAMES_A_LOADER.test(shape));
  const captions = inView.filter((text) => saysLoading(text) && !isTitle(text));
  const all = [...loaders, ...captions];
  const titles = inView.filter(({ name }) => name.length < 60 && NAMES_A_SAMPLE.test(name));
  const states = inView.filter(({ name }) => NAMES_A_STATE.test(name));
  const isSample = ({ box }: Surveyed): boolean =>
    states.some((state) => distanceTo(state.box, centre(box)) < BESIDE_A_STATE) ||
    titles.some(
      (title) => title.box.y < bottom(box) && title.box.x < right(box) && box.y - title.box.y < LOADING.sampleReach,
    );
  const real = all.filter((loader) => !isSample(loader));
  const distinct = real.filter(
    ({ box }, index) => !real.slice(0, index).some((earlier) => distanceTo(grow(earlier.box, 60), centre(box)) === 0),
  );
  return { loaders: distinct, samples: all.filter(isSample) };
}
