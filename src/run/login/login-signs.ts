// What an app shows to a visitor who is not signed in. A sound app shows each of these to others too, so none is proof.
import { addressPattern } from "../../checks/keys.js";
import type { Driver } from "../../core/driver.js";
import type { AppEvent } from "../../core/events.js";
import type { Observation } from "../../core/observation.js";
import type { Outcome } from "../../core/outcome.js";
import { oneLine, quote } from "../../core/text.js";
import { addressOf } from "../../snapshot/address.js";
import { formKey, isLoginAddress, loginFormOn } from "../../snapshot/login-form.js";
import { eventReader, sinceLoad } from "../events/reader.js";

/** 419 and 440 are what Laravel and IIS answer when a session has run out. */
const NOT_SIGNED_IN = new Set([401, 403, 419, 440]);

/** A screen, and what its page did as it loaded. */
export interface Loaded {
  screen: Observation;
  events: AppEvent[];
}

/** Each sign is a phrase for the report, and is the same whenever it is met. */
export function signsOn(screen: Observation): string[] {
  const { url, nodes } = screen;
  const form = loginFormOn(screen);
  const link = nodes.find(({ href, visibility }) => visibility !== "hidden" && isLoginAddress(href));
  return [
    form && `a login form asks for ${quote(form.map(({ name }) => name).join(", ") || formKey(form))}`,
    url && isLoginAddress(url) && `the app is at ${quote(addressPattern(url, url))}`,
    link && `the app offers ${quote(link.name)}`,
  ].filter((sign) => typeof sign === "string");
}

export function signsIn(events: readonly AppEvent[], page: string | undefined): string[] {
  return events.flatMap((event) => {
    if (event.type === "held" && event.why === "origin")
      return `the app leads to ${quote(addressPattern(event.url, page))}`;
    if (event.type !== "request" || !/^(document|fetch|xhr)$/i.test(event.resource)) return [];
    const path = quote(addressPattern(event.url, page));
    if (NOT_SIGNED_IN.has(event.status ?? 0)) return `${oneLine(event.method, 10)} ${path} answers ${event.status}`;
    const sentOn = event.resource !== "document" && event.method === "GET" && isLoginAddress(event.url);
    return sentOn ? `a request is sent on to ${path}` : [];
  });
}

/** The address that a step asked for, where it opened one or followed a link. */
export function addressAsked({ action, element }: Outcome, before: Observation): string | undefined {
  if (action.verb === "open")
    return URL.canParse(action.url, before.url) ? new URL(action.url, before.url).href : undefined;
  return before.nodes.find(({ href, name }) => href && name === element?.name)?.href;
}

/** Whether a request for `asked`, which is no login page, has ended on one. */
export function isSentToLogin(asked: string | undefined, now: Observation): boolean {
  if (!asked || !now.url || isLoginAddress(asked)) return false;
  const moved = addressPattern(asked, asked) !== addressPattern(now.url, asked);
  return isLoginAddress(now.url) || (moved && loginFormOn(now) !== undefined);
}

/** Loads an address in an app that has just been opened. */
export async function load(driver: Driver, url: string | undefined): Promise<Loaded> {
  if (url && (await driver.observe()).url !== url)
    await driver.step({ verb: "open", url: addressOf(url, driver.executor.info.startUrl) }, { literal: true });
  return { screen: await driver.latest(), events: sinceLoad(await eventReader(driver)()) };
}

/** Loads an address in a twin, which has the cookies and storage of `driver` and leaves its page alone. */
export async function loadInTwin(driver: Driver, url: string | undefined): Promise<Loaded | undefined> {
  const twin = await driver.fork?.().catch(() => undefined);
  return twin && load(twin, url).finally(() => twin.close());
}
