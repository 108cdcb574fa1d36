// Without BiDi the browser tells nothing by itself, so it is asked.
import { setTimeout as sleep } from "node:timers/promises";
import type { Conditions } from "../../../src/core/conditions.js";
import { ProofwalkError } from "../../../src/core/errors.js";
import { unlessInterrupted } from "../../web/actions/interaction.js";
import { ignore } from "../../web/browser/cdp.js";
import type { EventLog } from "../../web/browser/event-log.js";
import { callIn } from "../../web/documents.js";
import type { Classic } from "./classic.js";
import { WebDriverContext } from "./context.js";

const LOADING = { loading: "parsing", interactive: "parsed", complete: undefined } as const;
/** Long enough for a clock that shows seconds to change twice. */
const TWO_TICKS_MS = 2300;
const FORGET = `(async () => {
  localStorage.clear();
  sessionStorage.clear();
  for (const { name } of await indexedDB.databases()) indexedDB.deleteDatabase(name);
})()`;

export class ClassicContext extends WebDriverContext {
  readonly network = { pending: new Map() };

  /** With `keeps`, the cookies and storage are a profile's, and stay. */
  constructor(
    private readonly classic: Classic,
    log: EventLog,
    conditions: Conditions,
    private readonly keeps: boolean,
  ) {
    super(classic, log, conditions);
    // The kind of a dialog is not told. Taking each for a question keeps the guards on the careful side.
    classic.onDialog = (id, message) => this.tabs.find((tab) => tab.id === id)?.showDialog("confirm", message);
  }

  get lost(): string | undefined {
    return this.classic.lost;
  }

  async reset(startUrl: string): Promise<void> {
    const { classic } = this;
    const [first, ...others] = this.tabs;
    if (!first) {
      const [id] = await classic.send<string[]>(undefined, "GET", "/window/handles");
      if (!id) throw new ProofwalkError("The browser has no tab open. Open the target again.");
      this.activate(this.add(id));
      return void (await this.fit(this.tab));
    }
    if (this.tab.dialog) await classic.answer(this.tab.id, false).catch(ignore);
    this.tab.hideDialog();
    for (const tab of others) await this.closeTab(tab);
    if (this.keeps || !startUrl.startsWith("http")) return;
    const place = { tab: first.id, frames: [] };
    // Only the site that is open can be made to forget.
    if (!first.url.startsWith(`${new URL(startUrl).origin}/`)) await classic.navigate(first.id, startUrl).catch(ignore);
    await classic.evaluate(place, FORGET).catch(ignore);
    await classic.send(place, "DELETE", "/cookie").catch(ignore);
    await classic.navigate(first.id, "about:blank").catch(ignore);
  }

  async refresh(): Promise<void> {
    const driven = this.tab;
    // A dialog may be closed by hand, or by a native command.
    if (driven.dialog && !(await this.classic.lookForDialog(driven.id))) driven.hideDialog();
    if (driven.dialog) return;
    const ids = await unlessInterrupted(driven.bound(this.classic.send<string[]>(undefined, "GET", "/window/handles")));
    for (const id of ids ?? []) if (!this.tabs.some((tab) => tab.id === id)) this.add(id, driven);
    for (const tab of [...this.tabs]) if (ids && !ids.includes(tab.id)) this.remove(tab);
    const { tab } = this;
    const news = await this.readEvents(true);
    if (!news) return;
    if (news.id !== tab.documentId) {
      tab.documentId = news.id;
      const failed = /^(about:\w*error|chrome-error:)/.test(news.address);
      tab.reply = failed && !news.status ? { failure: "the browser shows its error page" } : { status: news.status };
      tab.arrive(news.url);
      if (news.status)
        this.log.add({ type: "request", method: "GET", url: tab.url, resource: "document", status: news.status });
    } else if (!tab.failure) tab.moveWithin(news.url);
    if (tab.loading !== LOADING[news.state]) tab.advance(LOADING[news.state]);
    if (news.leaving) tab.leavingSince = Date.now();
  }

  /**
   * A timer that the page set before proofwalk's script came is known only by what it changes. So a new page is
   * watched before its first input, or the tick of a clock would pass for that input's effect.
   */
  override async beforeInput(): Promise<void> {
    if (!this.tab.canAnswer) return;
    const watched = await unlessInterrupted(callIn<number>(this.tab.reader.root, "core", "watchedFor"));
    await sleep(Math.max(0, TWO_TICKS_MS - (watched ?? TWO_TICKS_MS)));
  }

  /** It holds nothing back, and its capabilities say so. */
  enforce = async (): Promise<boolean> => true;

  async close(): Promise<void> {
    for (const tab of this.tabs) tab.end("exited", "The target was closed.");
  }
}
