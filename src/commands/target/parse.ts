import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { usageError } from "../../core/errors.js";
import type { Target } from "../../core/target.js";
import { quote } from "../../core/text.js";

const FORMS = "a URL, an HTML file or folder, app:NAME, sim:DEVICE, android:SERIAL, webdriver:ENDPOINT or @session";
const PREFIXED = /^(app|mac|sim|android|webdriver):(.*)$/is;
const WITH_SCHEME = /^[a-z][a-z\d+.-]+:\/\/|^file:/i;
const END = "(?=$|[/?#])";
/** Hosts that are served over plain HTTP in practice: this machine, an address, or anything with a port. */
const PLAIN_HOST = new RegExp(
  String.raw`^(?:(?:(?:[\w-]+\.)*localhost|\d+(?:\.\d+){3}|\[[\da-f:]+\])(?::\d+)?|[\w.-]*:\d+)${END}`,
  "i",
);
const DOMAIN = new RegExp(String.raw`^(?:[\p{L}\d-]+\.)+(?!(?:x?html?|svg|json|php)${END})\p{L}{2,}${END}`, "iu");

function splitOnce(text: string, separator: string): [string, string | undefined] {
  const at = text.indexOf(separator);
  return at < 0 ? [text.trim(), undefined] : [text.slice(0, at).trim(), text.slice(at + 1).trim() || undefined];
}

/** The first page of a WebDriver browser, which may be written in any way that a web target may. */
export function firstPage(written: string, cwd: string): string {
  const page = parseTarget(written, cwd);
  if (page.kind === "web") return page.url;
  throw usageError("The first page of a webdriver: browser must be a URL, or an HTML file or folder.");
}

function driverTarget(rest: string, cwd: string): Target {
  const [endpoint, page] = splitOnce(rest, "#");
  if (!endpoint) throw usageError("webdriver: needs an endpoint, such as webdriver:http://localhost:4444.");
  // The rest of such a password would be taken for a host or a page, and named in errors.
  if (/^\w+:\/\/[^/@]*:[^@]*[/?][^@]*@/.test(endpoint) || /^[^/]*@/.test(page ?? ""))
    throw usageError("The driver's password has a character such as / or #. Percent-encode it, as %2F or %23.");
  return { kind: "webdriver", endpoint: withScheme(endpoint), ...(page && { url: firstPage(page, cwd) }) };
}

function prefixed(prefix: string, rest: string, cwd: string): Target {
  if (prefix === "sim") {
    const [device, bundle] = splitOnce(rest, "/");
    return { kind: "ios", device: device || "booted", ...(bundle && { bundle }) };
  }
  if (prefix === "android") {
    const [serial, name] = splitOnce(rest, "/");
    return { kind: "android", serial, ...(name && { package: name }) };
  }
  if (prefix === "webdriver") return driverTarget(rest, cwd);
  const [app, window] = splitOnce(rest, "#");
  if (!app) throw usageError(`${prefix}: needs the app's name or pid. See what is running with \`proofwalk list\`.`);
  return { kind: "desktop", app, ...(window && { window }) };
}

/** Puts `http://` before `localhost:3000` and its like, and leaves anything else alone. */
export function withScheme(text: string): string {
  if (!PLAIN_HOST.test(text)) return text;
  return `${/^[^/]*:443(?!\d)/.test(text) ? "https" : "http"}://${text.startsWith(":") ? "localhost" : ""}${text}`;
}

function address(text: string): Target {
  if (!URL.canParse(text)) throw usageError(`${quote(text)} is not a valid address. Check its host and port.`);
  const { protocol, href } = new URL(text);
  if (["http:", "https:", "file:"].includes(protocol)) return { kind: "web", url: href };
  throw usageError(`A target cannot start with ${quote(protocol)}. Give ${FORMS}.`);
}

/** The address of a file or folder that exists, which may be followed by a query or a fragment. */
function localAddress(text: string, cwd: string): string | undefined {
  const path = text.replace(/^~(?=$|[\\/])/, () => homedir());
  for (const end of [path.length, path.search(/[?#]/)]) {
    const file = resolve(cwd, path.slice(0, end));
    if (end > 0 && existsSync(file)) return pathToFileURL(file).href + path.slice(end);
  }
  return undefined;
}

/** Reads any target but `@session`. */
export function parseTarget(written: string, cwd: string): Target {
  const text = written.trim();
  const [, prefix, rest = ""] = PREFIXED.exec(text) ?? [];
  if (prefix) return prefixed(prefix.toLowerCase(), rest, cwd);
  if (WITH_SCHEME.test(text)) return address(text);
  if (PLAIN_HOST.test(text)) return address(withScheme(text));
  const local = localAddress(text, cwd);
  if (local) return address(local);
  if (DOMAIN.test(text)) return address(`https://${text}`);
  if (/[\\/]|\.\w+$/.test(text)) throw usageError(`There is no file or folder ${quote(text, 300)}. Check the path.`);
  throw usageError(`${quote(text)} is not a target. Give ${FORMS}.`);
}

/** For an argument that may be either a target or what follows one. */
export function looksLikeTarget(text: string, cwd: string): boolean {
  if (/^@\S+$|^\{\{\w+/.test(text) || [PREFIXED, WITH_SCHEME, PLAIN_HOST].some((form) => form.test(text))) return true;
  return localAddress(text, cwd) !== undefined || (DOMAIN.test(text) && !/\s/.test(text));
}

/** The same target, written so that it means the same in any folder. */
export function portableTarget(written: string, cwd: string): string {
  if (written.startsWith("@") || written.startsWith("{{")) return written;
  const target = parseTarget(written.replace(/\{\{.*?\}\}/g, "0"), cwd);
  return target.kind === "web" && !written.includes("{{") ? target.url : written;
}
