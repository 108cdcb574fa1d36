import type { Box, Size } from "../../src/core/geometry.js";
import type { Orientation } from "../shared/touch/commands.js";
import type { Hands, PlacedIssue, Reading } from "../shared/touch/device.js";
import type { Turn } from "./display.js";

/** One look through a driver. */
export interface Look extends Pick<Reading, "tree" | "source" | "problem" | "focus" | "dialog" | "dialogButtons"> {
  /** Where the app is. `front` includes beneath a system alert. */
  place: "front" | "behind" | "gone";
  /** What is in front instead. */
  other?: string;
  /** The frame of whatever is in front, if it has a size. */
  frame?: Box;
  pid?: number;
}

/** What WebDriverAgent and idb each do for the screen. */
export interface ScreenDriver {
  readonly name: string;
  readonly hands: Hands;
  /** The bundle id of the app in front. Undefined for the home screen, or where it cannot be told. */
  frontApp(): Promise<string | undefined>;
  /** Makes this app, which has just been launched, the one that `look` is about. */
  attach(bundle: string): Promise<void>;
  look(bundle: string | undefined): Promise<Look>;
  /** As the tool gives it, which may be on its side. */
  screenshot(): Promise<Buffer>;
  /** How the hardware is turned under the screen of the last look. */
  turn(): Promise<Turn>;
  /** Tells it the size of the screen in points, and in pixels. */
  fit?(screen: Size, pixels: Size): void;
  /** The status bar's height, where it can tell. */
  statusBar?(): Promise<number | undefined>;
  rotate(orientation: Orientation): Promise<void>;
  button(name: string): Promise<void>;
  audit?(): Promise<PlacedIssue[]>;
  close(): Promise<void>;
}
