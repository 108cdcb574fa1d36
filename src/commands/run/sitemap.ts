import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { gunzipSync } from "node:zlib";
import { decodeText } from "../../core/decode.js";
import { messageOf, usageError } from "../../core/errors.js";
import { isLoopback } from "../../core/target.js";
import { count, oneLine, quote } from "../../core/text.js";
import type { Context } from "../context.js";

/** Those of the sitemap protocol. */
const LIMITS = { bytes: 50 << 20, addresses: 50_000 };
const NESTED_SITEMAPS = 200;
const FETCH_MS = 30_000;
const WEB = /^https?:\/\//i;

interface Site {
  target: string;
  offline?: boolean;
  allowOrigin?: string[];
}

/**
 * A listed page as a walk opens it. A sitemap names the live site, so its origin is dropped and the target's stands
 * in for it, unless --allow-origin names it.
 */
export function startAddress(address: string, { allowOrigin = [] }: Site): string {
  if (!/^[a-z][\w+.-]*:|^\/\//i.test(address)) return address;
  if (!WEB.test(address) || !URL.canParse(address)) {
    throw usageError(`${quote(address)} is no page to start on. Give a path or an http(s) address.`);
  }
  const { host, href, pathname, search, hash } = new URL(address);
  const allowed = allowOrigin.some((origin) => origin.replace(WEB, "").replace(/\/.*/, "") === host);
  return allowed ? href : pathname.replace(/^\/+/, "/") + search + hash;
}

/** The pages, and the further sitemaps, that an XML sitemap or a list of addresses names. */
export async function parseSitemap(text: string, label: string): Promise<{ pages: string[]; sitemaps: string[] }> {
  const { parseAddressList, withScheme } = await import("./address-list.js");
  if (!text.trimStart().startsWith("<")) return { pages: parseAddressList(text, label), sitemaps: [] };
  if (text.includes("\ufffd")) throw usageError(`${label} is not UTF-8, as a sitemap must be. Save it as UTF-8.`);
  const { XMLParser } = await import("fast-xml-parser");
  const isArray = (name: string) => name === "url" || name === "sitemap";
  const parser = new XMLParser({ removeNSPrefix: true, parseTagValue: false, htmlEntities: true, isArray });
  const places = (items: { loc?: unknown }[] = []) =>
    items.flatMap(({ loc }) => (typeof loc === "string" && withScheme(loc)) || []);
  try {
    const { urlset, sitemapindex } = parser.parse(text.trim(), true);
    if (urlset === undefined && sitemapindex === undefined) throw new Error("it has no urlset or sitemapindex");
    return { pages: places(urlset?.url), sitemaps: places(sitemapindex?.sitemap) };
  } catch (error) {
    throw usageError(`${label} is not a sitemap: ${oneLine(messageOf(error))}. Give one, or one address a line.`);
  }
}

async function download(url: string, { offline }: Site, signal: AbortSignal): Promise<Buffer> {
  if (offline && !isLoopback(url)) throw new Error("--offline keeps to loopback");
  const response = await fetch(url, {
    redirect: offline ? "error" : "follow",
    signal: AbortSignal.any([signal, AbortSignal.timeout(FETCH_MS)]),
  });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > LIMITS.bytes) break;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks, Math.min(size, LIMITS.bytes + 1));
}

async function readOne(source: string, site: Site, { cwd, signal }: Context) {
  const label = oneLine(source, 300);
  const bytes = await (WEB.test(source) ? download(source, site, signal) : readFile(resolve(cwd, source)))
    .then((raw) => (raw[0] === 0x1f && raw[1] === 0x8b ? gunzipSync(raw, { maxOutputLength: LIMITS.bytes }) : raw))
    .catch((error) => {
      throw usageError(
        `Cannot read the sitemap ${label}: ${oneLine(messageOf(error.cause ?? error))}. Check its name.`,
      );
    });
  if (bytes.length > LIMITS.bytes) throw usageError(`${label} is over the limit of 50 MB. Split it.`);
  // A spreadsheet's code page does no harm in the columns that are not read.
  return parseSitemap(await decodeText(bytes, label, { lossy: true }), label);
}

export async function readSitemap(source: string, site: Site, context: Context): Promise<string[]> {
  const { pages, sitemaps } = await readOne(source, site, context);
  const base = WEB.test(source) ? source : site.target;
  if (sitemaps.length > NESTED_SITEMAPS || (sitemaps.length > 0 && !WEB.test(base))) {
    throw usageError(`${oneLine(source, 300)} is an index of ${count(sitemaps.length, "sitemap")}. Give one of them.`);
  }
  let all = pages;
  for (const nested of sitemaps) {
    all = all.concat((await readOne(new URL(startAddress(nested, site), base).href, site, context)).pages);
  }
  // The app wrote these, so their braces must not name a variable.
  if (all.length > 0 && all.length <= LIMITS.addresses) return all.map((page) => page.replaceAll("{", "%7B"));
  throw usageError(`${oneLine(source, 300)} lists ${count(all.length, "page")}. Give a list of 1 to 50,000.`);
}
