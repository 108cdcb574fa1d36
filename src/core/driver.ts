import type { Action, Locator } from "./action.js";
import type { CaptureOptions, Executor, ObserveOptions } from "./executor.js";
import type { Point } from "./geometry.js";
import type { Capture, Observation, UiNode } from "./observation.js";
import type { ElementRecord, Guard, Outcome, Verdict } from "./outcome.js";
import type { Answer, Ask, QueryKind } from "./queries.js";
import type { RequestRules, SentWrite } from "./requests.js";
import type { Secrets } from "./secrets.js";

/** What a planner may do. A step that a user wrote has no policy. */
export interface Policy {
  /** The origins that it may visit. Empty for an app that has none. */
  origins: readonly string[];
  /** Write outside loopback. */
  allowWrites: boolean;
  allowDestructive: boolean;
  allowCursor: boolean;
  /** The app's data is restored before each fresh start, so it may be changed and deleted. */
  resets?: boolean;
  /** The run was given a login, so what it changes may be kept for an account. */
  signedIn?: boolean;
  /** Paths and elements to keep off. */
  exclude?: readonly string[];
  /** False where the app's state outlasts the run, as a session's does. */
  throwaway?: boolean;
  /** A risky control may be pressed with every request held. The caller restarts the app when an outcome says `discard`. */
  trials?: boolean;
  /** Is told of each write that reaches the app's server. */
  onWrite?: (write: SentWrite) => void;
  /** Asks a person on a terminal. Absent where there is none, which counts as a no. */
  confirm?: (question: string) => Promise<boolean>;
}

export interface StepOptions {
  policy?: Policy;
  /** Judges the step's requests, in place of the rules that follow from `policy`. */
  requests?: RequestRules;
  /** Take `{{NAME}}` as plain text. */
  literal?: boolean;
  /** A value made up for a password field, which need not be hidden. */
  madeUp?: boolean;
  /** Move a point that just misses a lone control onto it. For points that a model read off a picture. */
  snap?: boolean;
  settleMs?: number;
  signal?: AbortSignal;
}

export interface Mark {
  mark: number;
  ref: string;
  node: UiNode;
}

export interface Annotated {
  /** With the numbered boxes drawn on. */
  capture: Capture;
  observation: Observation;
  marks: Mark[];
  /** One line a mark. */
  legend: string[];
}

export type Resolution =
  | { found: true; node?: UiNode; point?: Point }
  | { found: false; verdict: Extract<Verdict, "not_found" | "stale" | "ambiguous">; summary: string; hint: string };

/** What a step would do, short of doing it. */
export interface Preview {
  action: Action;
  element?: ElementRecord & { ref: string };
  rawPoint?: Point;
  /** Absent when the step would be performed. */
  refusal?: { verdict: Verdict; guard?: Guard; summary: string; hint?: string };
}

/** An open app behind the verified step. It returns the app's real text, which whoever writes it out masks with `secrets`. Its pictures are masked. */
export interface Driver {
  /** For `info` and `capabilities`. */
  readonly executor: Executor;
  readonly secrets: Secrets;
  observe(options?: ObserveOptions): Promise<Observation>;
  /** The observation that the last step or look ended on, without looking again. */
  latest(): Promise<Observation>;
  capture(options?: CaptureOptions): Promise<Capture>;
  /** Numbers what can be acted on. `mark:N` refers to the last call. */
  annotate(options?: CaptureOptions): Promise<Annotated>;
  /** Says which picture the user was given last, for `px:` points: a part of the page, or by default the viewport. */
  handedOut(part?: Pick<Capture, "box" | "scale">): void;
  /** Undefined where the executor does not answer this kind. */
  query<K extends QueryKind>(kind: K, ask: Ask<K>): Promise<Answer<K> | undefined>;
  /** The one element that a locator means on the present screen. */
  resolve(locator: Locator): Promise<Resolution>;
  /** Every element that a locator could mean, best first. */
  find(locator: Locator): Promise<UiNode[]>;
  /** The name by which a user refers to a node, such as `e4`. */
  refOf(node: UiNode): string;
  /** Nodes as stored files name them. */
  records(nodes: readonly UiNode[]): Promise<ElementRecord[]>;
  preview(action: Action, options?: StepOptions): Promise<Preview>;
  /** Resolve, guard, perform, settle, verdict. */
  step(action: Action, options?: StepOptions): Promise<Outcome>;
  /** A driver on the executor's twin, where it can fork. */
  fork?(options?: Parameters<NonNullable<Executor["fork"]>>[0]): Promise<Driver>;
  /** Keeps refs and marks for the next process, and closes the executor. */
  close(): Promise<void>;
}
