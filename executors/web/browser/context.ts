import { ProofwalkError } from "../../../src/core/errors.js";
import type { WindowInfo } from "../../../src/core/observation.js";
import type { OpenOptions } from "../../../src/core/target.js";
import { dropTab } from "../browsing.js";
import type { Attached, Browser } from "./browser.js";
import { type CdpConnection, ignore, within } from "./cdp.js";
import { Downloads } from "./downloads.js";
import type { Emulated } from "./emulation.js";
import type { EventLog } from "./event-log.js";
import { CdpNetwork } from "./network.js";
import { CdpTab, type TabHost } from "./tab.js";

/** Tabs that a page opens past this many are closed at once. */
const MAX_TABS = 12;
const COMMAND_MS = 30_000;

/** One browser context: its cookies and storage, its tabs, and the one of them that is being driven. */
export class CdpContext implements TabHost {
  readonly connection: CdpConnection;
  readonly network: CdpNetwork;
  readonly downloads: Downloads;
  readonly conditions: Emulated;
  readonly userAgent: string;
  readonly tabs: CdpTab[] = [];
  /** Counts the tabs that pages have asked for and that have yet to appear. */
  expectedTabs = 0;
  /** It has had a second tab, a foreign frame, a lasting worker or a change of its settings, which a reset would miss. */
  altered = false;
  private current?: CdpTab;
  private creating = false;

  private constructor(
    readonly browser: Browser,
    /** Undefined for the context of a named profile. */
    readonly id: string | undefined,
    readonly log: EventLog,
    options: OpenOptions,
  ) {
    this.connection = browser.connection;
    this.conditions = { ...options.conditions };
    this.userAgent = browser.version.userAgent;
    this.downloads = new Downloads(this, options.downloads);
    this.network = new CdpNetwork(log, options.offline === true, browser.longPolls, {
      isTab: (frameId) => this.tabs.some((tab) => tab.id === frameId),
      address: () => this.current?.url,
      onHeld: (frameId) => this.dropIfEmpty(frameId),
    });
    browser.owners.set(id, (target) => this.adopt(target));
    this.connection.onLost.add(this.onLost);
    this.connection.root.on("Target.detachedFromTarget", this.onDetached);
  }

  static async create(browser: Browser, log: EventLog, options: OpenOptions): Promise<CdpContext> {
    const made = options.profile
      ? undefined
      : await browser.connection.root.send("Target.createBrowserContext", { disposeOnDetach: true });
    return new CdpContext(browser, made?.browserContextId, log, options);
  }

  /** The tab being driven. When the last one has closed, it is that one. */
  get tab(): CdpTab {
    if (!this.current) throw new ProofwalkError("The browser has no tab open. Open the target again.");
    return this.current;
  }

  activate(tab: CdpTab): void {
    this.current = tab;
    if (this.tabs.length > 1) tab.session.send("Page.bringToFront").catch(ignore);
  }

  async newTab(): Promise<CdpTab> {
    this.creating = true;
    try {
      const created = this.connection.root.send("Target.createTarget", {
        url: "about:blank",
        browserContextId: this.id,
      });
      const target = await within(COMMAND_MS, created);
      const tab = this.tabs.find(({ id }) => id === target?.targetId);
      if (!tab) throw new ProofwalkError("The browser did not open a tab. Check that the machine has memory to spare.");
      await within(COMMAND_MS, tab.ready);
      this.activate(tab);
      return tab;
    } finally {
      this.creating = false;
    }
  }

  async closeTab(tab: CdpTab): Promise<void> {
    await tab.stopScripts();
    await within(COMMAND_MS, this.connection.root.send("Target.closeTarget", { targetId: tab.id }).catch(ignore));
    this.remove(tab);
  }

  /** Closes a new tab whose only purpose was a download, or a page that was held back. */
  dropIfEmpty(tabId: string): void {
    const tab = this.tabs.find(({ id }) => id === tabId);
    if (tab?.opener && tab.url === "about:blank") void this.closeTab(tab);
  }

  async windows(): Promise<WindowInfo[] | undefined> {
    if (this.tabs.length < 2) return undefined;
    const listed = await within(COMMAND_MS, this.connection.root.send("Target.getTargets").catch(ignore));
    return this.tabs.map((tab) => {
      tab.title = listed?.targetInfos.find(({ targetId }) => targetId === tab.id)?.title ?? tab.title;
      return { id: tab.id, title: tab.title, url: tab.url, active: tab === this.current };
    });
  }

  private adopt({ session, targetId, type, openerId }: Attached): void {
    if (type !== "page" || this.current) this.altered = true;
    if (type !== "page") {
      this.network.watch(session);
      return void session.send("Runtime.runIfWaitingForDebugger").catch(ignore);
    }
    this.expectedTabs = Math.max(0, this.expectedTabs - 1);
    if (this.tabs.length >= MAX_TABS && !this.creating) {
      this.log.add({ type: "log", level: "warn", text: `proofwalk closed a new tab: ${MAX_TABS} are open already.` });
      session.send("Runtime.runIfWaitingForDebugger").catch(ignore);
      return void this.connection.root.send("Target.closeTarget", { targetId }).catch(ignore);
    }
    const opener = this.creating ? undefined : (this.tabs.find(({ id }) => id === openerId) ?? this.current);
    session.on("Page.windowOpen", () => this.expectedTabs++);
    session.on("Page.frameRequestedNavigation", ({ disposition }) => {
      if (disposition.startsWith("new")) this.expectedTabs ||= 1;
    });
    this.tabs.push(new CdpTab(targetId, session, this, opener));
  }

  private remove(tab: CdpTab): void {
    dropTab(this, tab, this.current);
  }

  private readonly onDetached = ({ sessionId }: { sessionId: string }): void => {
    this.network.forget(sessionId);
    const tab = this.tabs.find(({ session }) => session.id === sessionId);
    if (tab) this.remove(tab);
  };

  private readonly onLost = (): void => {
    for (const tab of this.tabs) tab.end("crashed", `The browser is gone: ${this.connection.lost}.`);
  };

  /** Stops following the context, and with `dispose` closes its tabs. A browser that is ending needs no such care. */
  async close(dispose: boolean): Promise<void> {
    await Promise.all(this.tabs.map((tab) => tab.stopScripts()));
    const { root, onLost } = this.connection;
    onLost.delete(this.onLost);
    root.off("Target.detachedFromTarget", this.onDetached);
    this.downloads.close();
    this.browser.owners.delete(this.id);
    for (const tab of this.tabs) tab.end("exited", "The target was closed.");
    if (!dispose) return;
    const closing = this.id
      ? [root.send("Target.disposeBrowserContext", { browserContextId: this.id })]
      : this.tabs.map(({ id }) => root.send("Target.closeTarget", { targetId: id }));
    await within(COMMAND_MS, Promise.allSettled(closing));
  }
}
