import type { Diagnosis } from "../../../src/core/executor.js";
import type { Bridge } from "../bridge.js";
import type { DesktopWindow, KnownApp } from "../cua.js";
import type { RawElement } from "../protocol.js";

/** How an app ended. */
export interface AppExit {
  crashed: boolean;
  detail: string;
}

/** A command for us to run, or the pid of an app that the system has started. */
export type AppLaunch = { program: string; args: string[]; env?: Record<string, string> } | { pid: number };

/** What xa11y lacks on a system. Each returns false, having sent nothing, where it does not apply. */
export interface ElementExtras {
  press(element: RawElement): Promise<boolean>;
  /** What a double click does to a row. */
  activate(element: RawElement): Promise<boolean>;
  choose(combo: RawElement, index: number): Promise<boolean>;
  /** The index of a combo box's selected option. */
  chosen(combo: RawElement): Promise<number | undefined>;
  closeMenu(title: RawElement): Promise<boolean>;
  childCount(element: RawElement): Promise<number>;
  moveCaret(field: RawElement, offset: number): Promise<boolean>;
}

/** A menu bar that belongs to the screen, and is in no window. */
export interface ScreenMenus {
  /** The paths of its items, as far as they can be read while it is closed. */
  commands(bridge: Bridge, window: DesktopWindow): Promise<string[][]>;
  /** The chord that runs a command without the app coming to the front. */
  shortcut(path: readonly string[]): string | undefined;
}

/** All that differs between macOS, Linux and Windows. */
export interface DesktopSystem {
  readonly name: string;
  /** Why there is no desktop to drive. Known without loading anything. */
  absent?(): string | undefined;
  /** Checks permissions and services. It never prompts. */
  doctor(bridge: Bridge): Promise<Diagnosis[]>;
  /** The names that its calculator may go by. */
  readonly calculators: readonly string[];

  windows(bridge: Bridge): Promise<DesktopWindow[]>;
  /** The floating and modal panels that `windows` leaves out. It is slow, so it is asked only when one has opened. */
  panels?(): Promise<DesktopWindow[]>;
  /** Some apps' windows are in no list, and are known through accessibility alone. */
  readonly hidesWindows?: boolean;
  /** Screen units per point. */
  unitsPerPoint(bridge: Bridge): Promise<number>;
  /** Elements and windows are both measured in points, whatever the toolkit. */
  readonly usesPoints?: boolean;
  /** The window with the keyboard's focus. */
  focusedWindow(bridge: Bridge): Promise<number | undefined>;
  /** Focusing an element may bring its window to the front. */
  readonly focusRaises: boolean;
  /** A background click lands on the very point that it is given. */
  readonly clicksPoints: boolean;
  /** cua-driver's names for the keys where they differ from the DOM's in more than case. */
  readonly keyNames: Readonly<Record<string, string>>;
  readonly screenMenus?: ScreenMenus;
  /** The keys that spell a secret, where the text would otherwise not go as key events. */
  chordsFor?(text: string): Promise<string[] | undefined>;
  /** The chord that selects all of a field. */
  readonly selectAll: string;
  readonly extras?: ElementExtras;
  /** Called for each snapshot with the app's modal dialogs. */
  noticeDialogs?(ids: readonly number[]): void;
  /** Asks an app that offers no tree to build one. */
  wake?(bridge: Bridge, window: DesktopWindow): Promise<unknown>;
  close?(): void;

  /** Undefined where nothing is called `name`. `known` is the installed app of that name. */
  launch(bridge: Bridge, name: string, known?: KnownApp): Promise<AppLaunch | undefined>;
  /** Other names of a running app, such as that of its program. */
  namesOf?(pid: number): string[];
  processState(pid: number): Promise<"running" | "stopped" | "gone">;
  /** The file that a running app's errors go to. */
  logFile?(pid: number): string | undefined;
  /** What the system recorded of an app's crash. */
  crashReport?(pid: number, since: number): Promise<string | undefined>;
}
