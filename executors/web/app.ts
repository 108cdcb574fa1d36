import { ProofwalkError } from "../../src/core/errors.js";
import type { ForkOptions } from "../../src/core/executor.js";
import type { OpenOptions } from "../../src/core/target.js";
import { unlessInterrupted } from "./actions/interaction.js";
import { loadFirstPage } from "./actions/loading.js";
import { Browser } from "./browser/browser.js";
import { CdpError, ignore, within } from "./browser/cdp.js";
import { CdpContext } from "./browser/context.js";
import { EventLog } from "./browser/event-log.js";
import { canReset, reset } from "./browser/reset.js";
import {
  currentState,
  EMPTY_STATE,
  keepSessionCookies,
  keptSessionCookies,
  readStorageState,
  seed,
} from "./browser/storage.js";
import type { StorageState } from "./browser/storage-schema.js";
import { Interrupted } from "./browsing.js";

const SAVE_MS = 5000;

/** A target held open: its browser, the context that it runs in, and how to start that afresh. */
export class CdpApp {
  readonly log = new EventLog();
  private opened?: CdpContext;

  private constructor(
    readonly startUrl: string,
    private readonly browser: Browser,
    private readonly options: OpenOptions,
    private readonly state: StorageState,
  ) {}

  /** `served` is the server of a local target, which ends with the browser. */
  static async open(url: string, options: OpenOptions, served?: { close(): void }): Promise<CdpApp> {
    try {
      const state = options.storageState ? await readStorageState(options.storageState) : EMPTY_STATE;
      const browser = await Browser.start(options);
      browser.onEnd = served?.close;
      const kept = browser.folder?.kept ? await keptSessionCookies(browser.folder.path) : [];
      return await new CdpApp(url, browser, options, { ...state, cookies: [...kept, ...state.cookies] }).begin();
    } catch (error) {
      served?.close();
      throw error;
    }
  }

  get context(): CdpContext {
    if (!this.opened) throw new ProofwalkError("The target is not open. Open it again.");
    return this.opened;
  }

  /** A browser that has died is a fault of the machine, and says nothing about the app. */
  assertAlive(): void {
    const { lost } = this.browser.connection;
    if (lost) throw new ProofwalkError(`The browser is gone: ${lost}. Open the target again.`);
  }

  private async begin(): Promise<this> {
    const abort = (): void => void this.opened?.close(false);
    this.options.signal?.addEventListener("abort", abort);
    try {
      await this.start();
      this.options.signal?.throwIfAborted();
      return this;
    } catch (error) {
      const { lost } = this.browser.connection;
      await this.close();
      this.options.signal?.throwIfAborted();
      if (!(error instanceof CdpError || error instanceof Interrupted)) throw error;
      throw new ProofwalkError(
        `The browser failed while opening ${this.startUrl} (${lost ?? error.message}). Try again.`,
      );
    } finally {
      this.options.signal?.removeEventListener("abort", abort);
    }
  }

  private async start(): Promise<void> {
    const previous = this.opened;
    const context = await CdpContext.create(this.browser, this.log, this.options);
    try {
      await context.newTab();
    } catch (error) {
      await context.close(true);
      throw error;
    }
    this.opened = context;
    await previous?.close(true);
    await this.load();
  }

  private async load(): Promise<void> {
    await this.log.pausedDuring(() => seed(this.context, this.state));
    await loadFirstPage(this.context, this.startUrl);
  }

  /** Says whether the context is as good as new. */
  private async tryReset(): Promise<boolean> {
    const { origin } = new URL(this.startUrl);
    if (!canReset(this.context, origin)) return false;
    return (
      (await unlessInterrupted(this.log.pausedDuring(() => reset(this.context, origin).then(() => true)))) === true
    );
  }

  /** A named profile keeps what it holds. */
  async restart(): Promise<void> {
    if (this.options.profile) {
      const { context } = this;
      const old = [...context.tabs];
      await context.newTab();
      await Promise.all(old.map((tab) => context.closeTab(tab)));
      return loadFirstPage(context, this.startUrl);
    }
    await ((await this.tryReset()) ? this.load() : this.start());
  }

  /** Another context in the same browser, with this one's cookies and storage as they are now. */
  async fork({ conditions, fresh }: ForkOptions): Promise<CdpApp> {
    const asOpened = fresh && !this.options.profile;
    const state = asOpened ? this.state : await currentState(this.context).catch(() => this.state);
    const others = this.state.origins.filter(({ origin }) => !state.origins.some((each) => each.origin === origin));
    const options = { ...this.options, profile: undefined, conditions: conditions ?? this.options.conditions };
    const origins = [...others, ...state.origins];
    return new CdpApp(this.startUrl, this.browser.share(), options, { ...state, origins }).begin();
  }

  async close(): Promise<void> {
    const { browser, opened } = this;
    if (opened && this.options.profile && browser.folder) {
      await within(SAVE_MS, keepSessionCookies(opened, browser.folder.path).catch(ignore));
    }
    await opened?.close(!browser.endsWithRelease);
    await browser.release();
  }
}
