import { type Action, isAssertion } from "./action.js";
import { EXIT } from "./errors.js";
import type { AppEvent } from "./events.js";
import type { Box, Point } from "./geometry.js";

/** Every verdict with its exit code. The last three say that the element was not found, so nothing was tried. */
export const VERDICT_EXIT = {
  changed: EXIT.ok,
  satisfied: EXIT.ok,
  no_effect: EXIT.notDone,
  intercepted: EXIT.notDone,
  rejected: EXIT.notDone,
  not_delivered: EXIT.notDone,
  unverified: EXIT.notDone,
  failed: EXIT.notDone,
  crashed: EXIT.appGone,
  exited: EXIT.appGone,
  not_found: EXIT.notFound,
  stale: EXIT.notFound,
  ambiguous: EXIT.notFound,
} as const;

export type Verdict = keyof typeof VERDICT_EXIT;

export const succeeded = (verdict: Verdict): boolean => VERDICT_EXIT[verdict] === EXIT.ok;

export type Guard =
  | "disabled"
  | "excluded"
  | "read-only"
  | "safe-area"
  | "topmost-window"
  | "origin"
  | "writes"
  /** It would change or delete something that the run did not make. */
  | "changes"
  /** Its request might have carried an earlier step's change. It can be made again after a restart. */
  | "queued"
  | "irreversible"
  /** A provider's safety question got no yes from a person. */
  | "safety"
  | "cursor"
  | "foreground"
  | "unsupported";

/** An element as outputs and stored files name it. */
export interface ElementRecord {
  role: string;
  name: string;
  text: string;
  /** A CSS selector on the web; elsewhere `id:…` or `role:name`. */
  selector: string;
  box: Box;
}

/** Lines of the outline that came and went. The counts include lines that were cut. */
export interface TreeDiff {
  lines: string[];
  added: number;
  removed: number;
}

/** What one step did. It is plain JSON. */
export interface Outcome {
  /** As it was asked for, with `{{NAME}}` left in place. */
  action: Action;
  /** The same action with elements described so that another process can find them. */
  replay: Action;
  verdict: Verdict;
  /** One line on what was seen. App text in it is quoted. */
  summary: string;
  /** What to try next. */
  hint?: string;
  guard?: Guard;
  /** Its `tag`, `inputType` and `framed` (in an iframe) are for tests that are exported to other tools. */
  element?: ElementRecord & { ref: string; tag?: string; inputType?: string; framed?: boolean };
  /** Set when no control was under a point, so the point itself was used. */
  rawPoint?: Point;
  diff?: TreeDiff;
  events: AppEvent[];
  scrolled?: Point;
  /** What the app was still busy with when the time for settling ran out. */
  unsettled?: string;
  /** A request was held that the page may send again, so the app must be restarted before anything else is done. */
  discard?: boolean;
  ms: number;
}

/** An assertion was judged, and the app does not do what it states. Any other failure of one proves nothing. */
export const didNotHold = ({ action, verdict }: Pick<Outcome, "action" | "verdict">): boolean =>
  verdict === "failed" || (verdict === "not_found" && isAssertion(action) && action.verb !== "expect-form");

/** Keys that only close something or move the focus or the caret, and may well have nothing to do. */
const HARMLESS_KEY = /^(Shift\+)?(Escape|Tab|Home|End|Page(Up|Down)|Arrow\w+)$|^(Control|Meta|ControlOrMeta)\+A$/i;

/** Whether the steps after this one can still be made. */
export const letsStepsGoOn = ({ action, verdict }: Pick<Outcome, "action" | "verdict">): boolean =>
  succeeded(verdict) ||
  (verdict === "no_effect" && (action.verb === "hover" || (action.verb === "key" && HARMLESS_KEY.test(action.keys))));
