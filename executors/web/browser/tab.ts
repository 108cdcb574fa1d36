import { TabState } from "../browsing.js";
import { bundleSource, PageReader } from "../documents.js";
import { type CdpConnection, type CdpSession, ignore } from "./cdp.js";
import { recordConsole } from "./console.js";
import { watchDialogs } from "./dialogs.js";
import { type Emulated, emulate, emulateDevice } from "./emulation.js";
import type { EventLog } from "./event-log.js";
import { Frames } from "./frames.js";
import type { CdpNetwork } from "./network.js";

/** What the tabs of one browser context have in common. */
export interface TabHost {
  connection: CdpConnection;
  log: EventLog;
  network: CdpNetwork;
  conditions: Emulated;
  userAgent: string;
  altered: boolean;
}

/** A tab that is reached by CDP. */
export class CdpTab extends TabState {
  /** How often its page has asked to be reloaded. */
  reloads = 0;
  /** Of every page and frame that it has shown. */
  readonly origins = new Set<string>();
  readonly frames: Frames;
  readonly reader: PageReader;
  readonly ready: Promise<unknown>;
  declare chooser?: { session: CdpSession; backendNodeId?: number; multiple: boolean };
  private readonly sessions = new Set<CdpSession>();

  constructor(
    readonly id: string,
    readonly session: CdpSession,
    private readonly host: TabHost,
    readonly opener?: CdpTab,
  ) {
    super();
    this.frames = new Frames(session, (work, isFrame) => this.bound(work, isFrame));
    this.reader = new PageReader(this.frames.top);
    this.watchLoading();
    watchDialogs(session, host.log, (dialog) => {
      this.dialog = dialog;
      this.advancedAt = Date.now();
      this.changes.emit("change");
    });
    session.on("Inspector.targetCrashed", () =>
      this.end("crashed", "The page's process crashed or ran out of memory."),
    );
    session.on("Runtime.consoleAPICalled", () => (this.loggedAt = Date.now()));
    this.ready = this.prepare(session);
  }

  override end(presence: "crashed" | "exited", detail: string): void {
    for (const { id } of this.sessions) this.host.network.forget(id);
    super.end(presence, detail);
  }

  /** Stops its scripts. A page that is being closed is past interception, and could send what was held. */
  async stopScripts(): Promise<void> {
    if (!this.host.network.judgesRequests || this.gone) return;
    const stops = [...this.sessions].map((each) => each.send("Emulation.setScriptExecutionDisabled", { value: true }));
    await this.bound(Promise.allSettled(stops), true).catch(() => {});
  }

  /** Applies the host's conditions anew. */
  async emulate(): Promise<void> {
    const applied = [...this.sessions].map((each) => emulate(each, this.host.conditions, each === this.session));
    await this.bound(Promise.allSettled(applied));
  }

