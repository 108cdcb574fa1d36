// Follows the tabs of one user context by the browser's own events.
import type { Conditions } from "../../../src/core/conditions.js";
import { ProofwalkError } from "../../../src/core/errors.js";
import type { LogLevel } from "../../../src/core/events.js";
import type { NativeDialog } from "../../../src/core/observation.js";
import { ignore, within } from "../../web/browser/cdp.js";
import type { EventLog } from "../../web/browser/event-log.js";
import type { HoldRules } from "../../web/browser/holding.js";
import type { Bidi } from "./bidi.js";
import { bidiProtocol } from "./bidi-protocol.js";
import { COMMAND_MS, WebDriverContext } from "./context.js";
import { Network } from "./network.js";
import type { Tab } from "./tab.js";

interface Told {
  context: string;
  url: string;
  parent?: string | null;
  userContext?: string;
  originalOpener?: string | null;
  navigation?: string | null;
  suggestedFilename?: string;
}

interface BidiLogEntry {
  type: string;
  level: LogLevel;
  text: string | null;
  source: { context?: string };
  stackTrace?: { callFrames: { url: string; lineNumber: number }[] };
}

/** Tabs that a page opens past this many are closed at once. */
const MAX_TABS = 12;

export class BidiContext extends WebDriverContext {
  readonly network: Network;
  /** The tab of each tab and frame. */
  private readonly owners = new Map<string, Tab>();
  private readonly listeners: [string, (params: never) => void][] = [];
  private userContext?: string;
  private creating = false;

  /** With `keeps`, the cookies and storage are a profile's, and stay. */
  constructor(
    private readonly bidi: Bidi,
    log: EventLog,
    conditions: Conditions,
    private readonly options: { keeps: boolean; offline?: boolean },
  ) {
    super(bidiProtocol(bidi), log, conditions);
    const dropIfEmpty = (tab: Tab) => void (tab.opener && tab.url === "about:blank" && this.closeTab(tab));
    this.network = new Network(bidi, log, {
      offline: options.offline,
      tabOf: (id) => this.owners.get(id),
      dropIfEmpty,
    });
    for (const [event, listener] of this.network.listeners) this.on(event, listener);
    this.watchTabs();
    this.watchLoading();
    this.on<BidiLogEntry>("log.entryAdded", (entry) => this.record(entry));
    this.onTab<{ type: NativeDialog["type"]; message: string; defaultValue?: string }>(
      "userPromptOpened",
      (tab, told) => {
        // The driver accepts the question before leaving a page by itself.
        if (told.type !== "beforeunload") tab.showDialog(told.type, told.message, told.defaultValue);
      },
    );
    this.onTab("userPromptClosed", (tab) => tab.hideDialog());
    this.onTab("downloadWillBegin", (tab, { suggestedFilename = "a file" }) => {
      log.add({ type: "download", name: suggestedFilename });
      if (tab.loading === "requested") tab.advance(undefined);
      dropIfEmpty(tab);
    });
  }

  get lost(): string | undefined {
    return this.bidi.lost ? "its connection closed" : undefined;
  }

  private on<T>(event: string, listener: (params: T) => void): void {
    this.listeners.push([event, listener]);
    this.bidi.events.on(event, listener);
  }

  private onTab<T = unknown>(event: string, listener: (tab: Tab, told: Told & T, isTop: boolean) => void): void {
    this.on<Told & T>(`browsingContext.${event}`, (told) => {
      const tab = this.owners.get(told.context);
      // A navigation is announced with no address where the page has asked before leaving.
      if (tab) listener(tab, { ...told, url: told.url ?? "" }, tab.id === told.context);
    });
  }

