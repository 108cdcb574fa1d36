import type { Box, Insets, Point, Size } from "./geometry.js";

/**
 * Where a node stands for someone looking at the screen.
 * - `visible`: at least part of it shows.
 * - `offscreen`: scrolling would show it.
 * - `covered`: it is in view, and something else is on top.
 * - `blocked`: a modal, a sheet or `inert` has put it out of use.
 * - `hidden`: it is not drawn. Only listed when all nodes are asked for.
 */
export type Visibility = "visible" | "offscreen" | "covered" | "blocked" | "hidden";

export interface ScrollPosition extends Point {
  maxX: number;
  maxY: number;
}

export interface UiNode {
  /** The executor's name for this element. It never comes to mean another element. Users see refs instead. */
  handle: string;
  /** The handle of the nearest listed ancestor. */
  parent?: string;
  /** An ARIA role on every platform, or `text`, `img`, `canvas`, `iframe`, `window`, `generic`. */
  role: string;
  /** The accessible name; for `text`, the text. Empty when there is none. */
  name: string;
  /** The text drawn on a control, where that is not its name. */
  text?: string;
  /** What a field or slider holds. A secure field gives one bullet a character. */
  value?: string;
  box: Box;
  visibility: Visibility;
  /** The handle of what is on top of a `covered` node, where that is listed. */
  coveredBy?: string;
  /** It takes a press or a value, by its role or by a listener. Disabled controls are actionable too. */
  actionable?: boolean;
  /** It invites more than a press, by its cursor, its attributes or a listener. */
  gesture?: "drag" | "double press";
  /** It takes typed text. */
  editable?: boolean;
  multiline?: boolean;
  secure?: boolean;
  disabled?: boolean;
  readonly?: boolean;
  required?: boolean;
  invalid?: boolean;
  focused?: boolean;
  checked?: boolean | "mixed";
  pressed?: boolean;
  selected?: boolean;
  expanded?: boolean;
  /** It stands for the present page or step (`aria-current`, or an "active" item of a menu). */
  current?: boolean;
  busy?: boolean;
  modal?: boolean;
  hasPopup?: boolean;
  level?: number;
  /** The DOM id, accessibility identifier or resource id. */
  id?: string;
  testId?: string;
  /** A tooltip, role description or icon name: what to go by when there is no name. */
  description?: string;
  /** Tells apart the inline SVG icons of controls that have no name. It is not for people to read. */
  drawing?: string;
  placeholder?: string;
  /** The tag name or native class. */
  tag?: string;
  /** Where a link leads, absolute. */
  href?: string;
  /** The `type` of an input: email, date, range, file and so on. */
  inputType?: string;
  /** What a field accepts. */
  rules?: {
    min?: string;
    max?: string;
    step?: string;
    minLength?: number;
    maxLength?: number;
    pattern?: string;
    autocomplete?: string;
    fieldName?: string;
    /** The types that a file field takes. */
    accept?: string;
  };
  /** The labels of a native select. */
  options?: string[];
  /** The same for all controls of one form. */
  form?: string;
  /** Pressing it submits its form. */
  submits?: boolean;
  /** Present on a node that scrolls its content. */
  scroll?: ScrollPosition;
  /** It may scroll, on a platform that does not say how far, nor always list what is out of sight. */
  scrollable?: boolean;
}

export interface NativeDialog {
  /** `system` is an alert of the operating system, over the app. */
  type: "alert" | "confirm" | "prompt" | "beforeunload" | "system";
  message: string;
  buttons?: string[];
}

export interface WindowInfo {
  id: string;
  title: string;
  url?: string;
  active: boolean;
}

/** `background` means that another app has taken the screen. A covered desktop window is still `running`. */
export type Presence = "running" | "background" | "frozen" | "crashed" | "exited";

export interface Observation {
  presence: Presence;
  /** Why it is not running: the crash reason and last log lines, or the app now in front. */
  presenceDetail?: string;
  url?: string;
  title: string;
  viewport: Size;
  /** Picture pixels to a point. */
  scale: number;
  /** Where the window's top left is on the screen, where there is a screen. */
  windowOrigin?: Point;
  /** The page is drawn in a dark theme. */
  dark?: boolean;
  /** How far the page itself is scrolled. */
  scroll?: ScrollPosition;
  /** Margins that belong to the system. Touches there are refused. */
  insets?: Insets;
  keyboard?: Box;
  /** In reading order, parents first. Wrappers that say nothing are left out. */
  nodes: UiNode[];
  dialog?: NativeDialog;
  /** A file chooser is waiting for `upload`. */
  chooser?: boolean;
  /** Tabs or windows, when there is more than one. */
  windows?: WindowInfo[];
  /** The tree stayed unusable after retries, so only pixels can be trusted. */
  degenerate?: boolean;
  /** The next page is on its way, so the nodes are not its own. */
  loading?: boolean;
  /** What could not be read, or was cut at a limit. */
  skipped?: string[];
}

export interface Capture {
  png: Buffer;
  /** The part of the app that the picture shows, upright. Its `y` is negative for a whole page that is scrolled. */
  box: Box;
  /** Picture pixels to a point. */
  scale: number;
  /** Set when the picture is known not to show the app (black, blank, partly covered). Nothing may be judged by it. */
  unusable?: string;
}
