import type { TimedEvent } from "./events.js";
import type { Box, Point } from "./geometry.js";
import type { LayoutQueries } from "./layout-facts.js";
import type { UiNode } from "./observation.js";
import type { PaintQueries } from "./paint-facts.js";
import type { SourceQueries } from "./source-facts.js";
import type { Span } from "./spellings.js";

export interface StyleRule {
  /** The selectors that match. `list` has all of them, where the rule has more. */
  selector: string;
  list?: string;
  /** `file:line`, where known. */
  source?: string;
  media?: string;
  declarations: Record<string, string>;
}

export interface Inspection {
  selector: string;
  box: Box;
  parent?: { selector: string; box: Box };
  computed: Record<string, string>;
  /** The rules that apply, strongest first. */
  rules: StyleRule[];
}

/** Questions about a page's elements, which only an executor that reaches a DOM can answer. */
interface DomQueries {
  /** Elements by selector, even ones that the tree leaves out. */
  select: { ask: { by: "css" | "xpath"; selector: string }; answer: UiNode[] };
  /** A CSS selector for each handle, free of generated ids; empty for one that is gone. */
  selectors: { ask: { handles: string[] }; answer: string[] };
  /** Those of `among` that are in this element or, with `card`, in the row or card that it is a part of. */
  inside: { ask: { handle: string; card: boolean; among: string[] }; answer: string[] };
  /** Where the spans that `find` picks from the pieces of a text are drawn, so that pictures can mask them. */
  textBoxes: { ask: { find(pieces: readonly string[]): Span[] }; answer: Box[] };
  /** Loads the images in this area that wait to be scrolled to, where that moves nothing. Counts those still missing. */
  loadImages: { ask: Box; answer: number };
  /** What password fields hold now, so that it can be kept out of every output. */
  secureValues: { ask: object; answer: string[] };
  inspect: { ask: { handle: string }; answer: Inspection };
}

/** Each of these rests on a tool or a protocol of its own, so a target may have any of them. */
interface PlatformQueries extends SourceQueries, Pick<LayoutQueries, "resize">, Pick<PaintQueries, "audit"> {
  /** What a press at this point would reach: the element on top, then its listed ancestors. */
  hit: { ask: Point; answer: UiNode[] };
  /** Every command of the app's menu bar, closed menus included, as a path for the `menu` verb. */
  menus: { ask: object; answer: { path: string[]; disabled: boolean }[] };
  /** The app's own markup or native tree. */
  source: { ask: object; answer: string };
  /** Events and log lines from position `from` on, and the position to ask for next time. */
  events: { ask: { from: number }; answer: { events: TimedEvent[]; next: number } };
  state: { ask: { area: "cookie" | "local" | "session" | "app"; key?: string }; answer: Record<string, unknown> };
}

/** Questions that change nothing in the app. */
export interface Queries extends DomQueries, LayoutQueries, PaintQueries, PlatformQueries {}

export type QueryKind = keyof Queries;
export type Ask<K extends QueryKind> = Queries[K]["ask"];
export type Answer<K extends QueryKind> = Queries[K]["answer"];

export type HandlersOf<Kinds extends QueryKind> = { [K in Kinds]: (ask: Ask<K>) => Promise<Answer<K>> };

/** A capability is a group of queries that an executor answers all of, or none of. */
export type DomCapability = HandlersOf<keyof DomQueries>;
export type LayoutCapability = HandlersOf<Exclude<keyof LayoutQueries, keyof PlatformQueries>>;
export type PaintCapability = HandlersOf<Exclude<keyof PaintQueries, keyof PlatformQueries>>;

type AllOrNone<Capability> = Capability | { [K in keyof Capability]?: undefined };

/** The queries that an executor answers, by kind. A test for one query of a capability is a test for all of them. */
export type QueryHandlers = AllOrNone<DomCapability> &
  AllOrNone<LayoutCapability> &
  AllOrNone<PaintCapability> &
  Partial<HandlersOf<keyof PlatformQueries>>;
