// Hides parts for a capture. Animations and highlights change no attribute and no node, so the app sees nothing of it.
import { type Aspect, splitAspect } from "../../../../src/core/layout-facts.js";
import { isText } from "../dom/flat-tree.js";
import { nodeOf, parentOf } from "../runtime.js";

const HIGHLIGHT = "proofwalk-veil";
const NO_INK = "color:transparent;text-shadow:none;text-decoration-color:transparent";
/** Later lines of a text stay as they are. */
const MAX_CHARACTERS = 3000;

let undo: (() => void)[] = [];

function hold(element: Element, style: Keyframe): void {
  const animation = element.animate([style, style], { duration: 1, fill: "both" });
  animation.pause();
  undo.push(() => animation.cancel());
}

function adopt(rule: string, nodes: Node[]): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(rule);
  for (const root of new Set([document, ...nodes.map((node) => node.getRootNode() as Document | ShadowRoot)])) {
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
    undo.push(() => {
      root.adoptedStyleSheets = root.adoptedStyleSheets.filter((adopted) => adopted !== sheet);
    });
  }
}

/** The offsets at which the lines of a text start. */
function lineStarts(text: Text): number[] {
  const range = document.createRange();
  const starts: number[] = [];
  let top = Number.NaN;
  for (let at = 0; at < Math.min(text.length, MAX_CHARACTERS); at++) {
    range.setStart(text, at);
    range.setEnd(text, at + 1);
    const { y, width } = range.getBoundingClientRect();
    if (width === 0 || Math.abs(y - top) < 1) continue;
    starts.push(at);
    top = y;
  }
  return starts;
}

function rangesOf(text: Text, aspect?: Aspect): StaticRange[] {
  const starts = aspect ? lineStarts(text) : [0];
  return starts
    .map((startOffset, line) => ({ startOffset, endOffset: starts[line + 1] ?? text.length }))
    .filter((_, line) => line % 2 === (aspect === "even-lines" ? 1 : 0))
    .map((offsets) => new StaticRange({ startContainer: text, endContainer: text, ...offsets }));
}

function hideTexts(ranges: StaticRange[]): void {
  const texts = ranges.map((range) => range.startContainer);
  if (!("highlights" in CSS)) {
    for (const parent of texts.map(parentOf)) if (parent) hold(parent, { color: "transparent", textShadow: "none" });
    return;
  }
  adopt(`::highlight(${HIGHLIGHT}){${NO_INK}}`, texts);
  CSS.highlights.set(HIGHLIGHT, new Highlight(...ranges));
  undo.push(() => CSS.highlights.delete(HIGHLIGHT));
}

function hideValue(input: HTMLInputElement): void {
  if (input.value) hold(input, { color: "transparent", textShadow: "none" });
  else adopt("::placeholder{visibility:hidden!important}", [input]);
}

/** Hides those of the parts that are in this document, and shows again what was hidden before. */
export function hideParts(handles: string[]): void {
  for (const step of undo) step();
  undo = [];
  const ranges: StaticRange[] = [];
  for (const [handle, aspect] of handles.map(splitAspect)) {
    const node = nodeOf(handle);
    if (!node) continue;
    if (isText(node)) ranges.push(...rangesOf(node, aspect));
    else if (aspect) hideValue(node as HTMLInputElement);
    else hold(node as Element, { opacity: 0 });
  }
  if (ranges.length > 0) hideTexts(ranges);
}
