// What the core bundle answers. Lengths are in the viewport of the document that answers.
import type { AppEvent } from "../../src/core/events.js";
import type { Box, Point } from "../../src/core/geometry.js";
import type { ScrollPosition, UiNode } from "../../src/core/observation.js";
import type { Guard } from "../../src/core/outcome.js";
import type { HoldReason, MessageRules } from "../../src/core/requests.js";

/** A run of nodes from the last reading, moved by some distance. */
export type KeptNodes = [from: number, count: number, dx: number, dy: number];

export interface ViewportState {
  /** The part of the document's viewport that shows. It is smaller only on a phone that has zoomed in. */
  box: Box;
  /** Picture pixels to a point. */
  scale: number;
  scroll: ScrollPosition;
}

/** Where a frame's own viewport lies, and how much its content is scaled. */
export interface FramePlace {
  handle: string;
  box: Box;
  zoom: number;
  /** The part of it that is not cut off. */
  shown?: Box;
}

export interface DocumentReading extends ViewportState {
  /** Names this state of this document. */
  version: string;
  url: string;
  title: string;
  dark?: boolean;
  /** Left out when nothing differs from the version that the caller has. */
  nodes?: (UiNode | KeptNodes)[];
  frames: FramePlace[];
  skipped: string[];
  /** It has too many elements to be drawn past its viewport. */
  huge?: boolean;
}

export interface PageText {
  /** Its text nodes, in order. Spans count in these, joined. */
  pieces: string[];
  /** What each field shows. */
  fields: string[];
}

/** Parts of a `PageText`: stretches of its text, in order, and fields by their place. */
export interface TextRanges {
  spans: [from: number, to: number][];
  fields: number[];
}

export type Refusal =
  | { status: "intercepted" | "not_delivered" | "stale"; detail: string; hint?: string }
  | { status: "rejected"; guard: Guard; detail: string; hint?: string };

export interface AimRequest {
  handle: string;
  /** Use this very point, and do not scroll. */
  point?: Point;
  /** The element is a field about to be focused, so a part of its own widget may lie over it. */
  forFocus?: boolean;
  /** Scroll it to the middle first: a frame cannot tell whether it shows in the page around it. */
  centred?: boolean;
}

export type AimResult = Refusal | { status: "clear"; point: Point; scrolled: boolean };

/** What an element does with the pointer on it. A `moving` one does not come to rest. */
export type ElementMotion = "still" | "moved" | "moving";

/** What kind of input is about to be sent. `none` is a change from outside, such as a new viewport. */
export type InputKind = "press" | "hover" | "keys" | "gesture" | "none";

export interface Expectation {
  kind: InputKind;
  /** The element that a press must land on, where this document holds it. */
  handle?: string;
  /** The input is meant for another document. */
  elsewhere?: boolean;
  /** That document is a frame inside this one, so a press that lands here has missed it. */
  above?: boolean;
  /** The action is judged by what it loads or reads back, so how the page looked before it is not noted. */
  unstyled?: boolean;
  messages?: MessageRules;
}

export interface IdleRequest {
  /** The longest wait. */
  ms: number;
  /** Something has come of the action outside this document. */
  effect: boolean;
  /** The patterns of the addresses that the app is `known` to long-poll, and of those that stay `unanswered`. */
  longPolls?: { known: string[]; unanswered: string[] };
}

export interface Activity {
  /** What the action started that is still going on. */
  waitingFor?: string;
  /** Something that a person could see has come of it. */
  effect: boolean;
  /** The app's code handled the input, so it may yet answer by a way that cannot be followed. */
  handled: boolean;
}

export interface ActionEffects {
  /** Nodes that changed for reasons of their own. A frame stands for all that is in it. */
  ambient: string[];
  ambientTitle?: boolean;
  repainted?: string;
  doubt?: string;
  /** What the browser itself told the user. */
  notice?: string;
  handoffs: string[];
  /** The WebSockets that were given a message since the last conclusion, heartbeats aside. */
  messages: { url: string; held?: HoldReason }[];
  /** Whether this document saw the input. */
  arrived?: boolean;
  /** What moved in front of the element at the last moment. The input was kept from it. */
  missed?: string;
  /** The element moved from under the pointer before the release, so it got no click. */
  clickLost?: boolean;
  /** Where to take the pointer, to see a change that hovering hides. */
  leaveTo?: Point;
}

/** How a control takes a value: typed, picked by script, toggled by a press, stepped by keys, from its own list, or by a search in it. */
export type FieldKind = "text" | "picked" | "toggle" | "slider" | "list" | "search";

export interface FieldState {
  status: "field";
  /** Of the control itself, where the element asked about was its label or its wrapper. */
  handle: string;
  kind: FieldKind;
  matches: boolean;
  /** Bullets for a password. */
  value: string;
  /** Where a slider stands. */
  position?: number;
  /** The handles of the boxes of a code, one for each character. */
  boxes?: string[];
  /** Its list of options shows. */
  isOpen?: boolean;
  /** It is the browser's own text field, and the app has no listener for keys on it or close around it. */
  isPlain?: boolean;
}

export interface ListedOption {
  handle: string;
  label: string;
}

/** The options that a scripted list draws now. */
export interface OptionList {
  options: ListedOption[];
  isOpen: boolean;
  scrolls: boolean;
  /** It keeps room for options that it draws only when they are scrolled to. */
  isVirtual: boolean;
  /** The handle of the field that has the focus and filters it. */
  searchField?: string;
}

/** How to scroll: with the wheel at `point`, or by script where no point would reach the right scroller. */
export interface ScrollPlan {
  status: "planned";
  /** Left out when nothing can move that way. */
  scroller?: string;
  point?: Point;
  from: Point;
  by: Point;
}

/** What the recorder bundle has noticed. */
export interface PageEvents {
  /** Of the document. */
  id: string;
  url: string;
  /** The document's own address, which differs from `url` on the browser's error page. */
  address: string;
  status?: number;
  state: "loading" | "interactive" | "complete";
  events: AppEvent[];
  /** The file field that has asked for its chooser. */
  chooser?: { handle: string; multiple: boolean };
  /** The browser has been asked for another page. */
  leaving: boolean;
}

export const STALE: Refusal = {
  status: "stale",
  detail: "the element has left the page",
  hint: "Take a new snapshot.",
};

/** The action does not suit what it was aimed at. */
export const unfit = (detail: string, hint?: string): Refusal => ({
  status: "rejected",
  guard: "unsupported",
  detail,
  hint,
});
