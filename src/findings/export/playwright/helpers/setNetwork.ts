import type { Page } from "@playwright/test";

/** Answers the fetch and XHR requests that have a text in their address or body with a 500, or delays them. */
export async function setNetwork(page: Page, mode: string, containing: string) {
  await page.unrouteAll();
  await page.route("**", async (route, request) => {
    const isMeant =
      /fetch|xhr/.test(request.resourceType()) && `${request.url()} ${request.postData() ?? ""}`.includes(containing);
    const error = "Internal Server Error";
    if (isMeant && mode === "fail") return route.fulfill({ status: 500, json: { error, message: error } });
    if (isMeant && mode === "slow") await new Promise((resolve) => setTimeout(resolve, 700));
    return route.fallback();
  });
}
