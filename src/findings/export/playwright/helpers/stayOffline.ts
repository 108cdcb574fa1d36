import type { BrowserContext } from "@playwright/test";

/** Blocks requests to other hosts, as the run did. */
export function stayOffline(context: BrowserContext, base: string) {
  const isNear = ({ hostname }: URL) =>
    hostname === new URL(base).hostname || /^(localhost|127\.[\d.]+|\[::1\])$/.test(hostname);
  return context.route(
    (url) => !isNear(url),
    (route) => route.abort("blockedbyclient"),
  );
}
