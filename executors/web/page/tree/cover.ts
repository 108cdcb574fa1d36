// Finds what is on top: single elements that are covered, and whole pages behind a modal.

import { area, type Box, contains, intersect, overlapArea, type Point } from "../../../../src/core/geometry.js";
import { alphaOf } from "../dom/colour.js";
import { closest, elementAt, elementsAt, isElement, isShape, isWithin, parentOf } from "../dom/flat-tree.js";
import { labelsOf } from "../dom/name.js";
import { viewOf } from "../dom/scroll.js";
import { matches } from "../dom/unshadowed.js";
import type { Overlay, Scan, TreeEntry } from "./entry.js";

/** A hit test costs more the longer the page is. Past this many nodes, only those under an overlay are tested. */
const TEST_ALL_BELOW = 1500;
const BACKDROP_SHARE = 0.9;
const POPUP = /^(dialog|alertdialog|menu|listbox)$/;
const SPOTS = [
  [0.5, 0.5],
  [0.15, 0.25],
  [0.85, 0.75],
  [0.85, 0.25],
  [0.15, 0.75],
] as const;

export const spotsIn = (box: Box): Point[] =>
  SPOTS.map(([x, y]) => ({ x: box.x + box.width * x, y: box.y + box.height * y }));

/** Whether a press on `hit` goes to `element`: it is inside it, or inside its label. */
export function reaches(hit: Element, element: Element): boolean {
  return isWithin(hit, element) || labelsOf(element).some((label) => isWithin(hit, label));
}

function isPainted(element: Element): boolean {
  const { backgroundColor, backgroundImage, backdropFilter, opacity } = getComputedStyle(element);
  if (opacity === "0") return false;
  const filled = alphaOf(backgroundColor) > 0 || backgroundImage !== "none";
  return filled || (backdropFilter ?? "none") !== "none" || /^(img|video|canvas|iframe)$/.test(element.localName);
}

/** What lies on every tested point of an entry. An ancestor does not count: the entry just takes no pointer there. */
function coverOf(entry: TreeEntry, element: Element, shown: Box): Element | undefined {
  const lines = element === entry.dom ? element.getClientRects() : [];
  const first = lines.length > 1 && lines[0] ? intersect(lines[0], shown) : undefined;
  let cover: Element | undefined;
  for (const { x, y } of spotsIn(first ?? shown)) {
    const hit = elementAt(x, y);
    if (!hit || reaches(hit, element)) return undefined;
    if (isWithin(element, hit) && !matches(hit, "dialog")) return undefined;
    cover ??= hit;
  }
  return cover;
}

const hidesWhatIsUnder = (cover: Element, element: Element): boolean =>
  closest(cover, (at) => !isWithin(element, at) && isPainted(at)) !== undefined;

/** Overlays that take the whole viewport out of use, once something is found under them. */
function backdropsOf({ overlays, entries }: Scan): Overlay[] {
  const view = viewOf().box;
  const wide = overlays.filter(({ box }) => overlapArea(box, view) >= area(view) * BACKDROP_SHARE);
  if (wide.length === 0) return [];
  const popup = entries.some(({ facts, shown }) => shown && POPUP.test(facts.role));
  const dims = ({ element }: Overlay) =>
    wide.some((other) => (isWithin(other.element, element) || other.fixed) && isPainted(other.element));
  return wide.filter((overlay) => popup || (overlay.fixed && dims(overlay)));
}

function blockOutside(entries: TreeEntry[], isInUse: (entry: TreeEntry) => boolean, by?: string): void {
  entries.forEach((entry, index) => {
    if (entry.visibility === "hidden" || isInUse(entry)) return;
    entries[index] = { ...entry, visibility: "blocked", coveredBy: entry.shown && (entry.coveredBy ?? by) };
  });
}

function topModal(entries: TreeEntry[]): TreeEntry | undefined {
  const modals = entries.filter(({ facts, dom }) => facts.tag === "dialog" && (dom as Element).matches(":modal"));
  const top = modals.length > 1 ? elementAt(0, 0) : undefined;
  return modals.find(({ dom }) => dom === top) ?? modals.at(-1);
}

/** A list or a menu may take the pointer from the whole page but itself, with no backdrop to show for it. */
function blockBehindPopup(entries: TreeEntry[]): void {
  const takesPointer = (element?: Element | null) => element && getComputedStyle(element).pointerEvents !== "none";
  if (!document.body || takesPointer(document.body)) return;
  const popups = entries.filter(
    ({ facts, shown, dom }) => shown && POPUP.test(facts.role) && takesPointer(dom as Element),
  );
  if (popups.length === 0) return;
  const isInUse = ({ dom }: TreeEntry): boolean =>
    popups.some((popup) => isWithin(dom, popup.dom)) || Boolean(takesPointer(isElement(dom) ? dom : parentOf(dom)));
  blockOutside(entries, isInUse, popups.at(-1)?.facts.handle);
}

export function markCovered(scan: Scan): void {
  const { entries, overlays } = scan;
  const modal = topModal(entries);
  if (modal) blockOutside(entries, ({ dom }) => isWithin(dom, modal.dom), modal.facts.handle);
  blockBehindPopup(entries);
  const inView = entries.filter((entry) => entry.visibility === "visible");
  const listed = new Map(inView.map((entry) => [entry.dom, entry.facts.handle]));
  const backdrops = backdropsOf(scan);
  const behindBackdrop = new Set<TreeEntry>();
  for (const entry of inView) {
    const element = isElement(entry.dom) ? entry.dom : parentOf(entry.dom);
    const { shown, facts } = entry;
    if (!element || !shown) continue;
    const [middle] = spotsIn(shown) as [Point];
    const under = (overlay: Overlay) => contains(overlay.box, middle) && !isWithin(element, overlay.element);
    if (!(facts.actionable && entries.length < TEST_ALL_BELOW && !isShape(element)) && !overlays.some(under)) continue;
    const cover = coverOf(entry, element, shown);
    if (!cover) continue;
    if (backdrops.some((backdrop) => under(backdrop) && isBehind(element, backdrop, cover, middle)))
      behindBackdrop.add(entry);
    else if (!facts.actionable && !hidesWhatIsUnder(cover, element)) continue;
    entry.visibility = "covered";
    const named = closest(cover, (at) => listed.has(at) && !isWithin(element, at));
    entry.coveredBy = named && listed.get(named);
  }
  if (behindBackdrop.size === 0) return;
  const onTop = new Set(inView.filter((entry) => entry.visibility === "visible").map((entry) => entry.layer));
  const around = new Set<string | undefined>();
  for (const entry of inView) if (entry.visibility === "visible") around.add(entry.facts.parent);
  blockOutside(entries, (entry) => {
    if (entry.shown) return !behindBackdrop.has(entry);
    return entry.layer ? onTop.has(entry.layer) : around.has(entry.facts.parent) && entry.facts.parent !== undefined;
  });
}

/** Something in a dialog can be covered by something else in it, with the backdrop below both. */
function isBehind(element: Element, backdrop: Overlay, cover: Element, { x, y }: Point): boolean {
  if (isWithin(cover, backdrop.element)) return true;
  const stack = elementsAt(x, y);
  const [own, backdrops] = [stack.findIndex((at) => isWithin(at, element)), stack.indexOf(backdrop.element)];
  return backdrops >= 0 && (own < 0 || backdrops < own);
}
