// Records the requests of one user context by BiDi, and holds back those that its rules forbid.
import { ignore } from "../../web/browser/cdp.js";
import type { EventLog } from "../../web/browser/event-log.js";
import { type HoldRules, reasonToHold } from "../../web/browser/holding.js";
import type { Bidi } from "./bidi.js";
import type { Tab } from "./tab.js";

interface Traffic {
  context: string | null;
  navigation: string | null;
  isBlocked: boolean;
  request: { request: string; method: string; url: string; destination?: string; initiatorType?: string | null };
  response?: { status: number };
  errorText?: string;
}

interface Host {
  offline?: boolean;
  tabOf(context: string): Tab | undefined;
  /** Closes a new tab whose only page was held back. */
  dropIfEmpty(tab: Tab): void;
}

/** Requests that never end are forgotten past this many. */
const MAX_PENDING = 2000;
/** The page, or the browser on its behalf, gave the request up. */
const GIVEN_UP = /ABORT|CANCEL|BLOCKED_BY_CLIENT|CACHE_MISS|PARSED_DATA_CACHED/i;
const RESOURCES: Record<string, string> = {
  ...{ style: "stylesheet", iframe: "document", frame: "document", audio: "media", video: "media" },
  ...{ xmlhttprequest: "xhr", beacon: "ping", img: "image" },
};

/** The networks of one connection. There is one intercept for all, since it sees every request. */
const shared = new WeakMap<Bidi, { networks: Set<Network>; intercept: Promise<string | undefined> }>();

export class Network {
  readonly pending = new Map<string, { method: string; url: string; resource: string; since: number; tab?: Tab }>();
  readonly listeners: [string, (traffic: Traffic) => void][] = [
    ["network.beforeRequestSent", (traffic) => this.depart(traffic)],
    ["network.responseStarted", (traffic) => this.noteTraffic(traffic)],
    ["network.responseCompleted", (traffic) => this.finish(traffic)],
    ["network.fetchError", (traffic) => this.finish(traffic)],
  ];
  private rules: HoldRules = {};
  private readonly all: Set<Network>;

  constructor(
    private readonly bidi: Bidi,
    private readonly log: EventLog,
    private readonly host: Host,
  ) {
    const state = shared.get(bidi) ?? { networks: new Set(), intercept: Promise.resolve(undefined) };
    shared.set(bidi, state);
    this.all = state.networks.add(this);
  }

  /** The rules last until the next action. Says whether those on requests and on leaving loopback are in force. */
  async enforce({ requests, origins }: HoldRules): Promise<boolean> {
    this.rules = { offline: this.host.offline, requests, origins };
    const state = shared.get(this.bidi);
    if (!state || !(this.host.offline || requests || origins?.length)) return true;
    const add = () => this.bidi.send<{ intercept: string }>("network.addIntercept", { phases: ["beforeRequestSent"] });
    state.intercept = state.intercept.then(async (id) => id ?? (await add().catch(ignore))?.intercept);
    return (await state.intercept) !== undefined || !(requests || this.host.offline);
  }

  stop(): void {
    this.all.delete(this);
  }

  private depart({ context, navigation, isBlocked, request: { request, method, url, ...kind } }: Traffic): void {
    const tab = this.host.tabOf(context ?? "");
    const navigates = navigation !== null && tab?.id === context;
    let why = tab && reasonToHold({ method, url, page: tab.url }, navigates, this.rules);
    if (!tab) {
      // A worker's request belongs to no tab. The first network answers for it, by the strictest rules of all.
      const networks = [...this.all];
      if (networks[0] !== this || networks.some(({ host }) => host.tabOf(context ?? ""))) return;
      why = networks.map(({ rules }) => reasonToHold({ method, url }, false, rules)).find(Boolean);
    }
    if (isBlocked && why) {
      this.pending.delete(request);
      const resource = navigation ? "document" : undefined;
      if (tab || why !== "offline") this.log.add({ type: "held", method, url, why, resource });
      // An empty answer leaves the page as it is, where a failure would show an error page.
      const [command, more] = navigation
        ? ["provideResponse", { statusCode: 204, headers: [], body: { type: "string", value: "" } }]
        : ["failRequest"];
      this.bidi.send(`network.${command}`, { request, ...more }).catch(ignore);
      if (navigates && tab) {
        tab.advance(undefined);
        this.host.dropIfEmpty(tab);
      }
      return;
    }
    if (isBlocked) this.bidi.send("network.continueRequest", { request }).catch(ignore);
    if (!tab || !url.startsWith("http") || url.endsWith("/favicon.ico")) return;
    const word = kind.destination || kind.initiatorType || "fetch";
    const resource = navigation ? "document" : (RESOURCES[word] ?? word);
    this.pending.set(request, { method, url, resource, since: Date.now(), tab: navigates ? tab : undefined });
    if (this.pending.size > MAX_PENDING) this.pending.delete(this.pending.keys().next().value as string);
    if (navigates) {
      tab.reply = {};
      tab.advance("requested");
    }
  }

  private noteTraffic(traffic: Traffic): void {
    const sent = this.pending.get(traffic.request.request);
    const status = traffic.response?.status ?? 0;
    if (sent?.tab) sent.tab.reply = { status };
    if (status === 204 || status === 205) sent?.tab?.advance(undefined);
    // A body that nobody reads never finishes, and a failure's body is seldom read.
    if (status >= 400 || sent?.resource === "fetch") this.finish(traffic);
  }

  private finish({ request: { request, url: landed }, response, errorText = "" }: Traffic): void {
    const sent = this.pending.get(request);
    // The next leg of a redirect has the same id.
    if (!sent || sent.url !== landed) return;
    this.pending.delete(request);
    const { method, url, resource, tab } = sent;
    const failure = response || GIVEN_UP.test(errorText) ? undefined : errorText;
    if (response || failure)
      this.log.add({ type: "request", method, url, resource, status: response?.status, failure });
    if (!tab || response || tab.loading !== "requested") return;
    if (failure) [tab.reply, tab.url] = [{ failure }, url];
    else if (![...this.pending.values()].some((other) => other.tab === tab)) tab.advance(undefined);
  }
}
