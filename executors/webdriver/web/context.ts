import type { Conditions } from "../../../src/core/conditions.js";
import { ProofwalkError } from "../../../src/core/errors.js";
import type { WindowInfo } from "../../../src/core/observation.js";
import { unlessInterrupted } from "../../web/actions/interaction.js";
import { ignore, within } from "../../web/browser/cdp.js";
import { viewportOf } from "../../web/browser/emulation.js";
import type { EventLog } from "../../web/browser/event-log.js";
import type { HoldRules } from "../../web/browser/holding.js";
import { type BrowsingContext, dropTab, isInterruption } from "../../web/browsing.js";
import { callIn } from "../../web/documents.js";
import type { PageEvents } from "../../web/messages.js";
import type { Protocol } from "./protocol.js";
import { type RemoteDocument, Tab } from "./tab.js";

export const COMMAND_MS = 60_000;

/** The tabs of a WebDriver session that share cookies and storage. */
export abstract class WebDriverContext implements BrowsingContext {
  readonly tabs: Tab[] = [];
  abstract readonly network: BrowsingContext["network"];
  readonly downloads = { running: new Map<string, string>() };
  expectedTabs = 0;
  private current?: Tab;

  constructor(
    readonly protocol: Protocol,
    readonly log: EventLog,
    readonly conditions: Conditions,
  ) {}

  /** Why the browser is gone, once it is. */
  abstract get lost(): string | undefined;
  /** Leaves one tab, and the cookies and storage of a first visit. */
  abstract reset(startUrl: string): Promise<void>;
  abstract refresh(): Promise<void>;
  /** Says whether requests are held back as the rules ask. */
  abstract enforce(rules: HoldRules): Promise<boolean>;
  /** With `dispose`, the session goes on without it. */
  abstract close(dispose: boolean): Promise<void>;

  /** Waits until the effect of an input can be told from what the page does by itself. */
  async beforeInput(): Promise<void> {}

  get tab(): Tab {
    if (!this.current) throw new ProofwalkError("The browser has no tab open. Open the target again.");
    return this.current;
  }

  activate(tab: Tab): void {
    this.current = tab;
    if (this.tabs.length > 1) this.protocol.activate(tab.id).catch(ignore);
  }

  async closeTab(tab: Tab): Promise<void> {
    await within(COMMAND_MS, this.protocol.close(tab.id).catch(ignore));
    this.remove(tab);
  }

  async windows(): Promise<WindowInfo[] | undefined> {
    if (this.tabs.length < 2) return undefined;
    return this.tabs.map(({ id, title, url }) => ({ id, title, url, active: id === this.current?.id }));
  }

  /** Gives a tab the viewport of the conditions, as far as the browser will. */
  fit(tab: Tab): Promise<unknown> {
    return within(
      COMMAND_MS,
      this.protocol.resize(tab.id, viewportOf(this.conditions), this.conditions.scale).catch(ignore),
    );
  }

  protected add(id: string, opener?: Tab): Tab {
    const tab = new Tab(id, this.protocol, this.log, opener);
    this.tabs.push(tab);
    return tab;
  }

  protected remove(tab: Tab): void {
    dropTab(this, tab, this.current);
  }

  /** Logs what the driven tab's documents have noticed, and returns the page's own news. */
  protected async readEvents(all: boolean): Promise<PageEvents | undefined> {
    const { tab } = this;
    if (tab.dialog || tab.gone || tab.frozen || tab.loading === "requested") return undefined;
    const links = [tab.reader.root, ...tab.reader.documents.slice(1).map(({ link }) => link)] as RemoteDocument[];
    const asked = links.map(async (link, index) => {
      const news = await callIn<PageEvents>(link, "recorder", "takeEvents", { all }).catch((error) =>
        index > 0 || isInterruption(error) ? undefined : Promise.reject(error),
      );
      for (const event of news?.events ?? []) this.log.add(event);
      if (news?.chooser) tab.chooser = { ...news.chooser, place: link.place };
      return news;
    });
    return (await unlessInterrupted(Promise.all(asked)))?.[0];
  }
}
