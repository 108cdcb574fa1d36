// Selectors and close-ups cost the browser time, so only the elements that a check fails, or nearly does, get them.
import type { ElementFact } from "../../checks/facts.js";
import { resultsOf } from "../../checks/judge.js";
import { checksOf } from "../../checks/registry.js";
import { groupBy } from "../../core/group-by.js";
import type { UiNode } from "../../core/observation.js";
import { shorten } from "../../core/text.js";
import { STRICTEST, type Thresholds } from "../../heuristics/thresholds.js";
import { treeOf } from "../../snapshot/tree.js";
import { shows, surveyed } from "./camera.js";
import type { LiveFact } from "./live-fact.js";
import type { LiveScreen } from "./live-screen.js";

/** So many elements of one defect get a selector: of one that fails now, and of one that a stricter threshold would fail. */
const MOST_NAMED = { failing: 50, stricter: 3 };

const isLive = (element: ElementFact | undefined): element is LiveFact => element !== undefined && "handle" in element;

/** The elements that fail by these thresholds, by kind and defect. Those that a picture shows come first. */
export function failing({ checks, facts, page }: LiveScreen, thresholds: Thresholds) {
  const isPictured = (element: LiveFact): number => Number(Boolean(element.closeUp) || shows(page, element));
  return checksOf("screen", checks).flatMap((check) => {
    const failures = resultsOf(() => check.evaluate(facts, { thresholds, typed: [] })).flatMap((result) =>
      result.status === "fail" && isLive(result.element) ? { key: result.key, element: result.element } : [],
    );
    return groupBy(failures, ({ key }) => key).map((same) => ({
      kind: check.kind,
      elements: same.map(({ element }) => element).sort((a, b) => isPictured(b) - isPictured(a)),
    }));
  });
}

async function takeCloseUp({ page, camera }: LiveScreen, element: LiveFact): Promise<void> {
  if (!page || element.closeUp || element.covered || shows(page, element) || !(element.tucked || element.box.y > 0))
    return;
  await camera.closeUp([element.handle], async (closeUp, now) => {
    Object.assign(element, { closeUp, box: surveyed(now, element.handle)?.box ?? element.box });
  });
}

/** Gives the elements that need them their `record` and their picture. */
export async function addEvidence(live: LiveScreen): Promise<void> {
  const defects = failing(live, live.checks.thresholds);
  for (const {
    elements: [first],
  } of defects)
    if (first) await takeCloseUp(live, first);
  const named = [
    ...new Set([
      ...defects.flatMap(({ elements }) => elements.slice(0, MOST_NAMED.failing)),
      ...failing(live, STRICTEST).flatMap(({ elements }) => elements.slice(0, MOST_NAMED.stricter)),
    ]),
  ];
  const tree = treeOf(live.observation);
  const nodes = named.map(({ handle, role, name, box }): UiNode => {
    const listed = tree.get(handle);
    const own = role === "text" && listed?.name ? listed : { role, name: shorten(name, 200) };
    const text = role === "text" ? shorten(name, 200) : listed?.text;
    return { visibility: "visible", ...listed, handle, role: own.role, name: own.name, text, box };
  });
  const records = nodes.length > 0 ? await live.driver.records(nodes) : [];
  for (const [index, element] of named.entries()) {
    element.record = records[index];
    element.picture = await element.closeUp?.keep();
  }
}

const tenth = (length: number): number => Math.round(length * 10) / 10;

/** A fact as it is stored: without what holds only while the screen is open. */
export function storedFact<Fact extends ElementFact>({ page }: LiveScreen, fact: Fact): Fact {
  if (!isLive(fact)) return fact;
  const { x, y, width, height } = fact.box;
  const box = { x: tenth(x), y: tenth(y), width: tenth(width), height: tenth(height) };
  const picture = fact.picture ?? (shows(page, fact) && !fact.closeUp ? undefined : null);
  const live = {
    handle: undefined,
    tucked: undefined,
    covered: undefined,
    closeUp: undefined,
    paint: undefined,
    layer: undefined,
  };
  return { ...fact, ...live, box, picture };
}
