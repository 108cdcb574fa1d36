import { expect, test } from "vitest";
import { serveSite } from "../support/site.js";
import { explored } from "./explored.js";

const PAGES = {
  "a page": '<a style="padding:12px" href="/cart">Cart</a>',
  "a fetch": `<button style="padding:12px" onclick="fetch('/cart').then((reply) => reply.text()).catch(() => this.after('Sorry'))">Cart</button>`,
};

async function exploreWith(page, answer) {
  const site = await serveSite({ "/": page, "/cart": (_, response) => answer(site, response) });
  return (await explored(site.url).finally(() => site.close())).report;
}

test.each(Object.entries(PAGES))("a server that ends in the middle of %s is no finding", async (_, page) => {
  // The port stays open, as a container's does, so that the browser's own second try is not refused.
  const report = await exploreWith(page, (site, response) => {
    site.routes["/"] = (_, later) => later.destroy();
    response.destroy();
  });
  expect(report).toMatchObject({
    status: "error",
    reason: expect.stringMatching(/server at .* stopped/),
    findings: [],
  });
});

test.each(Object.entries(PAGES))("a living server that drops %s is a finding", async (_, page) => {
  const report = await exploreWith(page, (_, response) => response.destroy());
  expect([report.status === "error", report.findings.map(({ kind }) => kind)]).toEqual([false, ["failed-request"]]);
});
