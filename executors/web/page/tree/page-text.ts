// Gives all the text of the document, and tells where parts of it are drawn. The search is made outside the page,
// whose scripts could otherwise learn the secrets that are searched for.

import type { Box } from "../../../../src/core/geometry.js";
import type { PageText, TextRanges } from "../../messages.js";
import { rectOf, textLines } from "../dom/boxes.js";
import { allRoots, childrenOf, isText, parentOf } from "../dom/flat-tree.js";
import { matches } from "../dom/unshadowed.js";
import { isTextField, valueOfField } from "./facts.js";

let handed: { pieces: { node: Text; data: string; parent?: Element }[]; fields: Element[] } = {
  pieces: [],
  fields: [],
};

function textNodes(): Text[] {
  const found: Text[] = [];
  const stack: Node[] = [document];
  for (let node = stack.pop(); node; node = stack.pop()) {
    if (isText(node)) found.push(node);
    else if (!/^(SCRIPT|STYLE)$/.test(node.nodeName)) for (const child of childrenOf(node).reverse()) stack.push(child);
  }
  return found;
}

function shownIn(field: Element): string {
  const revealed = isTextField(field) && field.type !== "password" ? field.value : valueOfField(field);
  const caption = matches(field, "[type=button],[type=submit]") ? field.getAttribute("value") : "";
  return revealed || field.getAttribute("placeholder") || caption || "";
}

export function pageText(): PageText {
  const pieces = textNodes().map((node) => ({ node, data: node.data, parent: parentOf(node) }));
  const fields = allRoots().flatMap((root) => [...root.querySelectorAll("input, textarea, select")]);
  handed = { pieces, fields };
  return { pieces: pieces.map(({ data }) => data), fields: fields.map(shownIn) };
}

/** Null if a passage has been drawn anew since `pageText`, so that its place is unknown. */
export function boxesOf({ spans, fields }: TextRanges): Box[] | null {
  const boxes = handed.fields.filter((_, index) => fields.includes(index)).map(rectOf);
  let [index, start] = [0, 0];
  for (const [from, to] of spans) {
    for (let piece = handed.pieces[index]; piece; piece = handed.pieces[++index]) {
      const { node, data, parent } = piece;
      if (start + data.length > from && (!node.isConnected || node.data !== data)) {
        if (!parent?.isConnected) return null;
        boxes.push(rectOf(parent));
      } else if (start + data.length > from) {
        boxes.push(...textLines(node, Math.max(0, from - start), Math.min(data.length, to - start)));
      }
      if (start + data.length >= to) break;
      start += data.length;
    }
  }
  return boxes.filter((box) => box.width > 0 && box.height > 0);
}
