// The variant of overlap in which a text crosses itself, because its lines are set closer than its letters are tall.
import { type Box, grow, intersect } from "../../core/geometry.js";
import { withAspect } from "../../core/layout-facts.js";
import { blame } from "./blame.js";
import type { LayoutCandidate } from "./faults.js";
import { type Item, isText, type Layout, lineage } from "./geometry/layout.js";
import { inkBoxes } from "./geometry/neighbours.js";
import { signature } from "./geometry/signature.js";

/** In ems. At this distance the capitals of two lines touch. Headlines are set as close as that on purpose. */
const LEAST_PITCH = 0.7;

/** The element whose lines a run of text is set in. */
export const blockOf = (text: Item): Item => lineage(text.parent).find(({ flow }) => flow !== "inline") ?? text;

function firstCrossing(item: Item, fontSize: number): Box | undefined {
  const lines = inkBoxes(item);
  for (const [index, line] of lines.entries()) {
    const above = lines[index - 1];
    const pitch = above ? line.y - above.y : 0;
    const shared = above && pitch >= 1 && pitch < fontSize * LEAST_PITCH && intersect(above, line);
    if (shared && shared.width >= fontSize) return shared;
  }
  return undefined;
}

export function tightLines(layout: Layout): LayoutCandidate[] {
  return layout.shown.flatMap((item) => {
    const { lines = [], fontSize = 16, handle } = item;
    const shared = lines.length > 1 && isText(item) && !item.turned && firstCrossing(item, fontSize);
    if (!shared) return [];
    const block = blockOf(item);
    return {
      kind: "overlap",
      variant: "tight",
      key: signature(block),
      size: shared.height,
      share: 1,
      fontSize,
      subject: withAspect(handle, "odd-lines"),
      rival: withAspect(handle, "even-lines"),
      area: grow(shared, 2),
      named: [block.handle],
      blame: lineage(item.parent)
        .slice(0, 4)
        .flatMap((at) => blame(at, ["line-height"])),
    };
  });
}
