import { isDevRequest, isOutdatedDependency } from "../../../src/core/dev-server.js";
import { type CdpSession, ignore } from "./cdp.js";
import type { EventLog } from "./event-log.js";
import { faultFor, type NetworkFault, REPLIES, SLOW_MS } from "./faults.js";
import { type HoldRules, reasonToHold } from "./holding.js";
import type { LongPolls } from "./long-polls.js";

interface PendingRequest {
  method: string;
  url: string;
  resource: string;
  since: number;
  status?: number;
  /** What the page asked for, before any redirect. */
  asked?: string;
  held?: boolean;
  session: CdpSession;
}

/** Requests that never end are forgotten past this many. */
const MAX_PENDING = 2000;
/** The page, or the browser on its behalf, gave the request up. */
const GIVEN_UP = /ERR_ABORTED|ERR_BLOCKED_BY_CLIENT|ERR_CACHE_MISS/;

const BROKEN_OFF = /CONTENT_LENGTH_MISMATCH|INCOMPLETE_CHUNKED_ENCODING/;
/** Pausing pictures and scripts too would slow every page down. */
const WRITING_RESOURCES = ["Document", "XHR", "Fetch", "Ping", "Other"] as const;

const isScriptRead = (method: string, resource: string): boolean => method === "GET" && /^(xhr|fetch)$/i.test(resource);

/** Records the requests of one browser context, and holds back those that its rules forbid. */
export class CdpNetwork {
  readonly pending = new Map<string, PendingRequest>();
  /** Fetches that have their headers, and whose body may yet break off. */
  private readonly unread = new Map<string, PendingRequest>();
  private readonly sessions = new Set<CdpSession>();
  private rules: HoldRules;
  private emptyPages = false;
  private fault: NetworkFault = { mode: "normal" };

  constructor(
    private readonly log: EventLog,
    private readonly offline: boolean,
    readonly longPolls: LongPolls,
    private readonly tabs: {
      isTab(frameId: string): boolean;
      onHeld(frameId: string): void;
      address(): string | undefined;
    },
  ) {
    this.rules = { offline };
  }

  /** The rules last until the next action, since what an action starts may come after it has settled. */
  async setRules({ requests, origins }: HoldRules): Promise<void> {
    const before = JSON.stringify(this.patterns);
    this.rules = { offline: this.offline, requests, origins };
    if (before !== JSON.stringify(this.patterns))
      await Promise.all([...this.sessions].map((each) => this.intercept(each)));
  }

  async setFault(fault: NetworkFault): Promise<void> {
    this.fault = fault;
    await Promise.all([...this.sessions].map((each) => this.intercept(each)));
  }

  /** While `work` runs, every request is answered here with an empty page. */
  async withEmptyPages(work: () => Promise<void>): Promise<void> {
    for (const emptyPages of [true, false]) {
      this.emptyPages = emptyPages;
      await Promise.all([...this.sessions].map((each) => this.intercept(each)));
      if (emptyPages) await work();
    }
  }

  get judgesRequests(): boolean {
    return this.rules.requests !== undefined;
  }

  private get patterns() {
    const { offline, requests, origins } = this.rules;
    if (this.emptyPages || offline || requests?.everyResource) return [{ urlPattern: "*" }];
    if (requests || this.fault.mode !== "normal") return WRITING_RESOURCES.map((resourceType) => ({ resourceType }));
    return origins?.length ? [{ resourceType: "Document" as const }] : undefined;
  }

  private intercept(session: CdpSession): Promise<unknown> {
    const { patterns } = this;
    return (patterns ? session.send("Fetch.enable", { patterns }) : session.send("Fetch.disable")).catch(ignore);
  }

  forget(sessionId: string | undefined): void {
    for (const session of this.sessions) if (session.id === sessionId) this.sessions.delete(session);
    for (const [id, sent] of this.pending) if (sent.session.id === sessionId) this.pending.delete(id);
  }

