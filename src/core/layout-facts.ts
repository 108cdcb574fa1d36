import type { Box, Point, Size } from "./geometry.js";
import type { ScrollPosition } from "./observation.js";
import type { ElementRecord } from "./outcome.js";

export type Side = "top" | "right" | "bottom" | "left";

/** The `z` of an element in the browser's top layer, which is beyond what a style can set. */
export const TOP_LAYER = 2 ** 31;

/** One element or run of text as it is laid out. What is absent has its default. */
export interface LayoutPart {
  handle: string;
  /** The index of its parent in the layout, or -1. */
  parent: number;
  /** `#text` for a run of text, and `::before` or `::after` for a sheet that an element lays over its controls. */
  tag: string;
  box: Box;
  /** Its id and classes as in a selector, without those that are generated or that tell a passing state. */
  label?: string;
  /** All its classes, its id and its role: what its author calls it. */
  words?: string;
  /** The start of a run of text. */
  text?: string;
  /** The boxes of a run's lines, as tall as its font. */
  lines?: Box[];
  fontSize?: number;
  /** A `field` takes a value; a `control` takes a press. An `icon` is a glyph that stands for a picture. */
  is?: "control" | "field" | "media" | "icon";
  /** How it is placed among its siblings, where that is not one below the other. */
  flow?: "inline" | "inline-block" | "float" | "item";
  position?: "relative" | "absolute" | "fixed" | "sticky";
  /** Its author moved it from its place: by an offset, a transform, a negative margin or a shared grid cell. */
  shifted?: boolean;
  /** It is as wide as its `min-width`. Known only for what reaches past the right of the viewport. */
  rigid?: boolean;
  /** It is rotated, so its box is larger than what it draws. */
  turned?: boolean;
  /** It is the containing block of fixed and absolute descendants, as a transformed element is. */
  anchors?: boolean;
  /** Present when it is a stacking context. */
  z?: number;
  /** How opaque its background is, from 0 to 1. A picture counts as 1. */
  fill?: number;
  /** Its background fades out, so that what is behind shows through a part of it. */
  fades?: boolean;
  borders?: Side[];
  shadow?: boolean;
  /** It dims the viewport around an opening, as the spotlight of a tour does. */
  spotlight?: boolean;
  /** It cuts its content off at this box, on these axes. */
  clip?: { box: Box; x: boolean; y: boolean };
  /** How far a user can scroll it, with 0 at the left and the top. */
  scroll?: ScrollPosition;
  /** It shows that there is more: by an ellipsis at the end of a line, or by a clamp or fade at the end of the text. */
  truncates?: "line" | "block";
  /** It is not drawn, but may still be in the way of a press. */
  ghost?: boolean;
  /** Presses pass through it. */
  untouchable?: boolean;
  /** An animation is moving or fading it. */
  moving?: boolean;
  /** It cuts its content off, and takes typed text, so the caret scrolls it. */
  editable?: boolean;
  /** It cuts its content off, and its cursor or its handling of touches says that the content is dragged. */
  draggable?: boolean;
  disabled?: boolean;
  expanded?: boolean;
  /** It is a control that is named for going to the next or the previous of something. */
  arrow?: boolean;
}

/** What can be hidden apart from the rest of its node: every other line of a text, or the words in a field. */
export type Aspect = "odd-lines" | "even-lines" | "value";

export const withAspect = (handle: string, aspect: Aspect): string => `${handle}/${aspect}`;
export const splitAspect = (handle: string) => handle.split("/") as [handle: string, aspect?: Aspect];

/** The layout of one document. Boxes are in the space of the page's viewport. */
export interface DocumentLayout {
  /** The document's viewport, without scroll bars. */
  view: Box;
  scroll: ScrollPosition;
  /** In document order, so that a part's descendants follow it. */
  parts: LayoutPart[];
  /** The document has more parts than a layout may hold. */
  cut?: boolean;
}

/** `tucked` says that it is scrolled out of a scroller within the page, so that something else shows in its box. */
export type PartRecord = ElementRecord & { tucked?: boolean };

/** Where to scroll so that a part can be seen: to its `point`, or as far up or down as it goes. */
export type Vantage = { to: "point"; point: Point } | { to: "start" | "end" };

/** The queries behind the checks of geometry. `restoreParts` undoes `scrollToPart` and `hideParts`. */
export interface LayoutQueries {
  /** The page's layout, then those of its frames. */
  layouts: { ask: object; answer: DocumentLayout[] };
  /** Each width at which the page's style rules differ from those of one pixel less. */
  breakpoints: { ask: object; answer: number[] };
  /**
   * Lays the page out at another size, with its transitions finished. `back` says that this is the size that it had at
   * first, and scrolls it to where it was then.
   */
  resize: { ask: { size: Size; back?: boolean }; answer: null };
  /**
   * Scrolls what it takes for a capture to show the part, and answers how far that moved it.
   * `page` is for captures that end at the viewport.
   */
  scrollToPart: { ask: { handle: string; vantage: Vantage; page?: boolean }; answer: Point };
  /** Leaves these parts undrawn, and no others, without moving anything. */
  hideParts: { ask: { handles: string[] }; answer: null };
  /** The share of presses, spread over a control, that would land on `cover`. */
  intercepted: { ask: { control: string; cover: string }; answer: number };
  /** Null for a part that is gone. A run of text is named by the element around it, and keeps its own box. */
  describeParts: { ask: { handles: string[] }; answer: (PartRecord | null)[] };
  restoreParts: { ask: object; answer: null };
}
