import type { Driver } from "../../core/driver.js";
import { type Sighting, UNPICTURED } from "../../core/finding.js";
import { type Box, centre, contains, distanceTo, shift } from "../../core/geometry.js";
import type { Observation, UiNode } from "../../core/observation.js";
import type { ElementRecord } from "../../core/outcome.js";
import type { Journal } from "../../journal/journal.js";
import { readScreen } from "../../journal/stored-screen.js";
import { treeOf } from "../../snapshot/tree.js";

export function nearestNamesake(nodes: readonly UiNode[], element: ElementRecord, box: Box): UiNode | undefined {
  const namesakes = nodes.filter(({ role, name }) => role === element.role && name === element.name);
  return namesakes.sort((a, b) => distanceTo(a.box, centre(box)) - distanceTo(b.box, centre(box)))[0];
}

const withBox = (sighting: Sighting, element: ElementRecord, box: Box): Sighting => ({
  ...sighting,
  elements: [{ ...element, box }, ...sighting.elements.slice(1)],
});

interface PictureSources {
  journal: Journal;
  driver: Driver;
  /** Where a picture that is taken now is saved. */
  file: string;
  before: Observation;
  after: Observation;
  /** The screen that the step began on. */
  screen?: string;
}

/**
 * Gives a step's sighting the picture that shows its element. A step scrolls and navigates, so that is a new picture
 * where the element is still in view, and otherwise the one that was kept of the screen before.
 */
export async function withStepPicture(sighting: Sighting, sources: PictureSources): Promise<Sighting> {
  const { journal, driver, file, before, after, screen } = sources;
  const [element] = sighting.elements;
  const handle = element && nearestNamesake(before.nodes, element, element.box)?.handle;
  const present = after.nodes.find((node) => node.handle === handle && node.visibility === "visible");
  const canCapture = after.presence === "running" && !after.dialog;
  if (canCapture && (present || !element || !screen)) {
    const { png, box } = await driver.capture();
    journal.save(file, png);
    return { ...(element && present ? withBox(sighting, element, present.box) : sighting), picture: { file, box } };
  }
  if (!element || !screen) return sighting;
  const { observation, facts, picture } = await readScreen(journal.folder, screen);
  const moved = (axis: "x" | "y") => (before.scroll?.[axis] ?? 0) - (observation.scroll?.[axis] ?? 0);
  const expected = shift(element.box, moved("x"), moved("y"));
  const node = nearestNamesake(observation.nodes, element, expected);
  const scrollers = node
    ? treeOf(observation)
        .ancestors(node)
        .filter(({ scroll }) => scroll)
    : [];
  const isTucked = node && scrollers.some(({ box }) => !contains(box, centre(node.box)));
  const harm = isTucked ? UNPICTURED : sighting.harm;
  const own = { box: node?.box ?? expected, picture: facts.picture ?? picture };
  const isLeftOut = !isTucked && !contains(own.picture.box, centre(own.box));
  const shown = (isLeftOut && (await earlierPicture(journal.folder, screen, element, own.box))) || own;
  return { ...withBox(sighting, element, shown.box), harm, picture: shown.picture };
}

/** A screen's picture leaves out what is out of view and has been pictured before. */
async function earlierPicture(folder: string, screen: string, element: ElementRecord, near: Box) {
  for (let number = Number(screen.slice(1)) - 1; number > 0; number--) {
    const { observation, facts } = (await readScreen(folder, `s${number}`).catch(() => undefined)) ?? {};
    const box = observation && nearestNamesake(observation.nodes, element, near)?.box;
    if (box && facts?.picture && contains(facts.picture.box, centre(box))) return { box, picture: facts.picture };
  }
  return undefined;
}
