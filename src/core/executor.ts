import type { ExactAction, ExactVerb } from "./action.js";
import type { AppEvent } from "./events.js";
import type { Box, Point } from "./geometry.js";
import type { Capture, Observation } from "./observation.js";
import type { Guard } from "./outcome.js";
import type { QueryHandlers } from "./queries.js";
import type { RequestRules } from "./requests.js";
import type { OpenOptions, Target } from "./target.js";

export interface Capabilities {
  /** Which of a model's environments suits it. */
  surface: "browser" | "mobile" | "desktop";
  verbs: readonly ExactVerb[];
  /** Input is a finger, so targets must be large enough for one. */
  touch: boolean;
  /** `capture` can show a whole page beyond the viewport. */
  fullCapture: boolean;
  /** The app works on the user's own files and windows, so Save, Close and Quit count as irreversible. */
  userFiles: boolean;
  /** Its deliveries come with `settling`, so the step need not poll, nor take a picture before each action. */
  settles?: boolean;
  /** It applies `PerformOptions.requests`. */
  intercepts?: boolean;
  /** A restart throws away all that the app keeps on this side of its server. */
  throwaway?: boolean;
}

export interface TargetInfo {
  /** The target as a user would write it to open the same thing again. */
  target: string;
  /** The first page, with a local folder's own server in place of its path. */
  startUrl?: string;
  /** The browser may be on another machine, so an address may mean something else to it than to us. */
  remote?: boolean;
  /** Facts for the report, such as the browser's version or the device's name. */
  environment: Record<string, string>;
}

export interface ObserveOptions {
  /** List hidden nodes too. */
  all?: boolean;
}

export interface CaptureOptions {
  /** The whole page, within the limit on picture size. */
  full?: boolean;
  /** Only this part. With `fullCapture` it may lie outside the viewport. */
  clip?: Box;
}

export interface PerformOptions {
  /** The observation that the action's handles and points come from. */
  seen: Observation;
  /** Which of the action's requests are held back. */
  requests?: RequestRules;
  /** Hold back a navigation to any origin but these. */
  origins?: readonly string[];
  /** The text is a secret: keep it off command lines and the clipboard where there is a way. */
  secret?: boolean;
  /** The field was taken for empty. Where only typing can tell, text that it turns out to hold is left as it is. */
  ifEmpty?: boolean;
  /** The longest wait for what the action started. */
  settleMs: number;
  signal?: AbortSignal;
}

/** From an executor that follows an action's consequences itself. For the others, the step polls and compares. */
export interface Settling {
  /** The app just before the input, after any scrolling and hovering that led up to it. Left out if as `seen`. */
  before?: Observation;
  after: Observation;
  /** Handles of nodes that came, went or changed for reasons of their own: clocks, spinners, polling. */
  ambient: string[];
  /** What the action repainted that the tree cannot show, hover and focus styling aside; in words. */
  repainted?: string;
  /** Why an unchanged screen proves nothing here, such as a canvas that was animating anyway. */
  doubt?: string;
  /** What was still going on when the time ran out. */
  unsettled?: string;
}

/** The facts of one attempt. The step turns them into a verdict. Text from the app in `detail` is quoted. */
export type Delivery =
  | {
      /** `unknown`: the input may or may not have arrived, so it must not be sent again blindly. */
      status: "delivered" | "unknown";
      detail?: string;
      events?: AppEvent[];
      settling?: Settling;
      /**
       * The result was read back by the executor, which knows best how: a select's option, a date, a secure field,
       * a cookie, a permission. `already` means that it held before. Without it the step reads the tree.
       */
      readBack?: { matches: boolean; already?: boolean; value?: string };
      /** The system itself confirmed a change that can be neither seen nor read back; in words. */
      confirmed?: string;
      /** How far the content really moved. */
      scrolled?: Point;
    }
  | { status: "intercepted" | "not_delivered" | "stale"; detail: string; hint?: string; events?: AppEvent[] }
  | { status: "rejected"; guard: Guard; detail: string; hint?: string; events?: AppEvent[] };

export interface ForkOptions extends Pick<OpenOptions, "conditions"> {
  /** Start as this one did when it was opened, with none of what has been done since. A named profile has no such past. */
  fresh?: boolean;
}

/** Reports facts about one open app and sends it input. It judges nothing. */
export interface Executor {
  readonly info: TargetInfo;
  readonly capabilities: Capabilities;
  readonly queries: QueryHandlers;
  /** Returns within a bound. A frozen or dead app is an observation with that `presence`, not an error. */
  observe(options?: ObserveOptions): Promise<Observation>;
  capture(options?: CaptureOptions): Promise<Capture>;
  /** Sends the input at most once. Expected failures are values; it throws only for faults. */
  perform(action: ExactAction, options: PerformOptions): Promise<Delivery>;
  /** Opens an independent copy that starts with the same login, for replays and workers. */
  fork?(options?: ForkOptions): Promise<Executor>;
  /** Ends everything that it started. Safe to call twice. */
  close(): Promise<void>;
}

/** Runs the preflight and opens the target, or throws a ProofwalkError that names the remedy. */
export type OpenExecutor<T extends Target = Target> = (target: T, options: OpenOptions) => Promise<Executor>;

/** Something that `list` shows. */
export interface Listing {
  kind: "browser" | "window" | "simulator" | "device" | "emulator";
  name: string;
  /** What to pass as the target, where it is one. */
  target?: string;
  detail?: string;
}

/** One line of `doctor`. `absent` is an optional tool that is not installed. */
export interface Diagnosis {
  name: string;
  status: "ok" | "absent" | "problem";
  detail: string;
  remedy?: string;
}

/** What each folder of `executors/` exports from its index as `platform`. */
export interface Platform<T extends Target = Target> {
  open: OpenExecutor<T>;
  /** A missing tool is a hint, not an error. */
  list(): Promise<{ found: Listing[]; hints: string[] }>;
  /** With `live`, it also tries input and capture on something real. */
  doctor(options: { live: boolean }): Promise<Diagnosis[]>;
  /** Boots or shuts down a simulator or emulator, and says what came of it. */
  power?(target: T, op: "boot" | "shutdown"): Promise<string>;
}
