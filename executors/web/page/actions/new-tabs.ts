// chromedriver lets the first request of a new tab go before it can be held back, so here the tab is not opened.
import type { AppEvent } from "../../../../src/core/events.js";
import type { MessageRules } from "../../../../src/core/requests.js";
import { isLoopback } from "../../../../src/core/target.js";
import { native, patch, spy } from "../watch/patch.js";

/** A form that posts to a new tab is held where a WebSocket message would be. */
interface TabRules extends Partial<MessageRules> {
  origins?: readonly string[];
}

let rules: TabRules | undefined;

export const guardNewTabs = (given: TabRules): void => {
  rules = given;
};

function opensTab(target: string): boolean {
  const name = target || (document.querySelector("base")?.target ?? "");
  const frames = [...document.querySelectorAll("iframe")].map((frame) => frame.name);
  return !["", "_self", "_top", "_parent", window.name, ...frames].includes(name);
}

export function holdNewTabs(note: (event: AppEvent) => void): void {
  function holds(method: string, address: string, target: string): boolean {
    if (!rules || !opensTab(target) || !URL.canParse(address, document.baseURI)) return false;
    const { href: url, origin } = new URL(address, document.baseURI);
    const foreign = /^https?:/.test(url) && rules.origins?.length && !rules.origins.includes(origin);
    const write = rules.remote && !isLoopback(url) ? "write" : rules.local;
    const why = foreign ? "origin" : method === "POST" ? write : undefined;
    if (why) note({ type: "held", method, url, why });
    return why !== undefined;
  }
  function holdsForm(form: HTMLFormElement, submitter?: Element | null): boolean {
    const read = (name: string) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name) ?? "";
    return holds(read("method").toUpperCase() || "GET", read("action"), read("target"));
  }
  const holdLink = (event: Event): void => {
    const link = event.composedPath().find((each) => each instanceof HTMLAnchorElement);
    if (!event.defaultPrevented && link?.href && holds("GET", link.href, link.target)) event.preventDefault();
  };
  native.listen.call(window, "click", holdLink);
  spy(HTMLElement.prototype, "click", (self) => self.isConnected || native.listen.call(self, "click", holdLink));
  native.listen.call(window, "submit", (event) => {
    const { target, submitter, defaultPrevented } = event as SubmitEvent;
    if (!defaultPrevented && target instanceof HTMLFormElement && holdsForm(target, submitter)) event.preventDefault();
  });
  patch(HTMLFormElement.prototype, "submit", (proceed, self) => (holdsForm(self) ? undefined : proceed()));
  patch(window, "open", (proceed, _self, [url = "", target]) =>
    holds("GET", String(url), String(target || "_blank")) ? null : proceed(),
  );
}
