import type { PaintProperty } from "../../../../src/core/paint-facts.js";
import type { Ask } from "../../../../src/core/queries.js";
import type { Owner } from "../../paint/owner.js";
import { alphaOf } from "../dom/colour.js";
import { closest, parentOf } from "../dom/flat-tree.js";
import { elementOf, handleOf } from "../dom/handles.js";
import { isGenerated } from "../dom/selector.js";
import { idOf } from "../dom/unshadowed.js";
import { classTest } from "./paint-classes.js";

const SETS: Record<PaintProperty, (style: CSSStyleDeclaration, element: Element) => boolean> = {
  color(style, element) {
    const parent = parentOf(element);
    return !parent || getComputedStyle(parent).color !== style.color;
  },
  background: (style) => alphaOf(style.backgroundColor) > 0,
  picture: (style) => alphaOf(style.backgroundColor) === 1 || style.backgroundImage !== "none",
  opacity: (style) => Number(style.opacity) < 1,
};

const markOf = (element: Element, matters: (name: string) => boolean): string =>
  [
    element.localName,
    idOf(element).replace(/\d+/g, ""),
    [...element.classList].filter(matters).join(" "),
    element.hasAttribute("style"),
  ].join();

/** A colour that equals the one around it may still have a rule of its own, so the search starts at the text. */
function ownerOf(text: Element, property: PaintProperty, sheets: number): Owner | null {
  const last = closest(text, (at) => SETS[property](getComputedStyle(at), at));
  if (!last) return null;
  const first = property === "color" ? text : last;
  const chain = [first];
  for (let at: Element = first; at !== last; chain.push(at)) at = parentOf(at) ?? last;
  const style = getComputedStyle(last);
  // What lies behind the text is then no ancestor's background, and no rule can be named for it.
  if (property === "picture" && style.backgroundImage === "none") return null;
  const marks = [...chain, parentOf(last) ?? last].map((each) => markOf(each, classTest(each, property, sheets)));
  return {
    handle: handleOf(first),
    reach: chain.length,
    likeness: [
      property,
      style.getPropertyValue(property === "picture" ? "background-image" : property).slice(0, 200),
      ...marks,
    ].join("|"),
    madeUp: chain.flatMap((each) => [...each.classList, idOf(each)]).filter(isGenerated),
  };
}

/** The same for documents that have the same styles. */
function sheetsDigest(): number {
  const all = [...document.styleSheets].map(({ href, ownerNode }) => href ?? ownerNode?.textContent).join();
  let digest = 0;
  for (let at = 0; at < all.length; at++) digest = (Math.imul(digest, 31) + all.charCodeAt(at)) | 0;
  return digest;
}

/** Null for a text of another document. */
export function owners({ texts }: Ask<"causes">): (Owner | null)[] {
  const sheets = sheetsDigest();
  return texts.map(({ handle, property }) => {
    const element = elementOf(handle);
    const owner = element && ownerOf(element, property, sheets);
    return owner ? { ...owner, likeness: `${sheets}|${owner.likeness}` } : null;
  });
}
