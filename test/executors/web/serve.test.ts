import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect, it } from "vitest";
import { serveLocal } from "../../../executors/web/browser/serve.js";

const top = mkdtempSync(join(tmpdir(), ".pw-site-"));
const FILES = {
  "outside.html": "outside",
  "site/index.html": "<p>Café</p>",
  "site/about.html": '<meta charset="windows-1252">',
  "site/docs/index.html": "docs",
  "site/100% a&b.mjs": "export {}",
  "site/font.woff2": "font",
  "site/clip.mp4": "0123456789",
  "site/.env": "private",
  "site/.git/config": "private",
  "site/node_modules/.cache/data": "private",
  "site/node_modules/.pnpm/lib/index.js": "lib",
};
const LINKS = {
  "site/out.html": "outside.html",
  "site/up": ".",
  "site/env.txt": "site/.env",
  "site/alias": "site/docs",
  "site/node_modules/lib": "site/node_modules/.pnpm/lib",
};
for (const [name, text] of Object.entries(FILES)) {
  mkdirSync(dirname(join(top, name)), { recursive: true });
  writeFileSync(join(top, name), text);
}
for (const [name, target] of Object.entries(LINKS)) symlinkSync(join(top, target), join(top, name));

const serve = (path) => serveLocal(pathToFileURL(join(top, path)).href);
const site = await serve("site");
const get = (path, init?) => fetch(site.url + path, init);
afterAll(() => {
  site.close();
  rmSync(top, { recursive: true });
});

it.each([
  ["", "text/html; charset=utf-8", "<p>Café</p>"],
  ["about", "text/html", '<meta charset="windows-1252">'],
  ["docs?a=1", "text/html; charset=utf-8", "docs"],
  ["alias/", "text/html; charset=utf-8", "docs"],
  ["100%25%20a&b.mjs", "text/javascript", "export {}"],
  ["font.woff2", "font/woff2", "font"],
  ["node_modules/lib/index.js", "text/javascript", "lib"],
])("serves /%s as %s", async (path, type, text) => {
  const response = await get(path);
  expect([response.status, response.headers.get("content-type"), await response.text()]).toEqual([200, type, text]);
});

it.each([
  ".env",
  "%2eenv",
  ".git/config",
  "node_modules/.cache/data",
  "..%2foutside.html",
  "out.html",
  "out",
  "up/outside.html",
  "env.txt",
  "missing.js",
  "%zz",
])("does not serve /%s", async (path) => {
  expect((await get(path)).status).toBe(404);
});

it("serves a part of a file, so that a video can seek", async () => {
  const response = await get("clip.mp4", { headers: { range: "bytes=2-4" } });
  expect([response.status, await response.text()]).toEqual([206, "234"]);
});

it("serves a page that the user named through a symlink, on another port if its own is taken", async () => {
  const linked = await serve("site/out.html");
  const text = await (await fetch(linked.url)).text();
  linked.close();
  expect(text).toBe("outside");
  expect(new URL(linked.url).port).not.toBe(new URL(site.url).port);
});
