// Accessible names. dom-accessibility-api follows `aria-labelledby`; the rest is done here, because the library
// sees no shadow content and searches the whole document for each field's label.

import { computeAccessibleName } from "dom-accessibility-api";
import { childrenOf, isElement, isText } from "./flat-tree.js";
import { NAMED_BY_CONTENT, roleOf } from "./role.js";
import { elementsIn } from "./unshadowed.js";

/** Icon fonts draw private-use characters, which say nothing as text. */
const SILENT = /[\ue000-\uf8ff\u200b\ufeff]/g;
const UNSPOKEN = /^(script|style|template|noscript|select|textarea|datalist|desc|defs)$/;
const CAPTIONS = new Map(Object.entries({ fieldset: "legend", table: "caption", figure: "figcaption", svg: "title" }));
const DEFAULT_CAPTIONS = new Map(Object.entries({ submit: "Submit", reset: "Reset", button: "" }));
const MAX_DEPTH = 100;

export const tidy = (text: string): string => text.replace(SILENT, "").replace(/\s+/g, " ").trim();

const attribute = (element: Element, name: string): string => {
  const value = element.getAttribute(name);
  return value ? tidy(value) : "";
};

let labelsByRoot: Map<Node, Map<Element, HTMLLabelElement[]>> | undefined;

/** Runs `work`, which must not change the page, with labels looked up once for all fields. */
export function withLabelIndex<T>(work: () => T): T {
  labelsByRoot = new Map();
  try {
    return work();
  } finally {
    labelsByRoot = undefined;
  }
}

export function labelsOf(element: Element): HTMLLabelElement[] {
  if (!("labels" in element) || element instanceof HTMLFormElement) return [];
  if (!labelsByRoot) return [...((element as HTMLInputElement).labels ?? [])];
  const root = element.getRootNode() as Document | ShadowRoot;
  let index = labelsByRoot.get(root);
  if (!index) {
    index = new Map();
    labelsByRoot.set(root, index);
    for (const label of root.querySelectorAll("label")) {
      if (label.control) index.set(label.control, [...(index.get(label.control) ?? []), label]);
    }
  }
  return index.get(element) ?? [];
}

function captionOf(element: Element): string {
  const tag = CAPTIONS.get(element.localName);
  const caption = tag && elementsIn(element).find((child) => child.localName === tag);
  return caption ? tidy(tag === "title" ? (caption.textContent ?? "") : contentOf(caption, true, 0)) : "";
}

function contentOf(parent: Element, spoken: boolean, depth: number): string {
  let text = "";
  for (const child of childrenOf(parent)) {
    if (isText(child)) text += child.data;
    else if (isElement(child) && depth < MAX_DEPTH && !UNSPOKEN.test(child.localName)) {
      if (child.localName === "title" || (spoken && child.getAttribute("aria-hidden") === "true")) continue;
      const { display, visibility } = getComputedStyle(child);
      if (display === "none" || (visibility !== "visible" && getComputedStyle(parent).visibility === "visible"))
        continue;
      const alternative = spoken && (referencedName(child) || attribute(child, "alt") || captionOf(child));
      const inner = alternative || contentOf(child, spoken, depth + 1) || (spoken ? attribute(child, "title") : "");
      const joins = !alternative && (display === "inline" || display === "contents") && child.localName !== "br";
      text += joins ? inner : ` ${inner} `;
    }
  }
  return text;
}

/** The text drawn inside an element. */
export const textOf = (element: Element): string => tidy(contentOf(element, false, 0));

function referencedName(element: Element): string {
  const referenced = element.hasAttribute("aria-labelledby") && tidy(computeAccessibleName(element));
  return referenced || attribute(element, "aria-label");
}

function generatedText(element: Element): string {
  const parts = ["::before", "::after"].map((pseudo) => /^"(.*)"$/.exec(getComputedStyle(element, pseudo).content));
  return tidy(parts.map((part) => part?.[1] ?? "").join(" "));
}

function nativeName(element: Element): string {
  const labels = labelsOf(element);
  const labelled = labels.length > 0 && tidy(labels.map((label) => contentOf(label, true, 0)).join(" "));
  if (labelled) return labelled;
  if (element instanceof HTMLInputElement) {
    const caption = DEFAULT_CAPTIONS.get(element.type);
    if (caption !== undefined) return tidy(element.value) || caption;
  }
  return attribute(element, "alt") || captionOf(element);
}

/** The accessible name. Pass `role` where it is known; a role such as `button` names any element by its content. */
export function nameOf(element: Element, role = roleOf(element)): string {
  return (
    referencedName(element) ||
    nativeName(element) ||
    (NAMED_BY_CONTENT.has(role) && (tidy(contentOf(element, true, 0)) || generatedText(element))) ||
    attribute(element, "title") ||
    attribute(element, "placeholder") ||
    attribute(element, "aria-placeholder")
  );
}
