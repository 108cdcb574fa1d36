import type { BrowserContext } from "@playwright/test";

/** Answers the page's requests from a folder, as a web server would. */
export function serveFolder(context: BrowserContext, origin: string, folder: string) {
  return context.route(`${origin}/**`, (route) => {
    const path = decodeURIComponent(new URL(route.request().url()).pathname).replace(/\/$/, "/index.html");
    if (/[\\/]\./.test(path)) return route.fulfill({ status: 404 });
    return route.fulfill({ path: folder + path }).catch(() => route.fulfill({ status: 404 }));
  });
}
