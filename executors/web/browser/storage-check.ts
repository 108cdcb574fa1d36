// Whether a saved login can sign in at the target. One that cannot would leave a run on the pages of a guest.
import type { AppEvent } from "../../../src/core/events.js";
import { isLoopback } from "../../../src/core/target.js";
import { oneLine } from "../../../src/core/text.js";
import { isLoginName, tokensInItem } from "../../../src/core/tokens.js";
import type { StorageState } from "./storage-schema.js";

type StoredCookie = StorageState["cookies"][number];

const MOST_REDIRECTS = 5;

const hostOf = ({ domain, url = "" }: StoredCookie): string =>
  domain ?? (URL.canParse(url) ? new URL(url).hostname : "");

function isSentTo(cookie: StoredCookie, { hostname, protocol, href }: URL): boolean {
  const host = hostOf(cookie).toLowerCase();
  if (cookie.secure && protocol === "http:" && !isLoopback(href)) return false;
  return host.startsWith(".") ? `.${hostname}`.endsWith(host) : hostname === host;
}

export function tokensInState({ cookies, origins }: StorageState): string[] {
  const stored = origins.flatMap(({ localStorage, sessionStorage = [] }) => [...localStorage, ...sessionStorage]);
  return [...cookies, ...stored].flatMap(({ name, value }) => tokensInItem(name, value));
}

/** The pages that the first load went through, and what it asked of the target's own site, such as its API. */
export function addressesAsked(target: string, events: readonly AppEvent[]): string[] {
  const siteOf = (url: string): string => (isLoopback(url) ? "" : new URL(url).hostname.split(".").slice(-2).join());
  return events.flatMap((event) => {
    if (event.type === "navigation") return event.url;
    const isData = event.type === "request" && /^(fetch|xhr)$/i.test(event.resource);
    return isData && siteOf(event.url) === siteOf(target) ? event.url : [];
  });
}

/** The other host to which the target sends a visitor who has no login, as single sign-on does. It is not asked. */
export async function signInHost(target: string): Promise<string[]> {
  let url = target;
  for (let redirects = 0; redirects < MOST_REDIRECTS; redirects++) {
    const reply = await fetch(url, { redirect: "manual", signal: AbortSignal.timeout(5000) }).catch(() => undefined);
    await reply?.body?.cancel();
    const location = reply?.headers.get("location");
    if (!location || !URL.canParse(location, url)) break;
    url = new URL(location, url).href;
    if (new URL(url).hostname !== new URL(target).hostname) return [url];
  }
  return [];
}

/** Why a state holds no login for the target or for the `others` that serve it, with the next step. */
export function whyNoLogin(state: StorageState, target: string, others: readonly string[], now = Date.now()) {
  const urls = [target, ...others].flatMap((url) => (URL.canParse(url) ? new URL(url) : []));
  const { origin } = new URL(target);
  const cookies = state.cookies.filter((cookie) => urls.some((url) => isSentTo(cookie, url)));
  const origins = state.origins.filter((each) => urls.some((url) => url.origin === new URL(each.origin).origin));
  if (cookies.length + origins.length === 0) {
    const hosts = [...new Set([...state.cookies.map(hostOf), ...state.origins.map((each) => each.origin)])];
    if (hosts.length === 0) return `holds no cookie and no storage. Sign in at ${origin}, and save it again.`;
    if (state.cookies.some((cookie) => isSentTo({ ...cookie, secure: false }, new URL(target))))
      return `has only Secure cookies for ${origin}, which are not sent over http. Give the target's https address.`;
    const next = "Give the target by that name, or sign in there and save it again";
    return `is for ${oneLine(hosts.join(", "))}, and none of its cookies or storage applies to ${origin}. ${next}. For a sign-on host, give explore --allow-origin.`;
  }
  const expired = cookies.filter(({ expires = -1 }) => expires >= 0 && expires * 1000 <= now);
  const live = cookies.filter((cookie) => !expired.includes(cookie));
  if (expired.length === 0 || tokensInState({ cookies: live, origins }).length > 0) return undefined;
  // A setting such as the theme outlives the login.
  const mayBeLogin = ({ name }: StoredCookie): boolean => isLoginName(name);
  if (live.some(mayBeLogin) || (live.length > 0 && !expired.some(mayBeLogin))) return undefined;
  const last = new Date(Math.max(...expired.map(({ expires = 0 }) => expires)) * 1000).toISOString().slice(0, 16);
  return `has expired: its login cookies for ${origin} ended on ${last.replace("T", " ")} UTC. Sign in, and save it again.`;
}
