// Follows who set each piece of the page's work going: the action under way, or the app by itself.
import type { InputKind } from "../../messages.js";
import { listen, native } from "./patch.js";

/** A timer this far down a chain is taken for a loop. */
export const LOOP_DEPTH = 3;

/** A timer that repeats, or a chain of timers that set one another. */
export interface TimerLoop {
  period: number;
  ticks: number;
}

export interface Cause {
  /** The action that it goes back to. */
  scope?: ActionScope;
  /** How many timers lie between that and now. */
  depth: number;
  loop?: TimerLoop;
  /** It answers the pointer's or the focus's arrival, and not the input itself. */
  styling?: boolean;
  /** The task began by a way that is not followed, so the action is only assumed. */
  assumed?: boolean;
}

export interface Work {
  kind: "timer" | "request" | "stream" | "reply";
  label: string;
  /** When it began, and a timer's delay, in ms. */
  since: number;
  delay: number;
  repeats?: boolean;
  /** The address of a GET request. */
  reads?: string;
}

/** One action, or the loading of the document, with the work that it has started. */
export interface ActionScope {
  kind: InputKind | "load";
  startedAt: number;
  pending: Set<Work>;
  /** How long the animations that were run to their end at once would have taken. */
  skippedMs: number;
  /** How far ahead the time is that its animation frames are given, and when that last grew. */
  ahead?: { ms: number; at: number };
  /** A listener of the app was on the input's path. */
  handled: boolean;
  /** That listener was on the element or close to it, and not one for the whole page. */
  handledNearby: boolean;
  /** It sent something away, so a message that comes in may be the answer. */
  sentRequest: boolean;
  /** What it did that leaves no trace in the document, in words. */
  handoffs: Set<string>;
  /** What it did that may or may not matter to a person, in words. */
  unseen?: string;
}

const newScope = (kind: ActionScope["kind"]): ActionScope => ({
  kind,
  startedAt: native.now(),
  pending: new Set(),
  skippedMs: 0,
  handled: false,
  handledNearby: false,
  sentRequest: false,
  handoffs: new Set(),
});

let scope: ActionScope | undefined = newScope("load");
let current: Cause | undefined;
let beforeSwitch = (): void => {};

export const openScope = (): ActionScope | undefined => scope;
export const causeNow = (): Cause => current ?? { scope, depth: 0, assumed: true };

/** The open scope, if the running code goes back to it. */
export const ownScope = (cause = causeNow()): ActionScope | undefined => (cause.scope === scope ? scope : undefined);

export function onSwitch(callback: () => void): void {
  beforeSwitch = callback;
}

// A cause outlasts its callback, to cover the promise jobs that follow. This message ends it.
const { port1: taskEnd, port2: taskEndSender } = new MessageChannel();
const announceTaskEnd = taskEndSender.postMessage.bind(taskEndSender, 0);
let unended = 0;
listen(taskEnd, "message", () => {
  if (--unended > 0) return;
  beforeSwitch();
  current = undefined;
});
taskEnd.start();

/** Says that the rest of this task is the work of `cause`. */
export function enter(cause: Cause): void {
  beforeSwitch();
  current = cause;
  unended++;
  announceTaskEnd();
}

export function beginScope(kind: InputKind): ActionScope {
  endScope();
  scope = newScope(kind);
  return scope;
}

export function endScope(): void {
  beforeSwitch();
  scope?.pending.clear();
  scope = undefined;
  current = undefined;
}

/** Notes work that the open scope has started, and returns what to call when it is over. */
export function startWork(kind: Work["kind"], label: string, more: Partial<Work> = {}): () => void {
  const pending = ownScope()?.pending;
  if (!pending) return () => {};
  const work = { kind, label, since: native.now(), delay: 0, ...more };
  pending.add(work);
  return () => pending.delete(work);
}

/** Notes something that the action did, and that may or may not matter to a person. */
export function doubt(what: string): void {
  const scope = ownScope();
  if (scope?.handledNearby) scope.unseen ??= what;
}
