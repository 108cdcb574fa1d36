// Cookies and web storage: loaded from a Playwright storage-state file, and copied from one context to another.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { decodeText } from "../../../src/core/decode.js";
import { messageOf, usageError } from "../../../src/core/errors.js";
import { oneLine } from "../../../src/core/text.js";
import { callIn } from "../documents.js";
import { ignore } from "./cdp.js";
import type { CdpContext } from "./context.js";
import type { StorageState } from "./storage-schema.js";

const EMPTY_PAGE_MS = 10_000;

export const EMPTY_STATE: StorageState = { cookies: [], origins: [] };

export async function readStorageState(file: string): Promise<StorageState> {
  const { parseStorageState } = await import("./storage-schema.js");
  try {
    return parseStorageState(await decodeText(await readFile(file), "it"));
  } catch (error) {
    throw usageError(
      `Cannot load ${file}: ${oneLine(messageOf(error)).replace(/\.$/, "")}. Give a file that Playwright's storageState() wrote.`,
    );
  }
}

async function cookiesOf({ connection, id }: CdpContext): Promise<StorageState["cookies"]> {
  const { cookies } = await connection.root.send("Storage.getCookies", { browserContextId: id });
  return cookies.map(({ name, value, domain, path, expires, httpOnly, secure, sameSite }) => ({
    ...{ name, value, domain, path },
    ...{ expires, httpOnly, secure, sameSite },
  }));
}

/** All cookies, and the storage of the page that is open. */
export async function currentState(context: CdpContext): Promise<StorageState> {
  const { tab } = context;
  const items = async (area: string) => {
    const read = await callIn<Record<string, string>>(tab.frames.top, "core", "getState", { area }).catch(ignore);
    return Object.entries(read ?? {}).map(([name, value]) => ({ name, value }));
  };
  const [cookies, localStorage, sessionStorage] = await Promise.all([
    cookiesOf(context),
    items("local"),
    items("session"),
  ]);
  const holdsAny = localStorage.length + sessionStorage.length > 0;
  return { cookies, origins: holdsAny ? [{ origin: new URL(tab.url).origin, localStorage, sessionStorage }] : [] };
}

/** Storage can only be reached from a page of its origin, so the tab is shown an empty one that no server is asked for. */
export function showEmptyPage({ tab, network }: CdpContext, origin: string): Promise<void> {
  return network.withEmptyPages(async () => {
    const { loads } = tab;
    await tab.bound(tab.session.send("Page.navigate", { url: new URL("/proofwalk-empty-page", origin).href }));
    await tab.until(() => tab.loads > loads && !tab.loading, EMPTY_PAGE_MS);
  });
}

export async function seed(context: CdpContext, { cookies, origins }: StorageState): Promise<void> {
  const { connection, id, tab } = context;
  const lasting = cookies.map((cookie) => ({ ...cookie, expires: cookie.expires === -1 ? undefined : cookie.expires }));
  if (cookies.length > 0) await connection.root.send("Storage.setCookies", { cookies: lasting, browserContextId: id });
  for (const { origin, localStorage, sessionStorage = [] } of origins) {
    await showEmptyPage(context, origin);
    for (const [area, items] of Object.entries({ localStorage, sessionStorage })) {
      await tab.frames.top.evaluate(
        `for (const { name, value } of ${JSON.stringify(items)}) ${area}.setItem(name, value)`,
      );
    }
  }
}

// A browser forgets session cookies when it closes, and most logins are one.
const sessionCookieFile = (profile: string): string => join(profile, "proofwalk-cookies.json");

export async function keepSessionCookies(context: CdpContext, profile: string): Promise<void> {
  const cookies = (await cookiesOf(context)).filter(({ expires }) => expires === -1);
  const { default: writeFileAtomic } = await import("write-file-atomic");
  await writeFileAtomic(sessionCookieFile(profile), JSON.stringify({ schema_version: 1, cookies }), { mode: 0o600 });
}

export async function keptSessionCookies(profile: string): Promise<StorageState["cookies"]> {
  return (await readStorageState(sessionCookieFile(profile)).catch(() => EMPTY_STATE)).cookies;
}
