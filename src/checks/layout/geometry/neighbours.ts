import { type Box, bottom, intersect } from "../../../core/geometry.js";
import { type Item, within } from "./layout.js";

const BAND = 64;
const MAX_BANDS = 2000;

/** The boxes in which an item can have ink. A line of text is cut down to the height of its letters. */
export function inkBoxes(item: Item): Box[] {
  const { lines, fontSize = 16, limits, seen } = item;
  if (!lines) return seen ? [seen] : [];
  return lines.flatMap((line) => {
    const height = Math.min(line.height, fontSize * 0.8);
    return within({ ...line, y: line.y + (line.height - height) * 0.55, height }, limits) ?? [];
  });
}

/** Finds the items whose ink may lie in a box, without looking at all of them. */
export class Neighbours {
  private readonly bands = new Map<number, { item: Item; box: Box }[]>();

  constructor(items: Iterable<Item>) {
    for (const item of items) {
      for (const box of inkBoxes(item)) {
        const first = Math.floor(box.y / BAND);
        for (let band = first; band * BAND < bottom(box) && band < first + MAX_BANDS; band++) {
          const entries = this.bands.get(band);
          if (entries) entries.push({ item, box });
          else this.bands.set(band, [{ item, box }]);
        }
      }
    }
  }

  /** Each item that meets one of the boxes and passes the test, with the pieces that they share. */
  meeting(boxes: Box[], test: (item: Item) => boolean): Map<Item, Box[]> {
    const met = new Map<Item, Box[]>();
    for (const box of boxes) {
      const first = Math.floor(box.y / BAND);
      for (let band = first; band * BAND < bottom(box) && band < first + MAX_BANDS; band++) {
        for (const entry of this.bands.get(band) ?? []) {
          const shared = intersect(box, entry.box);
          if (!shared || Math.floor(shared.y / BAND) !== band || !test(entry.item)) continue;
          met.set(entry.item, [...(met.get(entry.item) ?? []), shared]);
        }
      }
    }
    return met;
  }
}
