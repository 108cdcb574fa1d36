// A browser session held open: its tabs, and how to start them afresh.

import { messageOf, ProofwalkError } from "../../../src/core/errors.js";
import type { ForkOptions } from "../../../src/core/executor.js";
import type { OpenOptions } from "../../../src/core/target.js";
import { oneLine } from "../../../src/core/text.js";
import { unlessInterrupted } from "../../web/actions/interaction.js";
import { settle } from "../../web/actions/settle.js";
import { ignore, within } from "../../web/browser/cdp.js";
import { EventLog } from "../../web/browser/event-log.js";
import { isInterruption } from "../../web/browsing.js";
import { callIn } from "../../web/documents.js";
import { namesProfile, WEBKIT } from "../capabilities.js";
import type { WebDriverSession } from "../session.js";
import { BidiContext } from "./bidi-context.js";
import { allCookies } from "./bidi-protocol.js";
import { Classic } from "./classic.js";
import { ClassicContext } from "./classic-context.js";
import { insistOn } from "./conditions.js";
import { COMMAND_MS, type WebDriverContext } from "./context.js";
import type { Cookie } from "./protocol.js";

const FIRST_SETTLE_MS = 15_000;

/** What a twin starts with, so that it has the same login. */
interface Login {
  cookies: Cookie[];
  /** The local storage of the first page's site. */
  storage: Record<string, unknown>;
}

export class WebDriverApp {
  readonly context: WebDriverContext;
  readonly keeps: boolean;
  /** For WebKit: when the last click was, and how many wheels have been used. */
  clickedAt = 0;
  wheels = 0;

  constructor(
    readonly session: WebDriverSession,
    readonly startUrl: string,
    private readonly options: OpenOptions,
    /** For native commands too, so it is there with BiDi as well. */
    readonly classic = new Classic(session.client),
    private readonly login?: Login,
  ) {
    const [log, conditions] = [new EventLog(), { ...options.conditions }];
    this.keeps = !login && namesProfile(options.capabilities ?? {});
    this.context = session.bidi
      ? new BidiContext(session.bidi, log, conditions, { keeps: this.keeps, offline: options.offline })
      : new ClassicContext(classic, log, conditions, this.keeps);
  }

  get isFirefox(): boolean {
    return this.session.text("browserName") === "firefox";
  }

  get isWebKit(): boolean {
    return WEBKIT.test(this.session.text("browserName") ?? "");
  }

  get isOnMac(): boolean {
    return /mac|ios/i.test(this.session.text("platformName") ?? "");
  }

  /** A browser that has died is a fault of the machine, and says nothing about the app. */
  assertAlive(): void {
    const { lost } = this.context;
    if (lost) throw new ProofwalkError(`The browser is gone (${lost}). Open the target again.`);
  }

  async begin(): Promise<this> {
    try {
      await this.start();
      await insistOn(this.context, this.options.conditions);
      this.options.signal?.throwIfAborted();
      return this;
    } catch (error) {
      await this.context.close(this.session.isShared);
      if (!isInterruption(error)) throw error;
      throw new ProofwalkError(
        `The browser failed while opening ${this.startUrl} (${oneLine(messageOf(error))}). Try again.`,
      );
    }
  }

  /** Goes to the first page, as on a first visit. */
  async start(): Promise<void> {
    const { context, startUrl, login } = this;
    await context.reset(startUrl);
    if (!(await context.enforce({})))
      throw new ProofwalkError("This browser cannot hold requests back. Leave out --offline.");
    for (const cookie of login?.cookies ?? [])
      await context.protocol.setCookie(context.tab.id, startUrl, cookie).catch(ignore);
    if (login && Object.keys(login.storage).length > 0) {
      // Storage can be written only by a page of its own site.
      context.log.paused = true;
      await this.load().finally(() => (context.log.paused = false));
      await context.tab.reader.root.evaluate(`void Object.assign(localStorage, ${JSON.stringify(login.storage)})`);
      await context.protocol.navigate(context.tab.id, "about:blank");
    }
    await this.load();
  }

  private async load(): Promise<void> {
    const { context, startUrl: url } = this;
    const { tab, log } = context;
    const [since, mark] = [Date.now(), log.next];
    let done = false;
    const going = context.protocol.navigate(tab.id, url).then(() => "", messageOf);
    void going.then(() => (done = true));
    await Promise.race([going, tab.until(() => done || tab.dialog, COMMAND_MS)]);
    const refusal = tab.dialog ? "" : await within(0, going);
    if (refusal === undefined)
      throw new ProofwalkError(`${url} did not answer in ${COMMAND_MS / 1000} s. Check its server.`);
    await settle(context, { settleMs: FIRST_SETTLE_MS, since, mark, proved: true });
    // A page that moves on while it loads ends the first navigation with an error too.
    const failure = tab.failure ?? (tab.url === "about:blank" ? refusal : "");
    if (failure && !tab.dialog) {
      const remedy = this.session.isOurs
        ? "Start the app, or check the address."
        : "Check that the browser's machine can reach it.";
      throw new ProofwalkError(`${url} cannot be opened: ${oneLine(refusal || failure, 160)}. ${remedy}`);
    }
    if (tab.dialog || tab.gone || tab.frozen || tab.loading === "requested") return;
    await unlessInterrupted(callIn(tab.reader.root, "core", "conclude"));
  }

  /** Another user context in the same browser, with this one's cookies and local storage as they are now, unless `fresh`. */
  async fork({ conditions = this.options.conditions, fresh }: ForkOptions): Promise<WebDriverApp> {
    const { session, startUrl } = this;
    const login = fresh && !this.keeps ? (this.login ?? { cookies: [], storage: {} }) : await this.presentLogin();
    const fork = new WebDriverApp(session.share(), startUrl, { ...this.options, conditions }, this.classic, login);
    return fork.begin().catch((error) => session.release().then(() => Promise.reject(error)));
  }

  private async presentLogin(): Promise<Login> {
    const { session, startUrl } = this;
    const { tab } = this.context;
    const cookies = session.bidi ? await allCookies(session.bidi, tab.id).catch(() => []) : [];
    const atHome = !tab.dialog && tab.url.startsWith(`${new URL(startUrl).origin}/`);
    const stored =
      atHome && (await callIn<Login["storage"]>(tab.reader.root, "core", "getState", { area: "local" }).catch(ignore));
    return { cookies, storage: stored || {} };
  }

  async close(): Promise<void> {
    await this.context.close(this.session.isShared);
    await this.session.release();
  }
}