  watch(session: CdpSession): void {
    this.sessions.add(session);
    session
      .send("Network.enable", { maxTotalBufferSize: 1, maxResourceBufferSize: 1, maxPostDataSize: 1 })
      .catch(ignore);
    if (this.patterns) void this.intercept(session);
    session.on("Network.requestWillBeSent", ({ requestId, request: { method, url }, type = "Other" }) => {
      if (!url.startsWith("http") || isDevRequest(url) || (type === "Other" && url.endsWith("/favicon.ico"))) return;
      if (isScriptRead(method, type)) this.longPolls.started(url);
      const { held, asked = url } = this.pending.get(requestId) ?? {};
      this.pending.set(requestId, {
        method,
        url,
        resource: type.toLowerCase(),
        since: Date.now(),
        session,
        held,
        asked,
      });
      if (this.pending.size > MAX_PENDING) this.pending.delete(this.pending.keys().next().value as string);
    });
    session.on("Network.responseReceived", ({ requestId, response: { status } }) => {
      const sent = this.pending.get(requestId);
      if (sent) sent.status = status;
      // A body that nobody reads never finishes, and a failure's body is seldom read.
      if (sent?.resource === "fetch" && status < 400) this.unread.set(requestId, sent);
      if (this.unread.size > MAX_PENDING) this.unread.delete(this.unread.keys().next().value as string);
      if (sent && (status >= 400 || sent.resource === "fetch") && sent.resource !== "document") this.finish(requestId);
    });
    session.on("Network.loadingFinished", ({ requestId }) => this.finish(requestId));
    session.on("Network.loadingFailed", ({ requestId, errorText, canceled, blockedReason, corsErrorStatus }) => {
      const cut = BROKEN_OFF.test(errorText) && (this.pending.get(requestId) ?? this.unread.get(requestId));
      if (cut && !/eventsource|media/.test(cut.resource)) this.pending.set(requestId, { ...cut, status: undefined });
      const failure = corsErrorStatus ? `CORS: ${corsErrorStatus.corsError}` : errorText || `blocked: ${blockedReason}`;
      this.finish(requestId, canceled || GIVEN_UP.test(errorText) ? undefined : failure);
    });
    session.on("Network.webSocketCreated", ({ url }) => {
      const why = reasonToHold({ method: "GET", url }, false, { offline: this.offline });
      if (why) this.log.add({ type: "held", method: "GET", url, why });
    });
    session.on("Fetch.requestPaused", ({ requestId, networkId, request, resourceType, frameId }) => {
      if (this.emptyPages) {
        const responseHeaders = [{ name: "content-type", value: "text/html" }];
        return void session
          .send("Fetch.fulfillRequest", { requestId, responseCode: 200, responseHeaders, body: "" })
          .catch(ignore);
      }
      const navigates = resourceType === "Document" && this.tabs.isTab(frameId);
      const { method, url, postData: body } = request;
      const resource = resourceType.toLowerCase();
      const fault = faultFor({ method, url, body, resource }, this.fault);
      if (fault === "fail" || fault === "refuse")
        return void session.send("Fetch.fulfillRequest", { requestId, ...REPLIES[fault] }).catch(ignore);
      if (fault === "drop")
        return void session.send("Fetch.failRequest", { requestId, errorReason: "ConnectionReset" }).catch(ignore);
      const why = reasonToHold({ method, url, body, resource, page: this.tabs.address() }, navigates, this.rules);
      const send = () => session.send("Fetch.continueRequest", { requestId }).catch(ignore);
      if (!why) return void (fault === "slow" ? setTimeout(send, SLOW_MS) : send());
      const asked = this.pending.get(networkId ?? "")?.asked;
      this.log.add({
        type: "held",
        method,
        url,
        why,
        resource,
        ...(asked && asked !== url && { redirectedFrom: asked }),
      });
      if (networkId) this.pending.set(networkId, { method, url, resource: "held", since: 0, session, held: true });
      // An aborted navigation leaves the page as it is, where a blocked one would show an error page.
      const errorReason = resourceType === "Document" ? "Aborted" : "BlockedByClient";
      session.send("Fetch.failRequest", { requestId, errorReason }).catch(ignore);
      if (navigates) this.tabs.onHeld(frameId);
    });
  }

  private finish(requestId: string, failure?: string): void {
    const sent = this.pending.get(requestId);
    this.pending.delete(requestId);
    if (!sent || sent.held || (sent.status === undefined && !failure)) return;
    const { method, url, resource, status } = sent;
    if (isScriptRead(method, resource)) this.longPolls.answered(url, status !== undefined && status < 400);
    if (isOutdatedDependency(url, status)) return;
    this.log.add({
      type: "request",
      method,
      url,
      resource,
      status,
      failure: status === undefined ? failure : undefined,
    });
  }
}
