import type { NativeDialog } from "./observation.js";
import type { HoldReason } from "./requests.js";

export type LogLevel = "debug" | "info" | "warn" | "error";

/** Something that the app did, apart from drawing. */
export type AppEvent =
  | { type: "navigation"; url: string; status?: number }
  | { type: "dialog"; dialog: NativeDialog["type"]; message: string }
  | { type: "window"; change: "opened" | "closed"; title: string; url?: string }
  | { type: "chooser" }
  | { type: "download"; name: string; path?: string }
  /** The app handed something to the system: the clipboard, printing, full screen, or a `mailto:` or `tel:` link. */
  | { type: "handoff"; what: string }
  | { type: "log"; level: LogLevel; text: string; source?: string }
  /** An uncaught exception or rejection. */
  | { type: "page-error"; message: string; source?: string; stack?: string }
  /** A finished request. `failure` is set where no reply came, but not where the page itself gave it up. */
  | { type: "request"; method: string; url: string; resource: string; status?: number; failure?: string }
  /** A request that proofwalk held back. Whatever follows from it is not the app's fault. */
  | {
      type: "held";
      method: string;
      url: string;
      why: HoldReason;
      resource?: string;
      redirectedFrom?: string;
    };

export type TimedEvent = AppEvent & { at: number };

export function isFailedRequest(event: AppEvent): event is Extract<AppEvent, { type: "request" }> {
  return event.type === "request" && (event.failure !== undefined || (event.status ?? 0) >= 400);
}
