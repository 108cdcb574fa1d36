import type { PaintProperty } from "../../../../src/core/paint-facts.js";
import type { Ask } from "../../../../src/core/queries.js";
import type { Owner } from "../../paint/owner.js";
import { closest, parentOf } from "../dom/flat-tree.js";
import { elementOf, handleOf } from "../dom/handles.js";
import { isGenerated } from "../dom/selector.js";
import { tintOf } from "./colour.js";

const SETS: Record<PaintProperty, (style: CSSStyleDeclaration, element: Element) => boolean> = {
  color(style, element) {
    const parent = parentOf(element);
    return !parent || getComputedStyle(parent).color !== style.color;
  },
  background: (style) => tintOf(style.backgroundColor).alpha > 0 || style.backgroundImage !== "none",
  opacity: (style) => Number(style.opacity) < 1,
};

/** For each text, the element whose own style gives it the property. Null for a text of another document. */
export function owners({ texts }: Ask<"causes">): (Owner | null)[] {
  return texts.map(({ handle, property }) => {
    const element = elementOf(handle);
    const owner = element && closest(element, (at) => SETS[property](getComputedStyle(at), at));
    if (!owner) return null;
    const value = getComputedStyle(owner).getPropertyValue(property);
    const marks = [owner, parentOf(owner)].map((at) => `${at?.localName}.${at?.getAttribute("class")}`);
    const likeness = [property, value, owner.id, owner.hasAttribute("style"), ...marks].join("|");
    return { handle: handleOf(owner), likeness, madeUp: [...owner.classList, owner.id].filter(isGenerated) };
  });
}
