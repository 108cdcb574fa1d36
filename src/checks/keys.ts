import { createHash } from "node:crypto";
import type { Sighting } from "../core/finding.js";
import { isLoopback } from "../core/target.js";
import { fold } from "../core/text.js";
import { LOOKS } from "../heuristics/markup-words.js";

export function findingId({ kind, key }: Pick<Sighting, "kind" | "key">): string {
  return `${kind}-${createHash("sha256").update(key).digest("hex").slice(0, 8)}`;
}

/** A bundler's hash before a file's extension, as in `main.3f2a9c1b.js` or `index-Bx7kQ2aZ.js`. */
const FILE_HASH = /[.-](?=[\w-]*\d|\w*[a-z][A-Z]\w*[A-Z])[\w-]{8,}(?=(\.\w+)+$)/;
const ID_SEGMENT = /^(?=.*\d)[\da-f-]{6,}$|^(?=.*\d)[\w-]{16,}$/i;

/** A part of an address that names one record: a number, a hash or a generated id. */
export const isRecordId = (part: string): boolean => /^\d+$/.test(part) || ID_SEGMENT.test(part);

/** A path with its ids, numbers and hashes taken out. */
function pathPattern(path: string): string {
  const steady = (part: string): string =>
    ID_SEGMENT.test(part) || /MASKED_\d/.test(part) ? "#" : part.replace(FILE_HASH, "");
  return path.split("/").map(steady).join("/").replace(/\d+/g, "#");
}

/** An address as it is on any port and with any data. The app's own host, which is that of `page`, is left out. */
export function addressPattern(url: string, page: string | undefined): string {
  if (!URL.canParse(url)) return pathPattern(url);
  const { protocol, hostname, pathname } = new URL(url);
  if (!/^(https?|wss?|file):$/.test(protocol)) return protocol;
  const own = isLoopback(url) || (page && URL.canParse(page) && new URL(page).hostname === hostname);
  return (own ? "" : hostname) + pathPattern(pathname);
}

/** A page's address with the route in its fragment, which single-page apps use in place of a path. */
export function pagePattern(url: string): string {
  const route = /#!?(\/[^?]*)/.exec(url)?.[1];
  return addressPattern(url, url) + (route ? `#${pathPattern(route)}` : "");
}

/** An address as a summary gives it: without the page's own origin. */
export function shortAddress(url: string, page: string | undefined): string {
  const origin = page && URL.canParse(page) ? new URL(page).origin : undefined;
  return origin && url.startsWith(`${origin}/`) ? url.slice(origin.length) : url;
}

/** A message or a label without its addresses, ids and numbers. */
export function textPattern(text: string): string {
  return fold(text.slice(0, 500))
    .replace(/\b(?:https?|file):\/\/[^\s"')]+/g, (url) => addressPattern(url, url))
    .replace(/\b(?=[a-f-]*\d)[\da-f][\da-f-]{5,}\b/g, "#")
    .replace(/\p{Nd}+(?:[.,:/ t-]\p{Nd}+)*/gu, "#");
}

/** The last step of a selector that says more than a tag, without its place among its siblings. */
export function selectorPattern(selector: string): string {
  const steps = selector.replace(/:nth-[\w-]+\(\d+\)/g, "").split(/\s*>+\s*/);
  const telling = steps.findLast((step) => /[.#[:]/.test(step));
  const last = steps.at(-1) ?? "";
  return (telling && telling !== last ? `${telling} ${last}` : last).replace(/\d+/g, "#");
}

/** A shape without the classes that give it a colour or a size: `button.btn` for `button.btn.btn-danger`. */
export function componentOf(shape: string): string {
  const [tag, ...classes] = shape.replace(/.* /, "").split(".");
  return classes.length > 0 ? `${tag}.${classes.find((name) => !LOOKS.test(name)) ?? ""}` : shape;
}
