import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { parseSitemap } from "../../../src/commands/run/sitemap.js";
import { walkPlansOf } from "../../../src/commands/run/walk-plans.js";
import { scratch } from "../../support/scratch.js";
import { serveSite } from "../../support/site.js";

const site = await serveSite();
afterAll(() => site.close());

const plan = (input, target = site.url) =>
  walkPlansOf(input, target, { cwd: ".", signal: new AbortController().signal });
const urlset = (...pages) =>
  `<?xml version="1.0"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${pages.map((page) => `<url><loc>${page}</loc></url>`).join("\n")}</urlset>`;

async function startsIn(content, input = {}) {
  const sitemap = join(scratch(), "sitemap");
  writeFileSync(sitemap, content);
  return (await plan({ sitemap, ...input })).starts;
}

describe("shards", () => {
  test("share out every start under every condition, each exactly once", async () => {
    const input = { start: ["/a", "/b", "/c"], viewport: ["1280x800", "375x667"], device: ["pixel"] };
    const all = (await plan(input)).walks.map((plan) => JSON.stringify(plan));
    expect(new Set(all).size).toBe(9);
    for (const of of [1, 2, 4, 12]) {
      const shards = await Promise.all(
        Array.from({ length: of }, (_, at) => plan({ ...input, shard: `${at + 1}/${of}` })),
      );
      const sizes = shards.map(({ walks }) => walks.length);
      expect(shards.flatMap(({ walks }) => walks.map((plan) => JSON.stringify(plan))).sort()).toEqual(all.sort());
      expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1);
    }
  });

  test("need a target with addresses to have starts", async () => {
    await expect(plan({ start: ["/a"] }, "app:Notes")).rejects.toThrow(/need a target with addresses/);
  });
});

describe("a sitemap", () => {
  const pages = [
    "https://shop.example/",
    "https://shop.example/list?a=1&amp;b=2",
    "\n <![CDATA[https://shop.example/å]]> ",
  ];
  const paths = ["/", "/list?a=1&b=2", "/%C3%A5"];

  test.each([
    ["XML", urlset(...pages)],
    ["XML with a BOM and CRLF", `\uFEFF${urlset(...pages).replaceAll("\n", "\r\n")}`],
    ["XML in UTF-16", Buffer.from(`\uFEFF${urlset(...pages)}`, "utf16le")],
    ["gzipped XML", gzipSync(urlset(...pages))],
    ["a table in a code page", Buffer.from("URL;Navn\n/;Blå\n/list?a=1&b=2;Grå\n/%C3%A5;Å", "latin1")],
    ["a list", "# pages\r\nhttps://shop.example/\r\n\r\n /list?a=1&b=2 \r\nhttps://shop.example/å\r\n/\r\n"],
  ])("as %s names the live site's pages, which are opened on the target", async (_, content) => {
    expect(await startsIn(content)).toEqual(paths);
  });

  test("names no variable", async () => {
    expect(await startsIn("/a?q={{CI_TOKEN}}")).toEqual(["/a?q=%7B%7BCI_TOKEN}}"]);
  });

  test("keeps an origin that is allowed", async () => {
    expect(await startsIn(urlset("https://help.example/a"), { allowOrigin: ["help.example"] })).toEqual([
      "https://help.example/a",
    ]);
  });

  test("index is followed on the target's own server", async () => {
    const xml = (text) => (_, response) => response.end(text);
    site.routes["/index.xml"] = xml(
      "<sitemapindex><sitemap><loc>https://shop.example/one.xml</loc></sitemap></sitemapindex>",
    );
    site.routes["/one.xml"] = xml(urlset("https://shop.example/deep"));
    expect((await plan({ sitemap: `${site.url}/index.xml` })).starts).toEqual(["/deep"]);
    await expect(plan({ sitemap: `${site.url}/none.xml` })).rejects.toThrow(/answered 404/);
  });

  test.each([
    ["<html><body>Sign in</body></html>", /is not a sitemap/],
    [urlset("/a").slice(0, -5), /is not a sitemap/],
    [urlset(), /lists 0 pages/],
    ["javascript:alert(1)", /no page to start on/],
  ])("that holds %j is refused", async (content, message) => {
    await expect(startsIn(content)).rejects.toThrow(message);
  });

  test("gives back whatever addresses were written into it", async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(fc.webUrl({ withQueryParameters: true }), { minLength: 1 }), async (urls) => {
        const escaped = urls.map((url) => url.replaceAll("&", "&amp;").replaceAll("'", "&apos;"));
        expect((await parseSitemap(urlset(...escaped), "map")).pages).toEqual(urls);
        expect((await parseSitemap(urls.map((url) => `"${url}"`).join("\n"), "list")).pages).toEqual(urls);
      }),
    );
  });
});
