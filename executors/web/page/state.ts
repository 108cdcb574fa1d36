import { APP_STATE_GLOBAL } from "../protocol.js";

type PageArea = "local" | "session" | "app";

const MAX_DEPTH = 12;

const storageOf = (area: PageArea): Storage => (area === "local" ? localStorage : sessionStorage);
const offered = (): Record<string, unknown> | undefined => Reflect.get(window, APP_STATE_GLOBAL);

/** Any value as JSON can hold it. */
function plain(value: unknown, above: unknown[] = []): unknown {
  if (typeof value === "bigint" || value instanceof Node) return String(value);
  if (typeof value !== "object" || value === null || value instanceof Date) return value;
  if (above.includes(value) || above.length > MAX_DEPTH) return "…";
  const inner = (each: unknown) => plain(each, [...above, value]);
  if (Array.isArray(value) || value instanceof Set) return [...value].map(inner);
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  return Object.fromEntries(entries.map(([key, each]) => [String(key), inner(each)]));
}

/** A function that the page offers is called for its value. */
export async function getState({ area, key }: { area: PageArea; key?: string }): Promise<Record<string, unknown>> {
  const source: Record<string, unknown> = area === "app" ? (offered() ?? {}) : { ...storageOf(area) };
  const state: Record<string, unknown> = {};
  for (const name of Object.keys(source)) {
    if (key !== undefined && name !== key) continue;
    const value = source[name];
    state[name] = plain(typeof value === "function" ? await value.call(source) : value);
  }
  return state;
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** Says whether the value held before and holds now, or null where the page offers no such state. */
export async function setState({ area, key, value }: { area: PageArea; key: string; value: string | null }) {
  const app = offered();
  if (area === "app" && !app) return null;
  const wanted = area === "app" && value !== null ? parsed(value) : value;
  const held = async () => JSON.stringify((await getState({ area, key }))[key] ?? null);
  const already = (await held()) === JSON.stringify(wanted);
  if (area === "app" && app) {
    const accessor = app[key];
    if (typeof accessor === "function") await accessor.call(app, wanted);
    else if (value === null) delete app[key];
    else app[key] = wanted;
  } else if (value === null) storageOf(area).removeItem(key);
  else storageOf(area).setItem(key, value);
  const now = await held();
  return { already, matches: now === JSON.stringify(wanted), value: now };
}
