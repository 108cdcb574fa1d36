const ID = /^(?:\d+|(?=.*\d)[\da-f-]{8,}|[a-z]{1,4}\d{2,}|[a-z]{1,10}[-_]\d+|\d[\d-]+)(\.\w+)?$/i;
const FILE =
  /\.(?:pdf|zip|gz|tgz|7z|csv|xlsx?|docx?|pptx?|png|jpe?g|gif|webp|svg|ico|mp[34]|xml|rss|json|txt|dmg|exe)$/i;

/** `#/cart` and `#!cart` are pages of an app. Any other fragment is a place within a page. */
const fragmentRoute = ({ hash }: URL): string => (/^#[!/]/.test(hash) && !/^#!?\/?$/.test(hash) ? hash : "");

/** The address of a page: without a place within it, and without the name of a folder's index. */
export function pageAddress(url: string): string {
  if (!URL.canParse(url)) return url;
  const parsed = new URL(url);
  return `${parsed.origin}${parsed.pathname.replace(/\/index\.html?$/, "/")}${parsed.search}${fragmentRoute(parsed)}`;
}

/** The same for pages that differ only in an id or a number, such as `/orders/17` and `/orders/18?page=2`. */
export function patternOf(address: string): string {
  const [origin = "", rest = ""] = /^(\w+:\/\/[^/]*)(.*)$/s.exec(address)?.slice(1) ?? ["", address];
  return origin + rest.replace(/(?<=[/=])[^/?&=#]+(?=$|[/?&#])/g, (part) => (ID.test(part) ? "*" : part));
}

/** A page's path with its ids taken out, and without its origin and query: `/orders/*`. */
export const routeOf = (address: string): string =>
  patternOf(address)
    .replace(/^\w+:\/\/[^/]*/, "")
    .replace(/\?[^#]*/g, "");

/** The part of an app that a page belongs to: the first step of its path. */
export const sectionOf = (address: string): string => /[^/#!]+/.exec(routeOf(address))?.[0] ?? "";

/** The same for pages that lie side by side, such as `/blog/spring` and `/blog/autumn`. */
export const siblingPattern = (address: string): string =>
  address.includes("=") ? address.replace(/=[^&#]*/g, "=") : address.replace(/[^/]+\/?$/, "");

export const isFile = (address: string): boolean => FILE.test(address.replace(/[?#].*/, ""));

export const originOf = (url: string): string => (URL.canParse(url) ? new URL(url).origin : "null");
