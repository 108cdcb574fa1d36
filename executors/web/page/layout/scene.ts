import { type Point, union } from "../../../../src/core/geometry.js";
import { type Part, type Scene, withAspect } from "../../../../src/core/layout-facts.js";
import { isElement, isText } from "../dom/flat-tree.js";
import { childrenOf, handleOf, shadowOf } from "../runtime.js";
import { boxFrom, linesOf } from "./boxes.js";
import { readClip, scrollOf } from "./clip.js";
import { fieldText } from "./field-text.js";
import { readIdentity } from "./identity.js";
import { sheetsOf } from "./pseudo.js";
import { pageScroller } from "./scrolling.js";
import { readPaint, readPlacement } from "./style.js";

const MAX_PARTS = 120_000;
const MAX_DEPTH = 400;
const TEXT_KEPT = 60;
const UNDRAWN = /^(head|script|style|template|noscript|br|wbr|option|optgroup|datalist|col|colgroup)$/;
/** What is inside these is not laid out with the page. */
const SEALED = /^(svg|math|canvas|video|audio|iframe|object|select|textarea|progress|meter)$/;
const MOTION = /^(transform|translate|scale|rotate|opacity|left|right|top|bottom|margin|width|height|max|textIndent)/;
const PRIVATE_USE = /^[\s\ue000-\uf8ff]+$/;

interface Parent {
  index: number;
  style: CSSStyleDeclaration;
  display: string;
  /** It, or an ancestor, is wholly transparent. */
  ghost: boolean;
  depth: number;
}

function movingElements(root: Document | ShadowRoot): Element[] {
  return root.getAnimations().flatMap(({ effect, playState, timeline }) => {
    if (playState !== "running" || timeline !== document.timeline) return [];
    if (!(effect instanceof KeyframeEffect) || !effect.target || effect.pseudoElement) return [];
    const moves = effect.getKeyframes().some((frame) => Object.keys(frame).some((name) => MOTION.test(name)));
    return moves ? [effect.target] : [];
  });
}

/** A closed `details` keeps its content laid out, and does not draw it. */
function drawnChildren(element: Element): Node[] {
  const children = childrenOf(element);
  if (!(element instanceof HTMLDetailsElement) || element.open) return children;
  return children.filter((child) => isElement(child) && child.localName === "summary");
}

/** The element whose `overflow` belongs to the viewport. */
function viewportOwner(): Element {
  const root = document.documentElement;
  return document.body && getComputedStyle(root).overflow === "visible" ? document.body : root;
}

/** Every drawn element and run of text. `origin` is where this document's viewport lies in the page's. */
export function readScene(origin: Point): Scene {
  const parts: Part[] = [];
  const moving = new Set(movingElements(document));
  const owner = viewportOwner();
  const viewEnd = origin.x + pageScroller().clientWidth;
  let cut = false;
  let lastControl = -1;

  function addText(node: Text, parent: Parent): void {
    const lines = parent.ghost ? [] : linesOf(node, origin);
    if (lines.length === 0 || parent.style.visibility !== "visible") return;
    const text = node.data.trim().slice(0, TEXT_KEPT).replace(/\s+/g, " ");
    const fontSize = Number.parseFloat(parent.style.fontSize);
    const box = lines.reduce(union);
    const part: Part = { handle: handleOf(node), parent: parent.index, tag: "#text", box, text, lines, fontSize };
    const ligature = /^[a-z_\d]+$/.test(text) && /icon|symbols/i.test(parent.style.fontFamily);
    if (ligature || PRIVATE_USE.test(text)) part.is = "icon";
    parts.push(part);
  }

  function addValue(input: HTMLInputElement, field: Part, style: CSSStyleDeclaration): void {
    const value = field.ghost ? undefined : fieldText(input, field, style);
    const handle = withAspect(field.handle, "value");
    if (value) parts.push({ ...value, handle, parent: parts.length - 1, tag: "#text", lines: [value.box] });
  }

  function addElement(element: Element, parent: Parent): void {
    const tag = element.localName;
    if (UNDRAWN.test(tag)) return;
    const style = getComputedStyle(element);
    const { display } = style;
    if (display === "none") return;
    const inner = { ...parent, style, depth: parent.depth + 1 };
    if (display !== "contents") {
      const box = boxFrom(element.getBoundingClientRect(), origin);
      const part: Part = { handle: handleOf(element), parent: parent.index, tag, box };
      const opacity = Number(style.opacity);
      Object.assign(inner, { index: parts.length, display, ghost: parent.ghost || opacity < 0.05 });
      readIdentity(part, element);
      if (style.visibility !== "visible") Object.assign(part, { ghost: true, untouchable: true });
      else if (inner.ghost) part.ghost = true;
      else readPaint(part, style, opacity);
      readPlacement(part, element, style, { display, opacity, parentDisplay: parent.display });
      if (element !== owner && element !== document.documentElement) readClip(part, element, style, display);
      if (box.x + box.width > viewEnd && style.minWidth === style.width) part.rigid = true;
      if (moving.has(element)) part.moving = true;
      if (part.is === "control" || part.is === "field") lastControl = parts.length;
      parts.push(part);
      if (element instanceof HTMLInputElement) addValue(element, part, style);
      if (SEALED.test(tag) || style.contentVisibility === "hidden") return;
    }
    const shadow = shadowOf(element);
    if (shadow) for (const target of movingElements(shadow)) moving.add(target);
    for (const child of drawnChildren(element)) {
      if (parts.length >= MAX_PARTS || inner.depth > MAX_DEPTH) cut = true;
      else if (isText(child)) addText(child, inner);
      else if (isElement(child)) addElement(child, inner);
    }
    const own = display === "contents" ? undefined : parts[inner.index];
    if (own?.position && !own.is && lastControl > inner.index) parts.push(...sheetsOf(element, own, inner.index));
  }

  const root = document.documentElement;
  addElement(root, { index: -1, style: getComputedStyle(root), display: "block", ghost: false, depth: 0 });
  const scroller = pageScroller();
  const { overflowX, overflowY } = getComputedStyle(owner);
  const scrolls = (overflow: string) => !/hidden|clip/.test(overflow);
  const scroll = scrollOf(scroller, getComputedStyle(document.body ?? root), scrolls(overflowX), scrolls(overflowY));
  const view = { x: origin.x, y: origin.y, width: scroller.clientWidth, height: scroller.clientHeight };
  return { view, scroll, parts, cut };
}