  private watchTabs(): void {
    this.on<Told>("browsingContext.contextCreated", ({ context, parent, userContext, originalOpener }) => {
      const owner = parent && this.owners.get(parent);
      if (owner) this.owners.set(context, owner);
      if (parent || userContext !== this.userContext || this.creating || this.owners.has(context)) return;
      if (this.tabs.length >= MAX_TABS) return void this.protocol.close(context).catch(ignore);
      const tab = this.add(context, this.owners.get(originalOpener ?? "") ?? this.tab);
      this.owners.set(context, tab);
      void this.fit(tab);
    });
    this.onTab("contextDestroyed", (tab, { context }, isTop) => {
      this.owners.delete(context);
      tab.loadingFrames.delete(context);
      if (isTop) this.remove(tab);
    });
    this.on("lost", () => {
      for (const tab of this.tabs) tab.end("crashed", "The browser is gone.");
    });
  }

  private watchLoading(): void {
    this.onTab("navigationStarted", (tab, { context, url }, isTop) => {
      if (!url.startsWith("http")) return;
      if (isTop) tab.leavingSince = Date.now();
      else tab.loadingFrames.set(context, Date.now());
    });
    this.onTab("navigationCommitted", (tab, { url }, isTop) => isTop && tab.arrive(url));
    this.onTab("domContentLoaded", (tab, { url }, isTop) => {
      // An error page, and any page in an older browser, arrives unannounced.
      if (isTop && tab.loading !== "parsing") tab.arrive(url);
      if (isTop) tab.advance("parsed");
    });
    this.onTab("load", (tab, { context }, isTop) => {
      if (isTop && tab.loading !== "requested") tab.advance(undefined);
      else if (tab.loadingFrames.delete(context)) tab.frameLoadedAt = Date.now();
    });
    for (const event of ["fragmentNavigated", "historyUpdated"]) {
      this.onTab(event, (tab, { url }, isTop) => isTop && tab.moveWithin(url));
    }
  }

  private record({ type, level, text, source: { context = "" }, stackTrace }: BidiLogEntry): void {
    const tab = this.owners.get(context);
    if (!tab) return;
    if (tab.id === context) tab.loggedAt = Date.now();
    const at = stackTrace?.callFrames.find(({ url }) => url.startsWith("http"));
    const source = at && `${at.url}:${at.lineNumber + 1}`;
    if (type === "javascript" && level === "error") this.log.add({ type: "page-error", message: text ?? "", source });
    else this.log.add({ type: "log", level, text: text ?? "", source });
  }

  async reset(): Promise<void> {
    const [old, oldTabs] = [this.userContext, [...this.tabs]];
    const made = this.options.keeps
      ? undefined
      : await this.command<{ userContext: string }>("browser.createUserContext");
    this.userContext = made?.userContext ?? "default";
    await this.newTab();
    for (const tab of oldTabs) {
      if (made) this.remove(tab);
      else await this.closeTab(tab);
    }
    if (made && old) await this.command("browser.removeUserContext", { userContext: old }).catch(ignore);
  }

  /** In a window of its own, since a tab behind another is not drawn. */
  async newTab(): Promise<void> {
    this.creating = true;
    const creation = this.command<Told>("browsingContext.create", { type: "window", userContext: this.userContext });
    const { context } = await creation.finally(() => (this.creating = false));
    const tab = this.add(context);
    this.owners.set(context, tab);
    this.activate(tab);
    await this.fit(tab);
  }

  private async command<T>(method: string, params?: object): Promise<T> {
    const answer = await within(COMMAND_MS, this.bidi.send<T>(method, params));
    if (answer) return answer;
    throw new ProofwalkError(`The browser did not answer ${method}. Check that its machine has memory to spare.`);
  }

  async refresh(): Promise<void> {
    await this.readEvents(false);
  }

  enforce(rules: HoldRules): Promise<boolean> {
    return this.network.enforce(rules);
  }

  async close(dispose: boolean): Promise<void> {
    for (const tab of this.tabs) tab.end("exited", "The target was closed.");
    if (dispose) {
      await this.command("browser.removeUserContext", { userContext: this.userContext }).catch(ignore);
      this.network.stop();
    }
    for (const [event, listener] of this.listeners) this.bidi.events.off(event, listener as () => void);
  }
}
