// Lists the nodes of the tree: the visitor of the walk that observations come from.

import { type Box, intersect, shift, union } from "../../../../src/core/geometry.js";
import type { Visibility } from "../../../../src/core/observation.js";
import { count, shorten } from "../../../../src/core/text.js";
import { LIMITS } from "../../protocol.js";
import { rectOf, textLines } from "../dom/boxes.js";
import { type ClipRegion, isClippedAway, pageClips, visibilityIn } from "../dom/clip.js";
import { focusedElement, isWords, shadowOf } from "../dom/flat-tree.js";
import { handleOf } from "../dom/handles.js";
import { delegatedSelectors } from "../dom/listeners.js";
import { tidy } from "../dom/name.js";
import { roleOf } from "../dom/role.js";
import { scrollerState } from "../dom/scroll.js";
import type { Visitor } from "../dom/walk.js";
import { StyledElement, walk } from "../dom/walk.js";
import { type DirtyState, watchRoot } from "../watch/changes.js";
import { clickability, gestureOf, isControl, type PressContext, standInFor } from "./clickable.js";
import type { Scan, TreeEntry } from "./entry.js";
import { factsOf } from "./facts.js";
import { framePlace, isWorthListing, listedName, speaksForContent } from "./listing.js";

interface TreeContext extends PressContext {
  parent?: string;
  layer?: Element;
  /** Nothing in here is drawn; the text directly in here is not. */
  hidden: boolean;
  invisible: boolean;
  inert: boolean;
  /** The text in here has been said as a name or a value. */
  muted: boolean;
  /** An ancestor has changed in a way that may restyle all of this. */
  restyled: boolean;
  /** Text does not flow on from one child element to the next, as they are no part of a sentence. */
  separates: boolean;
}

export interface ScanOptions {
  all?: boolean;
  /** Parts of this that are unchanged and out of view are taken over without being read. */
  reuse?: { scan: Scan; dirty: DirtyState };
}

const DRAWN_KEPT = { inView: 3000, others: 250 };
const NOWHERE: Box = { x: 0, y: 0, width: 0, height: 0 };

/** Whether its own style keeps an element and all in it from being seen. */
function isUnseen(at: StyledElement, where: Visibility): boolean {
  const { element, style, display, box } = at;
  if (display === "none" || (at.isOutOfFlow && isClippedAway(style))) return true;
  if (box.width <= 1 && box.height <= 1 && display !== "contents" && style.overflow !== "visible") return true;
  // A see-through field lies over its own drawing. What is out of view may fade in on its way, but for a closed menu.
  if (style.opacity !== "0" || /^(input|select)$/.test(element.localName)) return false;
  return where === "visible" || (at.isOutOfFlow && style.pointerEvents === "none");
}

class TreeVisitor implements Visitor<TreeContext> {
  readonly includesHidden = true;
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
  private run?: { text: string; parts: Text[]; region: ClipRegion; context: TreeContext };

