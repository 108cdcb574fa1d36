import type { Page } from "@playwright/test";

/** Fails, refuses, drops or delays the fetch and XHR requests that have a text in their address or body. */
export async function setNetwork(page: Page, mode: string, containing: string) {
  await page.unrouteAll();
  await page.route("**", async (route, request) => {
    const isMeant =
      /fetch|xhr/.test(request.resourceType()) && `${request.url()} ${request.postData() ?? ""}`.includes(containing);
    const [status, error] = mode === "fail" ? [500, "Internal Server Error"] : [403, "Forbidden"];
    if (isMeant && /fail|refuse/.test(mode)) return route.fulfill({ status, json: { error, message: error } });
    if (isMeant && mode === "drop") return route.abort("connectionreset");
    if (isMeant && mode === "slow") await new Promise((resolve) => setTimeout(resolve, 700));
    return route.fallback();
  });
}
