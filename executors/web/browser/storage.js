// Cookies and web storage: loaded from a Playwright storage-state file, and copied from one context to another.
import { readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { messageOf, usageError } from "../../../src/core/errors.js";
import { oneLine } from "../../../src/core/text.js";
import { callIn } from "../documents.js";
import { ignore } from "./cdp.js";
export const EMPTY_STATE = { cookies: [], origins: [] };
export async function readStorageState(file) {
    const { parseStorageState } = await import("./storage-schema.js");
    try {
        return parseStorageState(await readFile(file));
    }
    catch (error) {
        throw usageError(`Cannot load ${file}: ${oneLine(messageOf(error))}. Give a file that Playwright's storageState() wrote.`);
    }
}
export async function cookiesOf({ connection, id }) {
    const { cookies } = await connection.root.send("Storage.getCookies", { browserContextId: id });
    return cookies.map(({ name, value, domain, path, expires, httpOnly, secure, sameSite }) => ({
        ...{ name, value, domain, path },
        ...{ expires, httpOnly, secure, sameSite },
    }));
}
/** All cookies, and the storage of the page that is open. */
export async function currentState(context) {
    const { tab } = context;
    const items = async (area) => {
        const read = await callIn(tab.frames.top, "core", "getState", { area }).catch(ignore);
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
/** Storage can only be written from a page of its origin, so the tab is shown an empty one that no server is asked for. */
export async function seed(context, { cookies, origins }) {
    const { connection, id, tab, network } = context;
    const lasting = cookies.map((cookie) => ({ ...cookie, expires: cookie.expires === -1 ? undefined : cookie.expires }));
    if (cookies.length > 0)
        await connection.root.send("Storage.setCookies", { cookies: lasting, browserContextId: id });
    for (const { origin, localStorage, sessionStorage = [] } of origins) {
        await network.withEmptyPages(async () => {
            await tab.bound(tab.session.send("Page.navigate", { url: origin }));
            await tab.until(() => !tab.loading, 10_000);
        });
        for (const [area, items] of Object.entries({ localStorage, sessionStorage })) {
            await tab.frames.top.evaluate(`for (const { name, value } of ${JSON.stringify(items)}) ${area}.setItem(name, value)`);
        }
    }
}
// A browser forgets session cookies when it closes, and most logins are one.
const sessionCookieFile = (profile) => join(profile, "proofwalk-cookies.json");
export async function keepSessionCookies(context, profile) {
    const cookies = (await cookiesOf(context)).filter(({ expires }) => expires === -1);
    const file = sessionCookieFile(profile);
    await writeFile(`${file}.new`, JSON.stringify({ schema_version: 1, cookies }), { mode: 0o600 });
    await rename(`${file}.new`, file);
}
export async function keptSessionCookies(profile) {
    return (await readStorageState(sessionCookieFile(profile)).catch(() => EMPTY_STATE)).cookies;
}
