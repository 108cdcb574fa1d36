// The one walk over a document as it is drawn. The tree, the layout facts and the paint facts are each a visitor of it.
import type { Box } from "../../../../src/core/geometry.js";
import { LIMITS } from "../../protocol.js";
import { rectOf } from "./boxes.js";
import { type ClipRegion, type Clips, clipsInside, isClippedAway, regionFor } from "./clip.js";
import { childrenOf, isElement, isText } from "./flat-tree.js";

const NEVER_DRAWN =
  /^(head|script|style|template|noscript|link|meta|title|defs|symbol|datalist|source|track|wbr|col|colgroup)$/;
/** What is inside these is a fallback, or is drawn by the browser in its own way. */
const REPLACED = /^(input|select|textarea|iframe|frame|img|canvas|video|audio|progress|meter)$/;

/** An element with what follows from its ancestors. What needs a layout is worked out on first use. */
export class StyledElement {
  readonly style: CSSStyleDeclaration;
  readonly parent?: StyledElement;
  readonly depth: number;
  readonly display: string;
  readonly position: string;
  private readonly known: { box?: Box; region?: ClipRegion; clips?: Clips; children?: Node[] } = {};

  /** The root element is given the clips of the viewport in place of a parent. */
  constructor(
    readonly element: Element,
    private readonly outer: StyledElement | Clips,
  ) {
    this.style = getComputedStyle(element);
    this.parent = outer instanceof StyledElement ? outer : undefined;
    this.depth = this.parent ? this.parent.depth + 1 : 0;
    // An area of an image map has no display of its own, and takes presses all the same.
    this.display = element.localName === "area" ? "inline" : this.style.display;
    this.position = this.style.position;
  }

  get isOutOfFlow(): boolean {
    return this.position === "absolute" || this.position === "fixed";
  }

  get box(): Box {
    this.known.box ??= rectOf(this.element);
    return this.known.box;
  }

  /** The clips that its ancestors set. */
  get outerClips(): Clips {
    return this.outer instanceof StyledElement ? this.outer.clips : this.outer;
  }

  /** Where the element itself can show. */
  get region(): ClipRegion {
    this.known.region ??=
      this.isOutOfFlow && isClippedAway(this.style) ? {} : regionFor(this.position, this.outerClips);
    return this.known.region;
  }

  /** Where its content can show. */
  get clips(): Clips {
    this.known.clips ??= clipsInside(this.element, this, this.outerClips);
    return this.known.clips;
  }

  get children(): Node[] {
    this.known.children ??= REPLACED.test(this.element.localName) ? [] : childrenOf(this.element);
    return this.known.children;
  }

  /** Whether it takes part in the layout, given that its parent does. */
  get isRendered(): boolean {
    return this.display !== "none" && !this.parent?.collapses(this.element);
  }

  /** Whether the browser leaves its content out of the drawing, as `hidden="until-found"` asks. */
  get skipsContent(): boolean {
    return this.display !== "inline" && this.style.contentVisibility === "hidden";
  }

  /** A closed `details` keeps its content laid out, and does not draw it. */
  collapses(child: Node): boolean {
    const { element } = this;
    return element instanceof HTMLDetailsElement && !element.open && (child as Element).localName !== "summary";
  }
}

/** `Context` is what a visitor passes from an element to its children. */
export interface Visitor<Context> {
  /** Also visit what is not rendered. */
  includesHidden?: boolean;
  /** The children are visited only if it calls `descend`. */
  element(at: StyledElement, context: Context, descend: (inner: Context) => void): void;
  text?(node: Text, parent: StyledElement, context: Context): void;
  /** It has as much as it may hold. */
  isFull(): boolean;
  /** Of a huge page it is shown only what is in view or near it. */
  staysNearView?: boolean;
}

/** Laying such a page out for a picture of all of it takes longer than a page may be silent. */
export const isHuge = (): boolean => document.getElementsByTagName("*").length > LIMITS.nodes;

/** More than a viewport above or below what shows. */
const isFarAway = ({ y, height }: Box): boolean => y > 2 * innerHeight || y + height < -innerHeight;

/** Visits `root` and all below it in reading order. Returns the limits at which a part was left out. */
export function walk<Context>(root: StyledElement, context: Context, visitor: Visitor<Context>): Set<"depth" | "size"> {
  const limits = new Set<"depth" | "size">();
  const { includesHidden } = visitor;
  const prunes = visitor.staysNearView && isHuge();

  function visit(at: StyledElement, outer: Context): void {
    if (!includesHidden && !at.isRendered) return;
    if (at.depth > LIMITS.depth) limits.add("depth");
    else if (visitor.isFull() || (prunes && isFarAway(at.box))) limits.add("size");
    else visitor.element(at, outer, (inner) => visitChildren(at, inner));
  }

  function visitChildren(parent: StyledElement, inner: Context): void {
    if (!includesHidden && parent.skipsContent) return;
    for (const child of parent.children) {
      if (isElement(child) && !NEVER_DRAWN.test(child.localName)) visit(new StyledElement(child, parent), inner);
      else if (isText(child) && (includesHidden || !parent.collapses(child))) visitor.text?.(child, parent, inner);
    }
  }

  visit(root, context);
  return limits;
}
