// What differs between Appium's drivers. A driver that is not known here is sent W3C commands alone.
import type { ExactOf } from "../../../src/core/action.js";
import type { Box, Insets, Point, Size } from "../../../src/core/geometry.js";
import type { NativeTree } from "../../shared/native/element.js";
import type { DeviceCommands, TouchInput } from "../../shared/touch/device.js";
import { DriverCommands } from "../../shared/w3c/commands.js";
import { EXECUTE, failureOf, scriptCall } from "../command.js";
import type { WebDriverSession } from "../session.js";

/** A device in a cloud may take this long over one gesture. */
const INPUT_MS = 120_000;

/** Adds Appium's own commands, which are called by name, such as `mobile: pressKey`. */
export class AppiumCommands extends DriverCommands {
  constructor(readonly session: WebDriverSession) {
    super(session.client, (error) => failureOf(error).detail, INPUT_MS);
  }

  run = (script: string, args?: object) => this.post(EXECUTE, scriptCall(script, args));
  query = <T>(script: string, args?: object) => this.ask<T>(EXECUTE, scriptCall(script, args));
}

export interface AppiumMouse {
  click(point: Point, options: Pick<ExactOf<"press">, "button" | "count" | "holdMs" | "modifiers">): Promise<unknown>;
  hover(point: Point): Promise<unknown>;
  scroll(point: Point, by: Point): Promise<unknown>;
}

export interface AppiumDialect {
  /** Given on a desktop. */
  mouse?: AppiumMouse;
  /** In place of the W3C actions. */
  input?: Partial<TouchInput>;
  commands?: DeviceCommands;
  /** Pixels per point, where the driver counts in pixels. */
  density?(): Promise<number | undefined>;
  insets?(viewport: Size, scale: number): Promise<Insets | undefined>;
  app?: {
    /** The app that the capabilities name, or else the one in front. */
    id(): Promise<string | undefined>;
    /** `mobile` or `macos`, and the name of the argument that takes the id. */
    prefix: string;
    key: string;
  };
  /** What a field holds, by its `RuntimeId`, where the tree leaves that out. */
  textOf?(runtimeId: string): Promise<string | undefined>;
  /** Where the on-screen keyboard is, if the tree leaves it out. */
  keyboard?(tree: NativeTree, viewport: Size): Promise<Box | undefined>;
  alertButtons?(): Promise<string[] | undefined>;
  /** Its tree does not mark the focused field. */
  asksFocus?: boolean;
  /** It has alerts of the system, and can be turned. */
  isMobile?: boolean;
}