  /** Sets up the tab, or a frame of it that has its own process, while the browser holds it at its start. */
  private prepare(session: CdpSession): Promise<unknown> {
    const { connection, conditions, network, log, userAgent } = this.host;
    this.sessions.add(session);
    this.frames.watch(session);
    recordConsole(session, log);
    session.on("Target.attachedToTarget", ({ sessionId, targetInfo }) => {
      const child = connection.session(sessionId);
      if (targetInfo.type !== "worker") this.host.altered = true;
      if (targetInfo.type === "iframe") return void this.prepare(child);
      if (targetInfo.type === "worker") network.watch(child);
      child.send("Runtime.runIfWaitingForDebugger").catch(ignore);
    });
    session.on("Target.detachedFromTarget", ({ sessionId }) => {
      for (const each of this.sessions) if (each.id === sessionId) this.sessions.delete(each);
      this.frames.forget((world) => world.session.id === sessionId);
      network.forget(sessionId);
    });
    session.on(
      "Page.frameNavigated",
      ({ frame }) => frame.url.startsWith("http") && this.origins.add(new URL(frame.url).origin),
    );
    session.on("Page.fileChooserOpened", ({ backendNodeId, mode }) => {
      this.chooser = { session, backendNodeId, multiple: mode === "selectMultiple" };
      log.add({ type: "chooser" });
      this.changes.emit("change");
    });
    session.on("Page.frameRequestedNavigation", ({ url, frameId, disposition, reason }) => {
      if (reason === "reload" && frameId === this.id) this.reloads++;
      if (disposition === "currentTab" && frameId === this.id && url.startsWith("http")) this.leavingSince = Date.now();
      if (!/^(https?|about|blob|data|javascript|file):/.test(url)) log.add({ type: "handoff", what: `opened ${url}` });
    });
    session.on(
      "Page.frameStartedLoading",
      ({ frameId }) => frameId !== this.id && this.loadingFrames.set(frameId, Date.now()),
    );
    session.on("Page.frameStoppedLoading", ({ frameId }) => {
      if (this.loadingFrames.delete(frameId)) this.frameLoadedAt = Date.now();
    });
    session.on(
      "Page.frameDetached",
      ({ frameId, reason }) => reason === "remove" && this.loadingFrames.delete(frameId),
    );
    network.watch(session);
    return Promise.allSettled([
      session.send("Page.enable"),
      session.send("Runtime.enable"),
      session.send("Page.addScriptToEvaluateOnNewDocument", { source: bundleSource("core"), runImmediately: true }),
      session.send("Page.setInterceptFileChooserDialog", { enabled: true }),
      session.send("Target.setAutoAttach", { autoAttach: true, waitForDebuggerOnStart: true, flatten: true }),
      emulateDevice(session, conditions, userAgent),
      emulate(session, conditions, session === this.session),
      session.send("Runtime.runIfWaitingForDebugger"),
    ]);
  }

  private watchLoading(): void {
    const { session, host } = this;
    let request: { id?: string; status?: number; failure?: string } = {};
    const advance = (loading: CdpTab["loading"]): void => {
      this.loading = loading;
      this.advancedAt = Date.now();
      this.leavingSince = undefined;
      this.changes.emit("change");
    };
    session.on("Page.frameStartedNavigating", ({ frameId, navigationType }) => {
      if (frameId === this.id && !/sameDocument/i.test(navigationType)) advance("requested");
    });
    session.on("Network.requestWillBeSent", ({ frameId, type, requestId }) => {
      if (frameId !== this.id || type !== "Document") return;
      request = { id: requestId };
      advance("requested");
    });
    session.on("Network.responseReceived", ({ requestId, response }) => {
      if (requestId === request.id) request.status = response.status;
    });
    session.on("Network.loadingFailed", ({ requestId, errorText, canceled }) => {
      if (requestId !== request.id) return;
      request.failure = errorText;
      if (canceled) advance(undefined);
    });
    session.on("Page.frameNavigated", ({ frame }) => {
      if (frame.parentId) return;
      this.url = frame.unreachableUrl ?? frame.url + (frame.urlFragment ?? "");
      this.failure = frame.unreachableUrl && request.status === undefined ? (request.failure ?? "failed") : undefined;
      this.loads++;
      this.chooser = undefined;
      this.loadingFrames.clear();
      host.log.add({ type: "navigation", url: this.url, status: request.status });
      advance("parsing");
    });
    session.on("Page.navigatedWithinDocument", ({ frameId, url }) => {
      if (frameId === this.id) this.leavingSince = undefined;
      if (frameId !== this.id || url === this.url) return;
      // An empty fragment leads nowhere: it is what a link that only looks like one leaves behind.
      if (url.replace(/#!?$/, "") !== this.url.replace(/#!?$/, "")) host.log.add({ type: "navigation", url });
      this.url = url;
    });
    session.on("Page.domContentEventFired", () => this.loading === "parsing" && advance("parsed"));
    session.on("Page.frameStoppedLoading", ({ frameId }) => frameId === this.id && advance(undefined));
  }
}
