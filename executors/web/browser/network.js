import { ignore } from "./cdp.js";
import { reasonToHold } from "./holding.js";
/** Requests that never end are forgotten past this many. */
const MAX_FLIGHTS = 2000;
/** The page, or the browser on its behalf, gave the request up. */
const GIVEN_UP = /ERR_ABORTED|ERR_BLOCKED_BY_CLIENT|ERR_CACHE_MISS/;
/** Records the requests of one browser context, and holds back those that its rules forbid. */
export class Network {
    log;
    offline;
    tabs;
    flights = new Map();
    sessions = new Set();
    rules;
    emptyPages = false;
    constructor(log, offline, tabs) {
        this.log = log;
        this.offline = offline;
        this.tabs = tabs;
        this.rules = { offline };
    }
    /** The rules last until the next action, since what an action starts may come after it has settled. */
    async setRules({ holdWrites, origins }) {
        const before = JSON.stringify(this.patterns);
        this.rules = { offline: this.offline, holdWrites, origins };
        if (before !== JSON.stringify(this.patterns))
            await Promise.all([...this.sessions].map((each) => this.intercept(each)));
    }
    /** While `work` runs, every request is answered here with an empty page. */
    async withEmptyPages(work) {
        for (const emptyPages of [true, false]) {
            this.emptyPages = emptyPages;
            await Promise.all([...this.sessions].map((each) => this.intercept(each)));
            if (emptyPages)
                await work();
        }
    }
    get patterns() {
        if (this.emptyPages || this.rules.offline || this.rules.holdWrites)
            return [{ urlPattern: "*" }];
        return this.rules.origins?.length ? [{ resourceType: "Document" }] : undefined;
    }
    intercept(session) {
        const { patterns } = this;
        return (patterns ? session.send("Fetch.enable", { patterns }) : session.send("Fetch.disable")).catch(ignore);
    }
    forget(sessionId) {
        for (const session of this.sessions)
            if (session.id === sessionId)
                this.sessions.delete(session);
        for (const [id, flight] of this.flights)
            if (flight.session.id === sessionId)
                this.flights.delete(id);
    }
    watch(session) {
        this.sessions.add(session);
        session
            .send("Network.enable", { maxTotalBufferSize: 1, maxResourceBufferSize: 1, maxPostDataSize: 1 })
            .catch(ignore);
        if (this.patterns)
            void this.intercept(session);
        session.on("Network.requestWillBeSent", ({ requestId, request: { method, url }, type = "Other" }) => {
            if (!url.startsWith("http") || (type === "Other" && url.endsWith("/favicon.ico")))
                return;
            const held = this.flights.get(requestId)?.held;
            this.flights.set(requestId, { method, url, resource: type.toLowerCase(), since: Date.now(), session, held });
            if (this.flights.size > MAX_FLIGHTS)
                this.flights.delete(this.flights.keys().next().value);
        });
        session.on("Network.responseReceived", ({ requestId, response: { status } }) => {
            const flight = this.flights.get(requestId);
            if (flight)
                flight.status = status;
            // A body that nobody reads never finishes, and a failure's body is seldom read.
            if (flight && (status >= 400 || flight.resource === "fetch") && flight.resource !== "document")
                this.land(requestId);
        });
        session.on("Network.loadingFinished", ({ requestId }) => this.land(requestId));
        session.on("Network.loadingFailed", ({ requestId, errorText, canceled, blockedReason, corsErrorStatus }) => {
            const failure = corsErrorStatus ? `CORS: ${corsErrorStatus.corsError}` : errorText || `blocked: ${blockedReason}`;
            this.land(requestId, canceled || GIVEN_UP.test(errorText) ? undefined : failure);
        });
        session.on("Network.webSocketCreated", ({ url }) => {
            const why = reasonToHold({ method: "GET", url, navigates: false }, this.rules);
            if (why)
                this.log.add({ type: "held", method: "GET", url, why });
        });
        session.on("Fetch.requestPaused", ({ requestId, networkId, request, resourceType, frameId }) => {
            if (this.emptyPages) {
                const responseHeaders = [{ name: "content-type", value: "text/html" }];
                return void session
                    .send("Fetch.fulfillRequest", { requestId, responseCode: 200, responseHeaders, body: "" })
                    .catch(ignore);
            }
            const navigates = resourceType === "Document" && this.tabs.isTab(frameId);
            const why = reasonToHold({ ...request, navigates }, this.rules);
            if (!why)
                return void session.send("Fetch.continueRequest", { requestId }).catch(ignore);
            const { method, url } = request;
            this.log.add({ type: "held", method, url, why });
            if (networkId)
                this.flights.set(networkId, { method, url, resource: "held", since: 0, session, held: true });
            // An aborted navigation leaves the page as it is, where a blocked one would show an error page.
            const errorReason = resourceType === "Document" ? "Aborted" : "BlockedByClient";
            session.send("Fetch.failRequest", { requestId, errorReason }).catch(ignore);
            if (navigates)
                this.tabs.onHeld(frameId);
        });
    }
    land(requestId, failure) {
        const flight = this.flights.get(requestId);
        this.flights.delete(requestId);
        if (!flight || flight.held || (flight.status === undefined && !failure))
            return;
        const { method, url, resource, status } = flight;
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
