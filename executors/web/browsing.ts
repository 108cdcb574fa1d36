// What observing and acting need to know of a browser, whether that is reached by CDP or by WebDriver.

import { EventEmitter } from "node:events";
import { availableParallelism, loadavg } from "node:os";
import type { Conditions } from "../../src/core/conditions.js";
import type { NativeDialog, WindowInfo } from "../../src/core/observation.js";
import type { EventLog } from "./browser/event-log.js";
import type { PageReader } from "./documents.js";
import type { IdleRequest } from "./messages.js";

/** The browser refused a command, or its target went away first. */
export class BrowserError extends Error {}

/** The page cannot answer now: a dialog is open, the next page is on its way, or it is frozen or gone. */
export class Interrupted extends Error {}

/** The page went away or stopped answering, which is for the next observation to tell. */
export const isInterruption = (error: unknown): boolean =>
  error instanceof Interrupted || error instanceof BrowserError;

/** How long a page may take over one command before it counts as frozen; a frame; a page known to be frozen. */
export const TIMEOUT_MS = { page: 15_000, frame: 5000, frozen: 1000 };
/** A page that keeps logging is at work, and gets up to this many times as long. */
const LOGGING_TIMES = 4;
const MAX_LOAD_FACTOR = 4;
const LOAD_READ_MS = 1000;
let load = { factor: 1, at: 0 };

/** On a machine with more work than cores, a page that is only slow must not be called frozen. */
function loadFactor(): number {
  if (Date.now() - load.at < LOAD_READ_MS) return load.factor;
  const factor = Math.min(MAX_LOAD_FACTOR, Math.max(1, (loadavg()[0] ?? 0) / availableParallelism() / 2));
  load = { factor, at: Date.now() };
  return factor;
}

/** One tab, and what is known of it without asking its page. */
export abstract class TabState {
  abstract readonly reader: PageReader;
  abstract readonly opener?: TabState;
  url = "about:blank";
  title = "";
  /** Counts the documents that it has shown. */
  loads = 0;
  /** `requested` lasts until the server answers. Meanwhile the browser holds back every command to the page. */
  loading?: "requested" | "parsing" | "parsed";
  /** When its loading last reached another state, and when a frame last finished. */
  advancedAt = 0;
  frameLoadedAt = 0;
  /** When its page last logged a line, which it can do in the middle of a long script. */
  loggedAt = 0;
  /** When the page asked to be replaced, until the browser takes that up. */
  leavingSince?: number;
  /** Frames whose next document is on its way, and since when. */
  readonly loadingFrames = new Map<string, number>();
  /** Why the browser shows its own error page. */
  failure?: string;
  dialog?: NativeDialog & { defaultText?: string };
  chooser?: { multiple: boolean };
  frozen = false;
  gone?: { presence: "crashed" | "exited"; detail: string };
  protected readonly changes = new EventEmitter().setMaxListeners(0);

  /** No dialog holds its page still, and that page is neither gone, frozen nor being replaced. */
  get canAnswer(): boolean {
    return !this.dialog && !this.gone && !this.frozen && this.loading !== "requested";
  }

  end(presence: "crashed" | "exited", detail: string): void {
    this.gone ??= { presence, detail };
    this.changes.emit("change");
  }

  /** Waits until `test` holds, and says whether it does. It is tried after each change to what the tab knows. */
  until(test: () => unknown, ms: number): Promise<boolean> {
    return new Promise((resolve) => {
      const check = (late?: true): void => {
        if (!late && !test()) return;
        clearTimeout(timer);
        this.changes.off("change", check);
        resolve(Boolean(test()));
      };
      const timer = setTimeout(check, ms, true);
      this.changes.on("change", check);
      check();
    });
  }

  /** The result of a command that the page's process must answer. Throws Interrupted where it will not. Work that is slow by nature gets `extraMs`. */
  async bound<T>(work: Promise<T>, isFrame = false, extraMs = 0): Promise<T> {
    let done = false;
    const finish = (): void => {
      done = true;
      if (!isFrame) this.frozen = false;
      this.changes.emit("change");
    };
    work.then(finish, finish);
    const timeout = this.frozen ? TIMEOUT_MS.frozen : TIMEOUT_MS[isFrame ? "frame" : "page"] * loadFactor() + extraMs;
    const limit = Date.now() + (this.frozen || isFrame ? 0 : TIMEOUT_MS.page * LOGGING_TIMES);
    let answered = false;
    for (let left = timeout; left > 0 && !answered; left = Math.min(this.loggedAt + timeout, limit) - Date.now()) {
      answered = await this.until(() => done || this.dialog || this.gone, left);
    }
    if (done) return work;
    if (!answered && !isFrame && extraMs === 0 && this.loading !== "requested") this.frozen = true;
    throw new Interrupted("The page does not answer.");
  }
}

/** The tabs that share cookies and storage, and the work that the browser is doing for them. */
export interface BrowsingContext {
  /** The one being driven. */
  readonly tab: TabState;
  readonly tabs: readonly TabState[];
  readonly log: EventLog;
  readonly conditions: Conditions;
  readonly network: {
    pending: ReadonlyMap<string, { url: string; resource: string; since: number }>;
    longPolls?: { patterns: IdleRequest["longPolls"] };
  };
  readonly downloads: { running: ReadonlyMap<string, string> };
  /** Counts the tabs that pages have asked for and that have yet to appear. */
  expectedTabs: number;
  activate(tab: TabState): void;
  closeTab(tab: TabState): Promise<void>;
  windows(): Promise<WindowInfo[] | undefined>;
  /** Asks for new events, where the browser does not send them by itself. */
  refresh?(): Promise<void>;
}

/** The result of `work`, unless the browser has died before or during it. */
export async function whileAlive<T>(app: { assertAlive(): void }, work: () => Promise<T>): Promise<T> {
  app.assertAlive();
  return work().finally(() => app.assertAlive());
}

/** Forgets a tab that has closed. If it was the one being `driven`, its opener or else the newest takes over. */
export function dropTab<T extends TabState>(
  context: { tabs: T[]; log: EventLog; activate(tab: T): void },
  tab: T,
  driven: T | undefined,
): void {
  const { tabs, log } = context;
  if (!tabs.includes(tab)) return;
  tabs.splice(tabs.indexOf(tab), 1);
  tab.end("exited", "The page closed its last tab.");
  if (tab !== driven) return;
  log.add({ type: "window", change: "closed", title: tab.title, url: tab.url });
  const next = tabs.find((each) => each === tab.opener) ?? tabs.at(-1);
  if (next) context.activate(next);
}
