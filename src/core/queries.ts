import type { TimedEvent } from "./events.js";
import type { Box, Point } from "./geometry.js";
import type { LayoutQueries } from "./layout-facts.js";
import type { UiNode } from "./observation.js";
import type { PaintQueries } from "./paint-facts.js";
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

/** Questions that change nothing in the app. An executor lists those it answers in its capabilities. */
export interface Queries extends LayoutQueries, PaintQueries {
  /** Elements by selector, even ones that the tree leaves out. */
  select: { ask: { by: "css" | "xpath"; selector: string }; answer: UiNode[] };
  /** What a press at this point would reach: the element on top, then its listed ancestors. */
  hit: { ask: Point; answer: UiNode[] };
  /** A CSS selector for each handle, free of generated ids; empty for one that is gone. */
  selectors: { ask: { handles: string[] }; answer: string[] };
  /** Where the spans that `find` picks from the pieces of a text are drawn, so that pictures can mask them. */
  textBoxes: { ask: { find(pieces: readonly string[]): Span[] }; answer: Box[] };
  /** Loads the images in this area that wait to be scrolled to, where that moves nothing. Counts those still missing. */
  loadImages: { ask: Box; answer: number };
  /** What password fields hold now, so that it can be kept out of every output. */
  secureValues: { ask: object; answer: string[] };
  /** Every command of the app's menu bar, closed menus included, as a path for the `menu` verb. */
  menus: { ask: object; answer: { path: string[]; disabled: boolean }[] };
  /** The app's own markup or native tree. */
  source: { ask: object; answer: string };
  /** Events and log lines from position `from` on, and the position to ask for next time. */
  events: { ask: { from: number }; answer: { events: TimedEvent[]; next: number } };
  inspect: { ask: { handle: string }; answer: Inspection };
  state: { ask: { area: "cookie" | "local" | "session" | "app"; key?: string }; answer: Record<string, unknown> };
}

export type QueryKind = keyof Queries;
export type Ask<K extends QueryKind> = Queries[K]["ask"];
export type Answer<K extends QueryKind> = Queries[K]["answer"];

/** The queries that an executor answers, by kind. */
export type QueryHandlers = { [K in QueryKind]?: (ask: Ask<K>) => Promise<Answer<K>> };
