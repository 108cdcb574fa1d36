// What passes between the executor and its worker, the only process that loads the two native libraries.
import type { Box, Point } from "../../src/core/geometry.js";

/** An accessibility element as xa11y gives it. */
export interface RawElement {
  /** The worker knows the element by this until the next `tops` call. */
  id: number;
  /** xa11y's role, the same on every system. */
  role: string;
  /** The system's own role: `password text`, `AXPopUpButton`. */
  nativeRole: string;
  name: string;
  /** Bullets for a secure field. */
  value?: string;
  description?: string;
  identifier?: string;
  /** Missing where the element has no size, or a position that no screen has. */
  bounds?: Box;
  /** It has a size but no position, which is how GTK 3 reports what is scrolled out of view. */
  unplaced?: boolean;
  enabled: boolean;
  visible: boolean;
  focused?: boolean;
  selected?: boolean;
  editable?: boolean;
  secure?: boolean;
  modal?: boolean;
  required?: boolean;
  busy?: boolean;

  expanded?: boolean;
  checked?: "on" | "off" | "mixed";
  range?: { now: number; min: number; max: number };
  actions: string[];
  /** Where it lives on the accessibility bus, on Linux. */
  address?: { bus: string; path: string };
  children: RawElement[];
  deferred?: boolean;
}

export type ElementOp =
  | { op: "press" | "toggle" | "select" | "showMenu" | "focus" | "minimize" | "restore" | "close" }
  | { op: "setValue" | "typeText" | "performAction"; text: string }
  | { op: "setNumericValue"; number: number };

/** `pending`: the app is still inside the action, as it is while it shows a modal dialog. */
export type OpResult = { status: "done" | "pending" } | { status: "unsupported" | "gone" | "failed"; why: string };

export interface ToolReply {
  /** Set when the tool failed or refused. */
  error?: { code: string; message: string };
  data: unknown;
  /** In base64. */
  image?: string;
}

export interface WorkerCalls {
  /** Loads the libraries, and names the tools that cua-driver has on this system. */
  load(ask: object): string[];
  /** The apps that accessibility knows. */
  apps(ask: object): { pid: number; name: string }[];
  /** The pid of the app that is in front. */
  front(ask: object): number | null;
  /** An app's windows and free-standing menus, without their children. */
  tops(ask: { pid: number }): RawElement[];
  /**
   * The children of an element, and theirs, to `depth` levels. `all` goes into closed menus and hidden parts too.
   * With `deferRows`, tables and lists come without their children, marked `deferred`.
   */
  tree(ask: { id: number; all?: boolean; depth?: number; deferRows?: boolean }): {
    children: RawElement[];
    cut: boolean;
  };
  act(ask: { id: number } & ElementOp): OpResult;
  /** One of cua-driver's tools. */
  tool(ask: { name: string; args: object }): ToolReply;
  /** Uses the real pointer, at a point in xa11y's coordinates. */
  pointer(ask: Point & { click: boolean }): null;
}

export type CallArgs<K extends keyof WorkerCalls> = Parameters<WorkerCalls[K]>[0];
export type CallResult<K extends keyof WorkerCalls> = ReturnType<WorkerCalls[K]>;

export type WorkerRequest = { [K in keyof WorkerCalls]: { seq: number; call: K; ask: CallArgs<K> } }[keyof WorkerCalls];
/** With neither `answer` nor `fault` it is a heartbeat: the app is still answering. */
export interface WorkerReply {
  seq: number;
  answer?: unknown;
  fault?: { message: string };
}
