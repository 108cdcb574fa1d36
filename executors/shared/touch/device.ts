// The port between the touch executor, which all phones and tablets share, and one platform's tools.
import type { ExactOf } from "../../../src/core/action.js";
import type { Delivery, TargetInfo } from "../../../src/core/executor.js";
import type { Box, Insets, Point, Size } from "../../../src/core/geometry.js";
import type { NativeDialog, Presence, UiNode } from "../../../src/core/observation.js";
import type { AuditIssue } from "../../../src/core/paint-facts.js";
import type { QueryHandlers } from "../../../src/core/queries.js";
import type { ModifierKey } from "../keys.js";
import type { NativeElement, NativeTree } from "../native/element.js";

/** Whether the app under test is running in front, and if not, why. */
export interface AppStatus {
  presence: Presence;
  presenceDetail?: string;
}

/** What a device's tools report at one moment. */
export interface DeviceState extends AppStatus {
  /** For a screen that has no title. */
  appName: string;
  viewport: Size;
  scale: number;
  insets: Insets;
  /** The app's tree. Absent where something else is in front, or where there was none to be had. */
  tree?: NativeTree;
  /** The tree as the tool gave it. */
  source: string;
  /** Why there is no tree. */
  problem?: string;
  /** The box of the focused field, if the tree does not mark it. */
  focus?: Box;
  /** A system alert over the app. */
  dialog?: NativeDialog;
  /** Its buttons, where their places are known. */
  dialogButtons?: NativeElement[];
}

export interface Tap {
  point: Point;
  count?: number;
  holdMs?: number;
}

export interface FingerStroke {
  from: Point;
  via?: Point[];
  to: Point;
  ms: number;
  /** How long the finger stays down before it moves. */
  holdMs?: number;
  /** The finger lifts while it is still moving. */
  fling?: boolean;
}

/** A key in the DOM's names, with the modifiers that are held for it. */
export interface KeyChord {
  key: string;
  modifiers: ModifierKey[];
}

/** Input, in points of the upright screen. What cannot be done throws an `Undelivered`. */
export interface TouchInput {
  /** The tool's name, if it reports success whether or not the input arrives. */
  readonly unverifiedTool?: string;
  /** False where the tree never marks the focused field. */
  readonly reportsFocus: boolean;
  tap(tap: Tap): Promise<void>;
  stroke(stroke: FingerStroke): Promise<void>;
  key(chord: KeyChord): Promise<void>;
  /** Throws if the text cannot be typed, before anything is sent. The function that it returns types it at the caret. */
  prepareText(text: string, secret: boolean): Promise<() => Promise<void>>;
  /** Empties the focused field, which holds at most this many characters. */
  erase(length: number): Promise<void>;
  /** Sets a picker wheel or the like, where the tool can. */
  adjust?(node: UiNode, value: string): Promise<void>;
  /** Presses a button of a system alert that has no `dialogButtons`. */
  answer?(answer: "accept" | "dismiss", button?: string): Promise<void>;
}

type DeviceVerb =
  | "app"
  | "appearance"
  | "back"
  | "button"
  | "location"
  | "open"
  | "orientation"
  | "permission"
  | "push"
  | "restart"
  | "state"
  | "textsize";

/** Verbs that concern the device or the app as a whole. One that returns nothing was delivered. */
export type DeviceCommands = { [V in DeviceVerb]?: (action: ExactOf<V>) => Promise<Delivery | undefined> };

/** An issue of the platform's own audit, with where its element is. */
export type DeviceAuditIssue = Omit<AuditIssue, "element"> & { box?: Box };

export interface TouchDevice {
  readonly info: TargetInfo;
  readonly input: TouchInput;
  /** Without `back`, going back is a swipe from the left edge. */
  readonly commands: DeviceCommands;
  readonly queries: Pick<QueryHandlers, "events" | "state">;
  read(): Promise<DeviceState>;
  /** A PNG of the whole screen, upright. */
  screenshot(): Promise<Buffer>;
  audit?(): Promise<DeviceAuditIssue[]>;
  close(): Promise<void>;
}
