// Answers questions about single elements.

import type { Point } from "../../../../src/core/geometry.js";
import type { UiNode } from "../../../../src/core/observation.js";
import { shorten } from "../../../../src/core/text.js";
import { rectOf } from "../dom/boxes.js";
import { pageClips, visibilityIn } from "../dom/clip.js";
import { allRoots, closest, elementAt, isElement, isWithin, parentOf, shadowOf } from "../dom/flat-tree.js";
import { elementOf } from "../dom/handles.js";
import { levelsToCard } from "../dom/levelsToCard.js";
import { nameOf, textOf } from "../dom/name.js";
import { roleOf } from "../dom/role.js";
import { PIERCE, selectorOf } from "../dom/selector.js";
import { isControl } from "./clickable.js";
import { toNode } from "./entry.js";
import { factsOf, isSecure } from "./facts.js";
import { currentScan } from "./read.js";

const MAX_MATCHES = 1000;

/** Elements as the tree lists them, or would. */
function nodesFor(elements: Element[]): UiNode[] {
  const listed = new Map(currentScan().entries.map((entry) => [entry.dom, entry]));
  return elements.map((element) => {
    const entry = listed.get(element);
    if (entry) return toNode(entry);
    const role = roleOf(element);
    const facts = factsOf(element, role, nameOf(element, role), isControl(element, role));
    const text = (facts.value === undefined && shorten(textOf(element), 300)) || undefined;
    const holder = closest(element, (at) => listed.has(at));
    const box = rectOf(element);
    const drawn = getComputedStyle(element).visibility === "visible";
    const visibility = drawn ? visibilityIn(pageClips().flow, box) : "hidden";
    return { ...facts, text, parent: holder && listed.get(holder)?.facts.handle, box, visibility };
  });
}

function byCss(selector: string): Element[] {
  const [first = "", ...inner] = selector.split(PIERCE.trim());
  let found = allRoots().flatMap((root) => [...root.querySelectorAll(first)]);
  for (const part of inner) found = found.flatMap((host) => [...(shadowOf(host)?.querySelectorAll(part) ?? [])]);
  return found;
}

function byXPath(path: string): Element[] {
  const result = document.evaluate(path, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  const nodes = [...Array(result.snapshotLength)].map((_, i) => result.snapshotItem(i) as Node);
  return [...new Set(nodes.flatMap((node) => (isElement(node) ? node : (parentOf(node) ?? []))))];
}

/** Null for a selector that the browser cannot parse. */
export function select({ by, selector }: { by: "css" | "xpath"; selector: string }): UiNode[] | null {
  let found: Element[];
  try {
    found = by === "css" ? byCss(selector) : byXPath(selector);
  } catch {
    return null;
  }
  return nodesFor(found.slice(0, MAX_MATCHES));
}

/** The element on top, then its listed ancestors. A label stands for its control. */
export function hit({ x, y }: Point): UiNode[] {
  const top = elementAt(x, y);
  if (!top) return [];
  const listed = new Set(currentScan().entries.map(({ dom }) => dom));
  const chain = new Set([top]);
  for (let at: Element | undefined = top; at; at = parentOf(at)) {
    const element = at instanceof HTMLLabelElement && at.control ? at.control : at;
    if (listed.has(element)) chain.add(element);
  }
  return nodesFor([...chain]);
}

export const selectors = (handles: string[]): string[] =>
  handles.map(elementOf).map((element) => (element ? selectorOf(element) : ""));

export function inside({ handle, card, among }: { handle: string; card: boolean; among: string[] }): string[] {
  let root = elementOf(handle);
  for (let levels = root && card ? levelsToCard(root) : 0; levels > 0; levels--) root = root && parentOf(root);
  return among.filter((other) => {
    const element = elementOf(other);
    return root && element && isWithin(element, root);
  });
}

export function secureValues(): string[] {
  const listed = currentScan().entries.flatMap(({ dom, facts }) => (facts.secure ? [dom as Element] : []));
  const all = new Set([...listed, ...document.getElementsByTagName("input")]);
  return [...all].flatMap((field) => (isSecure(field) && (field as HTMLInputElement).value) || []);
}

export function source(): string {
  const doctype = document.doctype ? `${new XMLSerializer().serializeToString(document.doctype)}\n` : "";
  return doctype + (document.documentElement?.outerHTML ?? "");
}

const INSPECTED =
  "display position z-index box-sizing width height margin padding border overflow color background-color " +
  "font-family font-size font-weight line-height white-space text-overflow opacity transform flex gap";

export function inspect(handle: string) {
  const element = elementOf(handle);
  if (!element) return null;
  const style = getComputedStyle(element);
  const parent = parentOf(element);
  return {
    selector: selectorOf(element),
    box: rectOf(element),
    parent: parent && { selector: selectorOf(parent), box: rectOf(parent) },
    computed: Object.fromEntries(INSPECTED.split(" ").map((name) => [name, style.getPropertyValue(name)])),
  };
}
