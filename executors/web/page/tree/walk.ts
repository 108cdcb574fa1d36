// One pass over the document as it is drawn.
import { type Box, intersect, shift, union } from "../../../../src/core/geometry.js";
import type { Visibility } from "../../../../src/core/observation.js";
import { count, shorten } from "../../../../src/core/text.js";
import { LIMITS } from "../../protocol.js";
import { childrenOf, focusedElement, isElement, isText, shadowOf } from "../dom/flat-tree.js";
import { handleOf } from "../dom/handles.js";
import { tidy } from "../dom/name.js";
import { roleOf } from "../dom/role.js";
import { type DirtyState, watchRoot } from "../watch/changes.js";
import { delegatedSelectors } from "../watch/listeners.js";
import { clickability, isControl, type PressContext, standInFor } from "./clickable.js";
import {
  type ClipRegion,
  type Clips,
  clipsInside,
  isClippedAway,
  pageClips,
  regionFor,
  scrollerState,
  visibilityIn,
} from "./clip.js";
import type { Scan, TreeEntry } from "./entry.js";
import { factsOf } from "./facts.js";
import { framePlace, isLeaf, isWorthListing, listedName, speaksForContent } from "./listing.js";
import { rectOf, toBox } from "./view.js";

interface TreeContext extends PressContext {
  parent?: string;
  clips: Clips;
  layer?: Element;
  depth: number;
  /** Nothing in here is drawn; the text directly in here is not. */
  hidden: boolean;
  invisible: boolean;
  inert: boolean;
  /** The text in here has been said as a name or a value. */
  muted: boolean;
  /** An ancestor has changed in a way that may restyle all of this. */
  restyled: boolean;
}

export interface WalkOptions {
  all?: boolean;
  /** Parts of this that are unchanged and out of view are taken over without being read. */
  reuse?: { scan: Scan; dirty: DirtyState };
}

const UNDRAWN = /^(head|script|style|template|noscript|link|meta|title|defs|symbol|datalist|source|track|wbr)$/;
const DRAWN_KEPT = { inView: 3000, others: 250 };
const NOWHERE: Box = { x: 0, y: 0, width: 0, height: 0 };

class TreeReader {
  readonly scan: Scan = {
    entries: [],
    overlays: [],
    frames: [],
    drawn: [],
    concealed: [],
    subtrees: new Map(),
    skipped: new Set(),
  };
  private readonly focused = focusedElement();
  private readonly range = document.createRange();
  private run?: { text: string; parts: Text[]; context: TreeContext };

  constructor(private readonly options: WalkOptions) {}

  private add(
    dom: Node,
    facts: TreeEntry["facts"],
    box: Box,
    placed: Visibility,
    region: ClipRegion,
    context: TreeContext,
  ): TreeEntry {
    facts.parent = context.parent;
    const shown = placed === "visible" && region.shown ? intersect(region.shown, box) : undefined;
    const visibility = context.inert && placed !== "hidden" ? "blocked" : placed;
    const entry = { dom, facts, box, placed: visibility, visibility, shown, layer: context.layer };
    this.scan.entries.push(entry);
    return entry;
  }

  endRun(): void {
    if (!this.run) return;
    const { text, parts, context } = this.run;
    this.run = undefined;
    const name = shorten(tidy(text), LIMITS.text);
    let box: Box | undefined;
    for (const part of name ? parts : []) {
      this.range.selectNodeContents(part);
      const rect = toBox(this.range.getBoundingClientRect());
      if (rect.width > 0) box = box ? union(box, rect) : rect;
    }
    const placed = box && !context.hidden && !context.invisible ? visibilityIn(context.clips.flow, box) : "hidden";
    if (!name || !parts[0] || (placed === "hidden" && !this.options.all)) return;
    const facts = { handle: handleOf(parts[0]), role: "text", name };
    this.add(parts[0], facts, box ?? NOWHERE, placed, context.clips.flow, context).parts = parts;
  }

  private text(node: Text, context: TreeContext): void {
    if (context.muted || ((context.hidden || context.invisible) && !this.options.all)) return;
    if (/\S/.test(node.data)) {
      this.run ??= { text: "", parts: [], context };
      this.run.parts.push(node);
    }
    if (this.run) this.run.text += node.data;
  }

  /** Text flows on through inline elements only where they are a part of a sentence. */
  private children(element: Element, context: TreeContext): void {
    const folded = element instanceof HTMLDetailsElement && !element.open;
    const children = childrenOf(element);
    const prose = children.some((child) => isText(child) && /\S/.test(child.data));
    for (const child of children) {
      const inner = folded && (child as Element).localName !== "summary" ? { ...context, hidden: true } : context;
      if (isText(child)) this.text(child, inner);
      else if (isElement(child)) {
        if (!prose && children.length > 1) this.endRun();
        this.element(child, inner);
      }
    }
  }

  private takeOver(element: Element, context: TreeContext): boolean {
    const { reuse } = this.options;
    const old = reuse?.scan.subtrees.get(element);
    if (!reuse || !old || context.restyled || context.hidden || context.inert) return false;
    if (reuse.dirty.holding.has(element) || old.parent !== context.parent) return false;
    const box = rectOf(element);
    const sameSize = box.width === old.box.width && box.height === old.box.height;
    if (!sameSize || visibilityIn(context.clips.flow, box) !== "offscreen") return false;
    this.endRun();
    const { entries, subtrees } = this.scan;
    const [from, dx, dy] = [entries.length, box.x - old.box.x, box.y - old.box.y];
    for (const entry of reuse.scan.entries.slice(old.from, old.to)) {
      const same = dx === 0 && dy === 0 && entry.visibility === entry.placed;
      entries.push(same ? entry : { ...entry, box: shift(entry.box, dx, dy), visibility: entry.placed });
    }
    subtrees.set(element, { from, to: entries.length, box, parent: context.parent });
    return true;
  }

