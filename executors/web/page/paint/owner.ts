import type { PaintProperty } from "../../../../src/core/paint-facts.js";
import type { Ask } from "../../../../src/core/queries.js";
import { type Owner, WRITTEN_AS } from "../../paint/owner.js";
import { alphaOf } from "../dom/colour.js";
import { closest, parentOf } from "../dom/flat-tree.js";
import { elementOf, handleOf } from "../dom/handles.js";
import { isGenerated } from "../dom/selector.js";
import { idOf } from "../dom/unshadowed.js";
import { settersKey } from "./matching-rules.js";

const SETS: Record<PaintProperty, (style: CSSStyleDeclaration, element: Element) => boolean> = {
  color(style, element) {
    const parent = parentOf(element);
    return !parent || getComputedStyle(parent).color !== style.color;
  },
  background: (style) => alphaOf(style.backgroundColor) > 0,
  picture: (style) => alphaOf(style.backgroundColor) === 1 || style.backgroundImage !== "none",
  opacity: (style) => Number(style.opacity) < 1,
};

const markOf = (element: Element): string =>
  [
    element.localName,
    idOf(element).replace(/\d+/g, ""),
    element.getAttribute("class"),
    element.hasAttribute("style"),
  ].join();

/** A colour that equals the one around it may still have a rule of its own, so the search starts at the text. */
function ownerOf(text: Element, property: PaintProperty): Owner | null {
  const last = closest(text, (at) => SETS[property](getComputedStyle(at), at));
  if (!last) return null;
  const first = property === "color" ? text : last;
  const chain = [first];
  for (let at: Element = first; at !== last; chain.push(at)) at = parentOf(at) ?? last;
  const style = getComputedStyle(last);
  // What lies behind the text is then no ancestor's background, and no rule can be named for it.
  if (property === "picture" && style.backgroundImage === "none") return null;
  const value = style.getPropertyValue(property === "picture" ? "background-image" : property).slice(0, 200);
  const marks = [...chain, parentOf(last) ?? last].map(markOf);
  return {
    handle: handleOf(first),
    reach: chain.length,
    value,
    likeness: [property, value, ...marks].join("|"),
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
    const owner = element && ownerOf(element, property);
    return owner ? { ...owner, likeness: `${sheets}|${owner.likeness}` } : null;
  });
}

/** The same for owners that the same rule must have styled, though they are not alike. Null where that cannot be told. */
export function ruleKeys(asked: { owner: Owner; property: PaintProperty }[]): (string | null)[] {
  const sheets = sheetsDigest();
  return asked.map(({ owner: { handle, reach, value }, property }) => {
    const chain: Element[] = [];
    for (let at = elementOf(handle); at && chain.length < reach; at = parentOf(at)) chain.push(at);
    const key = chain.length > 0 ? settersKey(chain, WRITTEN_AS[property], sheets) : undefined;
    return key === undefined ? null : [sheets, property, value, key].join("|");
  });
}
