import { type Point, union } from "../../../../src/core/geometry.js";
import { type DocumentLayout, type LayoutPart, withAspect } from "../../../../src/core/layout-facts.js";
import { shorten } from "../../../../src/core/text.js";
import type { RunningAnimation } from "../dom/animations.js";
import { isTimed, runningAnimations } from "../dom/animations.js";
import { pageClips } from "../dom/clip.js";
import { fieldText } from "../dom/field-text.js";
import { shadowOf } from "../dom/flat-tree.js";
import { handleOf } from "../dom/handles.js";
import { fromTopLeft, pageScroll, pageScroller } from "../dom/scroll.js";
import type { Visitor } from "../dom/walk.js";
import { StyledElement, walk } from "../dom/walk.js";
import { boxFrom, linesOf } from "./boxes.js";
import { readClip } from "./clip.js";
import { readIdentity } from "./identity.js";
import { sheetsOf } from "./pseudo.js";
import { isSpotlight } from "./spotlight.js";
import { readPaint, readPlacement } from "./style.js";

const MAX_PARTS = 120_000;
/** A longer text ends in an ellipsis, by which the start of a secret is still known and masked. */
const TEXT_KEPT = 60;
/** What is inside these is not laid out with the page. */
const SEALED = /^(svg|math|object)$/;
/** Below this opacity nothing can be seen of an element. */
const MIN_OPACITY = 0.05;
const VALUE_KEPT = 200;
const MOTION = /^(transform|translate|scale|rotate|opacity|left|right|top|bottom|margin|width|height|max|textIndent)/;
const PRIVATE_USE = /^[\s\ue000-\uf8ff]+$/;

/** The nearest ancestor that has a box. */
interface LayoutParent {
  index: number;
  display: string;
  /** It, or an ancestor, is wholly transparent. */
  ghost: boolean;
}

function movingElements(root: Document | ShadowRoot): Element[] {
  const moves = ({ effect }: RunningAnimation): boolean =>
    !effect.pseudoElement &&
    effect.getKeyframes().some((frame) => Object.keys(frame).some((name) => MOTION.test(name)));
  return runningAnimations(root).flatMap((each) => (isTimed(each) && moves(each) ? each.target : []));
}

class LayoutReader implements Visitor<LayoutParent> {
  readonly parts: LayoutPart[] = [];
  readonly staysNearView = true;
  private readonly moving = new Set(movingElements(document));
  private readonly viewWidth = pageScroller().clientWidth;
  private lastControl = -1;

  constructor(private readonly origin: Point) {}

  isFull(): boolean {
    return this.parts.length >= MAX_PARTS;
  }

  text(node: Text, { style }: StyledElement, parent: LayoutParent): void {
    const lines = parent.ghost ? [] : linesOf(node, this.origin);
    if (lines.length === 0 || style.visibility !== "visible") return;
    const text = shorten(node.data.trim(), TEXT_KEPT).replace(/\s+/g, " ");
    const fontSize = Number.parseFloat(style.fontSize);
    const box = lines.reduce(union);
    const part: LayoutPart = { handle: handleOf(node), parent: parent.index, tag: "#text", box, text, lines, fontSize };
    const ligature = /^[a-z_\d]+$/.test(text) && /icon|symbols/i.test(style.fontFamily);
    if (ligature || PRIVATE_USE.test(text)) part.is = "icon";
    this.parts.push(part);
  }

  element(at: StyledElement, parent: LayoutParent, descend: (inner: LayoutParent) => void): void {
    const { element, style, display } = at;
    const { parts } = this;
    const tag = element.localName;
    if (tag === "br" || tag === "area") return;
    const shadow = shadowOf(element);
    if (shadow) for (const target of movingElements(shadow)) this.moving.add(target);
    if (display === "contents") return void descend(parent);
    const part: LayoutPart = {
      handle: handleOf(element),
      parent: parent.index,
      tag,
      box: boxFrom(at.box, this.origin),
    };
    const opacity = Number(style.opacity);
    const inner = { index: parts.length, display, ghost: parent.ghost || opacity < MIN_OPACITY };
    readIdentity(part, element);
    if (style.visibility !== "visible") Object.assign(part, { ghost: true, untouchable: true });
    else if (inner.ghost) part.ghost = true;
    else readPaint(part, style, opacity);
    readPlacement(part, element, style, { display, opacity, parentDisplay: parent.display });
    if (!part.ghost && (at.isOutOfFlow || tag === "svg") && isSpotlight(part, element, style)) part.spotlight = true;
    readClip(part, at);
    if (at.box.x + at.box.width > this.viewWidth && style.minWidth === style.width) part.rigid = true;
    if (this.moving.has(element)) part.moving = true;
    if (part.is === "control" || part.is === "field") this.lastControl = inner.index;
    parts.push(part);
    if (element instanceof HTMLInputElement && !part.ghost) this.addValue(element, part, style);
    if (SEALED.test(tag)) return;
    descend(inner);
    if (part.position && !part.is && this.lastControl > inner.index)
      parts.push(...sheetsOf(element, part, inner.index));
  }

  private addValue(input: HTMLInputElement, field: LayoutPart, style: CSSStyleDeclaration): void {
    const isPlain = style.textIndent === "0px" && Math.abs(field.box.width - input.offsetWidth) <= 1;
    const shown = isPlain && fieldText(input, style);
    if (!shown || shown.text.includes("\n") || !(shown.room.width > 0 && shown.line.height > 0)) return;
    const { room, line } = shown;
    // A field scrolls to the rest of its value. A button cannot.
    const fits = field.is !== "field" || line.width <= room.width;
    const box = boxFrom(fits ? line : { ...line, x: room.x, width: room.width }, this.origin);
    this.parts.push({
      handle: withAspect(field.handle, "value"),
      parent: this.parts.length - 1,
      tag: "#text",
      box,
      text: shorten(shown.text, VALUE_KEPT),
      lines: [box],
      fontSize: Number.parseFloat(shown.style.fontSize),
    });
  }
}

/** Every drawn element and run of text. `origin` is where this document's viewport lies in the page's. */
export function readDocument(origin: Point): DocumentLayout {
  const reader = new LayoutReader(origin);
  const root = new StyledElement(document.documentElement, pageClips());
  const limits = walk(root, { index: -1, display: "block", ghost: false }, reader);
  const scroller = pageScroller();
  const view = { x: origin.x, y: origin.y, width: scroller.clientWidth, height: scroller.clientHeight };
  return { view, scroll: fromTopLeft(scroller, pageScroll()), parts: reader.parts, cut: limits.size > 0 };
}
