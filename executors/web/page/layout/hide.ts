// Hides parts for a capture, without moving anything.

import { type Aspect, splitAspect } from "../../../../src/core/layout-facts.js";
import { textLines } from "../dom/boxes.js";
import { isText, parentOf } from "../dom/flat-tree.js";
import { nodeOf } from "../dom/handles.js";
import { rangeIn, TemporaryChanges } from "../dom/temporary.js";

const NO_TEXT = { color: "transparent", textShadow: "none" };
const NO_TEXT_DECLARATIONS = "color:transparent;text-shadow:none;text-decoration-color:transparent";
/** Later lines of a text stay as they are. */
const MAX_CHARACTERS = 3000;

const changes = new TemporaryChanges();

/** The offsets at which the lines of a text start. */
function lineStarts(text: Text): number[] {
  const starts: number[] = [];
  let top = Number.NaN;
  for (let at = 0; at < Math.min(text.length, MAX_CHARACTERS); at++) {
    const [letter] = textLines(text, at, at + 1);
    if (!letter || Math.abs(letter.y - top) < 1) continue;
    starts.push(at);
    top = letter.y;
  }
  return starts;
}

function rangesOf(text: Text, aspect?: Aspect): StaticRange[] {
  const starts = aspect ? lineStarts(text) : [0];
  return starts
    .map((start, line) => rangeIn(text, start, starts[line + 1]))
    .filter((_, line) => line % 2 === (aspect === "even-lines" ? 1 : 0));
}

function hideTexts(ranges: StaticRange[]): void {
  if (changes.highlight(new Map([[NO_TEXT_DECLARATIONS, ranges]]))) return;
  for (const parent of ranges.flatMap((range) => parentOf(range.startContainer) ?? []))
    changes.setStyle(parent, NO_TEXT);
}

function hideValue(input: HTMLInputElement): void {
  if (input.value) changes.setStyle(input, NO_TEXT);
  else changes.addRules("::placeholder{visibility:hidden!important}", [input]);
}

/** Hides those of the parts that are in this document, and shows again what was hidden before. */
export function hideParts(handles: string[]): void {
  changes.undo();
  const ranges: StaticRange[] = [];
  for (const [handle, aspect] of handles.map(splitAspect)) {
    const node = nodeOf(handle);
    if (!node) continue;
    if (isText(node)) ranges.push(...rangesOf(node, aspect));
    else if (aspect) hideValue(node as HTMLInputElement);
    else changes.setStyle(node as Element, { opacity: 0 });
  }
  if (ranges.length > 0) hideTexts(ranges);
}
