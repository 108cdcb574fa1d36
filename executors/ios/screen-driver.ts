import type { Box, Size } from "../../src/core/geometry.js";
import type { Orientation } from "../shared/touch/commands.js";
import type { DeviceAuditIssue, DeviceState, TouchInput } from "../shared/touch/device.js";
import type { Undo } from "../shared/touch/saved-settings.js";
import type { Rotation } from "./display.js";

/** What a driver reports of the screen at one moment. */
export interface IosScreenState
  extends Pick<DeviceState, "tree" | "source" | "problem" | "focus" | "dialog" | "dialogButtons"> {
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
  readonly input: TouchInput;
  /** The bundle id of the app in front. Undefined for the home screen, or where it cannot be told. */
  frontApp(): Promise<string | undefined>;
  /** Makes this app, which has just been launched, the one that `readScreen` is about. */
  attach(bundle: string): Promise<void>;
  readScreen(bundle: string | undefined): Promise<IosScreenState>;
  /** As the tool gives it, which may be on its side. */
  screenshot(): Promise<Buffer>;
  /** The hardware's rotation, for the screen that was last read. */
  turn(): Promise<Rotation>;
  /** Tells it the size of the screen in points, and in pixels. */
  fit?(screen: Size, pixels: Size): void;
  /** The status bar's height, where it can tell. */
  statusBar?(): Promise<number | undefined>;
  rotate(orientation: Orientation): Promise<void>;
  /** How to turn the device back to the way that it is now, for the screen that was last read. */
  saveRotation(): Promise<Undo>;
  button(name: string): Promise<void>;
  audit?(): Promise<DeviceAuditIssue[]>;
  close(): Promise<void>;
}
