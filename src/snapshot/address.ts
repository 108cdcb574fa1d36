/** An address as a journey gives it: without the start page's origin, so that it holds on another port or build. */
export function addressOf(url: string, startUrl: string | undefined): string {
  if (!startUrl || !URL.canParse(url) || !URL.canParse(startUrl)) return url;
  const { origin, pathname, search, hash } = new URL(url);
  const sameOrigin = origin !== "null" && origin === new URL(startUrl).origin;
  return sameOrigin && !pathname.startsWith("//") ? pathname + search + hash : url;
}