  constructor(private readonly options: ScanOptions) {}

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
    const { text, parts, region, context } = this.run;
    this.run = undefined;
    const name = shorten(tidy(text), LIMITS.text);
    const lines = name ? parts.flatMap((part) => textLines(part)) : [];
    const box = lines.length > 0 ? lines.reduce(union) : undefined;
    const placed = box && !context.hidden && !context.invisible ? visibilityIn(region, box) : "hidden";
    if (!name || !parts[0] || (placed === "hidden" && !this.options.all)) return;
    const facts = { handle: handleOf(parts[0]), role: "text", name };
    this.add(parts[0], facts, box ?? NOWHERE, placed, region, context).parts = parts;
  }

  isFull(): boolean {
    return this.scan.entries.length >= LIMITS.nodes;
  }

  text(node: Text, parent: StyledElement, outer: TreeContext): void {
    const context = parent.collapses(node) ? { ...outer, hidden: true } : outer;
    if (context.muted || ((context.hidden || context.invisible) && !this.options.all)) return;
    if (isWords(node)) {
      this.run ??= { text: "", parts: [], region: parent.clips.flow, context };
      this.run.parts.push(node);
    }
    if (this.run) this.run.text += node.data;
  }

  /** Copies the entries of an element that is unchanged and out of view from the last scan. */
  private reuseSubtree(at: StyledElement, context: TreeContext): boolean {
    const { element } = at;
    const { reuse } = this.options;
    const old = reuse?.scan.subtrees.get(element);
    if (!reuse || !old || context.restyled || context.hidden || context.inert) return false;
    if (reuse.dirty.holding.has(element) || old.parent !== context.parent) return false;
    const { box } = at;
    const sameSize = box.width === old.box.width && box.height === old.box.height;
    if (!sameSize || visibilityIn(at.outerClips.flow, box) !== "offscreen") return false;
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

  element(at: StyledElement, outer: TreeContext, descend: (inner: TreeContext) => void): void {
    const { element, style } = at;
    const tag = element.localName;
    const context = at.parent?.collapses(element) ? { ...outer, hidden: true } : outer;
    if (context.separates || tag === "br") this.endRun();
    if (tag === "br" || this.reuseSubtree(at, context)) return;
    const { display } = at;
    if (display === "none") this.scan.concealed.push(element);
    if ((display === "none" || context.hidden) && !this.options.all && tag !== "input") return;
    const { position, box, region } = at;
    const where = visibilityIn(region, box);
    const hidden = context.hidden || isUnseen(at, where);
    const invisible = style.visibility !== "visible";
    const placed = hidden || invisible ? "hidden" : where;
    const { scan } = this;
    const overlays = scan.overlays.length;
    if (position !== "static" && position !== "relative" && where === "visible" && !invisible) {
      scan.overlays.push({ element, box, fixed: position === "fixed" });
    }
    if (at.isOutOfFlow || (placed === "hidden" && !context.invisible)) scan.concealed.push(element);
    const room = placed === "visible" ? DRAWN_KEPT.inView : DRAWN_KEPT.others;
    if (placed !== "hidden" && scan.drawn.length < room) scan.drawn.push(element);

    const role = roleOf(element);
    const pointer = /^(pointer|grab|move|zoom-in)$/.test(style.cursor);
    const clickable = isControl(element, role) || clickability(element, box, pointer, context);
    const actionable = clickable === true;
    const scroll = hidden ? undefined : scrollerState(element, style);
    const inner: TreeContext = {
      ...context,
      layer: position === "fixed" ? element : context.layer,
      separates: at.children.length > 1 && !at.children.some(isWords),
      hidden: hidden || at.skipsContent,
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
    const standIn =
      /^(input|button)$/.test(tag) && (placed === "hidden" || box.width <= 1) ? standInFor(element) : undefined;
    if (listed && (placed !== "hidden" || (standIn && !context.hidden) || this.options.all)) {
      const facts = factsOf(element, role, listedName(element, role, actionable), actionable);
      if (scroll) facts.scroll = scroll;
      if (actionable && !facts.editable) facts.gesture = gestureOf(element, style.cursor);
      if (element === this.focused) facts.focused = true;
      const own = { ...context, inert: inner.inert, layer: inner.layer };
      if (!standIn) this.add(element, facts, box, placed, region, own);
      else
        this.add(
          element,
          facts,
          rectOf(standIn),
          visibilityIn(at.outerClips.flow, rectOf(standIn)),
          at.outerClips.flow,
          own,
        );
      if (role === "iframe" && placed !== "hidden") scan.frames.push(framePlace(element, region.shown));
      inner.parent = facts.handle;
      inner.muted = speaksForContent(element, facts) || (context.muted && !actionable);
    }
    if (element instanceof HTMLLabelElement && element.control && !element.control.ariaLabel) inner.muted = true;
    const shadow = shadowOf(element);
    if (shadow) watchRoot(shadow);
    if (!inner.hidden || this.options.all) descend(inner);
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

export function scanDocument(options: ScanOptions): Scan {
  const reader = new TreeVisitor(options);
  const { scan } = reader;
  if (!document.documentElement) return scan;
  const flags = { hidden: false, invisible: false, inert: false, muted: false, restyled: false, separates: false };
  const presses = { pointer: false, inControl: false, delegating: false, selectors: withSelectors("", document) };
  const limits = walk(new StyledElement(document.documentElement, pageClips()), { ...flags, ...presses }, reader);
  reader.endRun();
  if (limits.has("depth")) scan.skipped.add(`elements nested more than ${LIMITS.depth} deep`);
  if (limits.has("size")) scan.skipped.add(`all after the first ${count(LIMITS.nodes, "element")}`);
  return scan;
}
