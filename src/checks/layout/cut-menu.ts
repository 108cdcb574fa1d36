// An open menu that an element around it cuts off, as a table cell with `overflow: hidden` does.

import { area, bottom, grow, intersect } from "../../core/geometry.js";
import { TOP_LAYER } from "../../core/layout-facts.js";
import { FILL, POPUP } from "../../heuristics/layout-limits.js";
import { blame } from "./blame.js";
import type { LayoutCandidate } from "./faults.js";
import { isMenu } from "./geometry/intent.js";
import { descendants, holds, type Item, isControl, isOutOfFlow, isText, type Layout } from "./geometry/layout.js";
import { beyond, SIDES } from "./geometry/sides.js";
import { signature } from "./geometry/signature.js";

/** The control beside or around a popup that says that it has opened it. */
function openerOf({ parent, box }: Item): Item | undefined {
  const near = [parent, ...(parent?.children ?? []), ...(parent?.parent?.children ?? [])];
  return near.find((item) => item?.expanded && item.seen && intersect(grow(item.box, POPUP.fromOpener), box));
}

/** With no word of being open, a menu is known by the sliver of its panel that shows just below its control. */
function hangsAsSliver(menu: Item): boolean {
  const isAbove = (item: Item): boolean =>
    isControl(item) && Math.abs(bottom(item.box) - menu.box.y) < POPUP.fromOpener;
  return Boolean(menu.seen && isMenu(menu) && (menu.fill ?? 0) >= FILL.solid && menu.parent?.children.some(isAbove));
}

export function cutMenus(layout: Layout): LayoutCandidate[] {
  return layout.items.flatMap((menu) => {
    // The top layer is cut by nothing.
    if (menu.popup !== menu || !isOutOfFlow(menu) || menu.ghost || menu.moving || menu.z === TOP_LAYER) return [];
    const opener = openerOf(menu);
    if (area(menu.box) === 0 || !(opener || hangsAsSliver(menu))) return [];
    const texts = descendants(layout, menu).filter((item) => isText(item) && item.popup === menu);
    const lost = texts.filter(({ seen }) => !seen);
    const [first] = lost;
    const edge = SIDES.map((side) => ({ side, ...menu.limits[side] })).find(
      ({ side, at, by }) => first && by?.seen && by === first.limits[side].by && beyond(first.box, { side, at }) > 0,
    );
    const clipper = edge?.by;
    if (!first || !edge || !clipper || clipper.truncates === "block" || (opener && !holds(clipper, opener))) return [];
    const { side, at } = edge;
    const subject = opener && !holds(opener, menu) ? opener : menu;
    return {
      kind: "clipped-text",
      variant: "menu",
      key: signature(clipper),
      size: beyond(menu.box, { side, at }),
      share: lost.length / texts.length,
      edge: { side, at },
      example: first.text,
      subject: (subject.seen ? subject : (opener ?? menu)).handle,
      area: subject.seen ?? opener?.box ?? menu.box,
      named: [menu.handle, clipper.handle],
      blame: blame(clipper, ["overflow"]),
    };
  });
}