  private isPastLimits(context: TreeContext): boolean {
    const { entries, skipped } = this.scan;
    if (context.depth > LIMITS.depth) skipped.add(`elements nested more than ${LIMITS.depth} deep`);
    else if (entries.length >= LIMITS.nodes) skipped.add(`all after the first ${count(LIMITS.nodes, "element")}`);
    else return false;
    return true;
  }

  element(element: Element, context: TreeContext): void {
    const tag = element.localName;
    if (UNDRAWN.test(tag) || this.isPastLimits(context) || this.takeOver(element, context)) return;
    if (tag === "br") return void this.endRun();
    const style = getComputedStyle(element);
    const display = tag === "area" ? "inline" : style.display;
    if (display === "none") this.scan.concealed.push(element);
    if ((display === "none" || context.hidden) && !this.options.all && tag !== "input") return;
    const { position } = style;
    const box = rectOf(element);
    const region = regionFor(position, context.clips);
    const where = visibilityIn(region, box);
    const apartFromFlow = position === "absolute" || position === "fixed";
    // A see-through field lies over its own drawing. What is out of view may fade in on its way, but for a closed menu.
    const faded =
      style.opacity === "0" &&
      !/^(input|select)$/.test(tag) &&
      (where === "visible" || (apartFromFlow && style.pointerEvents === "none"));
    const hidden = context.hidden || display === "none" || faded || isClippedAway(style, position, box);
    const invisible = style.visibility !== "visible";
    const placed = hidden || invisible ? "hidden" : where;
    const { scan } = this;
    const overlays = scan.overlays.length;
    if (position !== "static" && position !== "relative" && where === "visible" && !invisible) {
      scan.overlays.push({ element, box, fixed: position === "fixed" });
    }
    if (apartFromFlow || (placed === "hidden" && !context.invisible)) scan.concealed.push(element);
    const room = placed === "visible" ? DRAWN_KEPT.inView : DRAWN_KEPT.others;
    if (placed !== "hidden" && scan.drawn.length < room) scan.drawn.push(element);

    const role = roleOf(element);
    const pointer = /^(pointer|grab|move|zoom-in)$/.test(style.cursor);
    const clickable = isControl(element, role) || clickability(element, box, pointer, context);
    const actionable = clickable === true;
    const scroll = hidden ? undefined : scrollerState(element, style);
    const inner: TreeContext = {
      ...context,
      clips: clipsInside(element, style, { box, position, region, scroll }, context.clips),
      layer: position === "fixed" ? element : context.layer,
      depth: context.depth + 1,
      hidden: hidden || (display === "block" && style.contentVisibility === "hidden"),
      invisible,
      inert: (context.inert && tag !== "dialog") || (element as HTMLElement).inert === true,
      restyled: context.restyled || this.options.reuse?.dirty.restyled.has(element) === true,
      pointer,
      inControl: context.inControl || actionable,
      delegating: clickable === "delegates" || (context.delegating && tag === "tbody"),
      selectors: withSelectors(context.selectors, element),
    };
    const listed = actionable || scroll !== undefined || isWorthListing(element, role, box, context.muted);
    const breaks = listed || (display !== "inline" && display !== "contents");
    if (breaks) this.endRun();
    const from = scan.entries.length;
    const standIn = tag === "input" && (placed === "hidden" || box.width <= 1) ? standInFor(element) : undefined;
    if (listed && (placed !== "hidden" || (standIn && !context.hidden) || this.options.all)) {
      const facts = factsOf(element, role, listedName(element, role, actionable), actionable);
      if (scroll) facts.scroll = scroll;
      if (element === this.focused) facts.focused = true;
      const own = { ...context, inert: inner.inert, layer: inner.layer };
      if (!standIn) this.add(element, facts, box, placed, region, own);
      else
        this.add(element, facts, rectOf(standIn), visibilityIn(own.clips.flow, rectOf(standIn)), own.clips.flow, own);
      if (role === "iframe" && placed !== "hidden") scan.frames.push(framePlace(element, region.shown));
      inner.parent = facts.handle;
      inner.muted = speaksForContent(element, facts) || (context.muted && !actionable);
    }
    if (element instanceof HTMLLabelElement && element.control && !element.control.ariaLabel) inner.muted = true;
    const shadow = shadowOf(element);
    if (shadow) watchRoot(shadow);
    if (!isLeaf(element) && (!inner.hidden || this.options.all)) this.children(element, inner);
    if (!breaks) return;
    this.endRun();
    const apart = placed === "offscreen" && scan.overlays.length === overlays && !context.inert;
    if (apart && scan.entries.length > from && !scan.frames.some((frame) => intersect(frame.box, box))) {
      scan.subtrees.set(element, { from, to: scan.entries.length, box, parent: context.parent });
    }
  }
}

function withSelectors(selectors: string, target: EventTarget): string {
  const more = delegatedSelectors(target);
  return more.length === 0 ? selectors : [selectors, ...more].filter(Boolean).join();
}

export function walk(options: WalkOptions): Scan {
  const pass = new TreeReader(options);
  if (!document.documentElement) return pass.scan;
  const flags = { hidden: false, invisible: false, inert: false, muted: false, restyled: false };
  const around = { pointer: false, inControl: false, delegating: false, selectors: withSelectors("", document) };
  pass.element(document.documentElement, { ...flags, ...around, clips: pageClips(), depth: 0 });
  pass.endRun();
  return pass.scan;
}
