// Notices what CDP would tell, for a browser that is reached by WebDriver. It is loaded ahead of the core bundle, so
// that its listeners are not taken for the app's.
import type { AppEvent } from "../../../src/core/events.js";
import type { PageEvents } from "../messages.js";
import { holdNewTabs } from "./actions/new-tabs.js";
import { handleOf } from "./dom/handles.js";
import { shared } from "./dom/shared.js";
import { listen, native, patch, spy } from "./watch/patch.js";

const KEPT = 500;
const RESOURCES: Record<string, string> = { img: "image", script: "script", link: "stylesheet", iframe: "document" };

let events: AppEvent[] = [];
let chooser: PageEvents["chooser"];
let leaving = false;
let recording = false;

const note = (event: AppEvent): void => void (events.length < KEPT && events.push(event));
const isFileField = (target: unknown): target is HTMLInputElement =>
  target instanceof HTMLInputElement && target.type === "file" && !target.disabled;

function choose(field: HTMLInputElement): void {
  chooser = { handle: handleOf(field), multiple: field.multiple };
  note({ type: "chooser" });
}

/** WebDriver cannot answer a file chooser, nor close another program, so neither is opened. */
export function keepToThePage(): void {
  const onClick = (event: Event): void => {
    const [target] = event.composedPath();
    if (!isFileField(target)) return;
    event.preventDefault();
    choose(target);
  };
  listen(window, "click", onClick, false);
  holdNewTabs(note);
  patch(HTMLInputElement.prototype, "showPicker", (proceed, self) => (isFileField(self) ? choose(self) : proceed()));
  patch(HTMLElement.prototype, "click", (proceed, self) =>
    isFileField(self) && !self.isConnected ? choose(self) : proceed(),
  );
  native.listen.call(window, "click", (event) => {
    const link = event.composedPath().find((each) => each instanceof HTMLAnchorElement);
    if (event.defaultPrevented || !link?.href || /^(https?|about|blob|data|javascript|file):/.test(link.href)) return;
    event.preventDefault();
    note({ type: "handoff", what: `opened ${link.href}` });
  });
}

function recordRequests(): void {
  const absolute = (url: unknown): string => new URL(String(url), document.baseURI).href;
  patch(window, "fetch", (proceed, _self, [to, init]) => {
    const method = (
      (init as RequestInit | undefined)?.method ?? (to instanceof Request ? to.method : "GET")
    ).toUpperCase();
    return (proceed() as Promise<Response>).then(
      (response) => {
        if (response.status)
          note({ type: "request", method, url: response.url, resource: "fetch", status: response.status });
        return response;
      },
      (error: Error) => {
        const url = absolute(to instanceof Request ? to.url : to);
        if (error?.name === "TypeError" && !leaving)
          note({ type: "request", method, url, resource: "fetch", failure: error.message });
        throw error;
      },
    );
  });
  const opened = new WeakMap<EventTarget, { method: string; url: string }>();
  const onEnd = ({ target, type }: Event): void => {
    const request = target && opened.get(target);
    if (!request || leaving) return;
    const result = type === "load" ? { status: (target as XMLHttpRequest).status } : { failure: "no reply" };
    note({ type: "request", ...request, resource: "xhr", ...result });
  };
  spy(XMLHttpRequest.prototype, "open", (xhr, [method, url]) => {
    opened.set(xhr, { method: String(method).toUpperCase(), url: absolute(url) });
    listen(xhr, "load error", onEnd);
  });
  new PerformanceObserver((list) => {
    for (const {
      name: url,
      initiatorType,
      responseStatus: status,
    } of list.getEntries() as PerformanceResourceTiming[]) {
      const resource = RESOURCES[initiatorType];
      if (resource && status && !url.endsWith("/favicon.ico"))
        note({ type: "request", method: "GET", url, resource, status });
    }
  }).observe({ type: "resource", buffered: true });
}

function record(): void {
  recording = true;
  listen(window, "error", (event) => {
    if (!(event instanceof ErrorEvent)) return;
    const source = event.filename ? `${event.filename}:${event.lineno}` : undefined;
    note({ type: "page-error", message: String(event.error ?? event.message), source });
  });
  listen(window, "unhandledrejection", (event) =>
    note({ type: "page-error", message: String((event as PromiseRejectionEvent).reason) }),
  );
  listen(window, "beforeunload", () => (leaving = true));
  const textOf = (value: unknown) =>
    typeof value === "object" && !(value instanceof Error) ? "[object]" : String(value);
  for (const [name, level] of [
    ["error", "error"],
    ["warn", "warn"],
    ["log", "info"],
  ] as const) {
    spy(console, name, (_, args) => note({ type: "log", level, text: args.map(textOf).join(" ") }));
  }
  recordRequests();
}

/** What has happened since it was last asked. With `all`, errors and requests are recorded from now on. */
export function takeEvents({ all }: { all: boolean }): PageEvents {
  if (all && !recording) record();
  const [loaded] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const page = { id: shared.documentId, url: location.href, status: loaded?.responseStatus || undefined };
  const told = { ...page, address: document.documentURI, state: document.readyState, events, chooser, leaving };
  [events, chooser, leaving] = [[], undefined, false];
  return told;
}

/** Puts text in at the caret, as a paste does. Says whether the caret is in this document. */
export function insert(text: string): boolean {
  if (document.activeElement?.matches("iframe, frame") || (window !== window.top && !document.hasFocus())) return false;
  return document.execCommand("insertText", false, text);
}
