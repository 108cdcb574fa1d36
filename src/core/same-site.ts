/** The last two labels of a host. Under a suffix such as `co.uk`, too many hosts count as one site, never too few. */
function siteOf(url: string): string {
  const host = URL.canParse(url) ? new URL(url).hostname : "";
  return /^[\d.]+$/.test(host) ? host : host.split(".").slice(-2).join(".");
}

export const isSameSite = (a: string, b: string): boolean => siteOf(a) === siteOf(b);
