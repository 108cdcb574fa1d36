import { bottom, boxOf, centre, distanceTo, grow, intersect, right } from "../../core/geometry.js";
import type { Observation } from "../../core/observation.js";
import type { Survey, Surveyed } from "../../core/paint-facts.js";
import { quote } from "../../core/text.js";
import { expectWhenQuiet } from "../assertion.js";
import type { CheckResult, ScreenCheck } from "../check.js";
import { failAt } from "../check.js";
import type { ScreenFacts } from "../facts.js";

const VERBS =
  "loading|please wait|fetching|laster|laddar|indlæser|ladataan|lädt|laden|wird geladen|chargement|cargando|" +
  "carregando|caricamento|ładowanie|загрузка|yükleniyor|読み込み中|加载中|載入中|正在加载|로딩 ?중|불러오는 중";
/** The word alone, or with a few more and an ellipsis. "Loading dock" is a place. */
const SAYS_LOADING = new RegExp(`^(?:${VERBS})(?:(?:,? [\\p{L}']+){0,4} ?(?:\\.{2,3}|…))?$`, "iu");
/** The title of a sample in a gallery of components. */
const NAMES_A_SAMPLE =
  /\b(spinners?|loaders?|skeletons?|progress ?bars?|indeterminate|loading (state|style|indicator|overlay|button)s?)\b/i;
const SAMPLE_REACH = 250;

/** What says, in view, that something is on its way. A spinner and its caption count as one. */
export function findLoaders({ loaders, texts }: Survey, { viewport, nodes }: Observation): Surveyed[] {
  const inView = texts.filter(
    ({ box, tucked, literal, field }) => !tucked && !literal && !field && intersect(box, boxOf(viewport)),
  );
  const isTitle = ({ handle, name }: Surveyed): boolean =>
    !/[.…]$/.test(name) && nodes.some((node) => node.handle === handle && (node.role === "heading" || node.actionable));
  const captions = inView.filter((text) => SAYS_LOADING.test(text.sentence ?? text.name) && !isTitle(text));
  const all = [...loaders, ...captions];
  if (all.length === 0) return [];
  const titles = inView.filter(({ name }) => name.length < 60 && NAMES_A_SAMPLE.test(name));
  const isSample = ({ box }: Surveyed): boolean =>
    titles.some((title) => title.box.y < bottom(box) && title.box.x < right(box) && box.y - title.box.y < SAMPLE_REACH);
  const real = all.filter((loader) => !isSample(loader));
  return real.filter(
    ({ box }, index) => !real.slice(0, index).some((earlier) => distanceTo(grow(earlier.box, 60), centre(box)) === 0),
  );
}

function evaluate(facts: ScreenFacts): CheckResult[] {
  return facts.stuck.map((loader) => {
    const { element, shape, waitedMs, alone, earlier } = loader;
    const seconds = Number((waitedMs / 1000).toFixed(1));
    return failAt(facts, loader, earlier ? 0.5 : alone ? 0.9 : 0.7, {
      severity: alone ? "high" : "medium",
      summary: `${element.name ? quote(element.name, 50) : "A loading indicator"} is still showing after ${seconds} seconds.`,
      measured: `it stayed for the ${seconds} s that it was watched${earlier ? " on an earlier screen of this page, and is still there" : ""}`,
      expected: "the content, or a message that says what went wrong",
      key: shape,
    });
  });
}

export const stuckLoading: ScreenCheck = {
  kind: "stuck-loading",
  sort: "screen",
  severity: "medium",
  means: "A loading indicator does not go away.",
  appearance: "empty",
  needs: ["loaders"],
  evaluate,
  assert: (test) => (test.one ? expectWhenQuiet(test, `await expect(${test.one}).toBeHidden();`) : undefined),
};
