import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { findBrowser } from "../../executors/web/browser/find.js";
import { scratch } from "../support/scratch.js";
import { serveSite } from "../support/site.js";
import { runInto } from "./explored.js";

/** A browser to which these names mean our own loopback server, and no other name means anything. */
const browser = join(scratch(), "browser");
const rules = "MAP app.test 127.0.0.1, MAP other.test 127.0.0.1, MAP * ~NOTFOUND";
const script = `exec "${(await findBrowser()).path}" "$@" --no-proxy-server "--host-resolver-rules=${rules}"`;
writeFileSync(browser, `#!/bin/sh\n${script}\n`, { mode: 0o755 });

const site = await serveSite();
afterAll(() => site.close());
const [app, other] = ["app.test", "other.test"].map((name) => site.url.replace("127.0.0.1", name));

let reached: string[] = [];
for (const name of ["away", "scripted", "redirected", "erase", "like", "query", "mutation", "note"]) {
  site.routes[`/${name}`] = (_, response) => {
    reached.push(name);
    response
      .writeHead(200, { "content-type": "text/html" })
      .end(`<!doctype html><title>${name}</title><h1>${name}</h1>`);
  };
}
site.routes["/hop"] = (_, response) => response.writeHead(302, { location: `${other}/redirected` }).end();
site.routes["/"] =
  `<style>a,button,input{display:inline-block;margin:8px;padding:8px}</style><h1>Notes</h1><p id="said"></p>
  <script>const ask = async (path, query) => { said.textContent = path + (await fetch(path, query && { method: "POST", body: JSON.stringify({ query }) })).ok }</script>
  <a href="${other}/away">Partner</a> <a href="/hop">Offers</a>
  <button onclick="location = '${other}/scripted'">Forum</button>
  <button onclick="ask('/erase')">Slett konto</button>
  <button onclick="ask('/like', 'yes')">Like</button>
  <button onclick="ask('/query', 'query { notes { id } }')">Load</button>
  <button onclick="ask('/mutation', 'mutation { star { id } }')">Star</button>
  <form method="post" action="/note"><input aria-label="Title" name="title"><button>Keep</button></form>`;

async function explore(...flags: string[]) {
  reached = [];
  const run = await runInto(["explore", app, ...flags], { env: { PROOFWALK_BROWSER: browser } });
  return { ...run, reached: [...new Set(reached)].sort() };
}

test("outside loopback the scout only reads, and what it holds back is listed and not blamed on the app", async () => {
  const { report, reached } = await explore();
  expect(reached).toEqual(["query"]);
  expect([report.status, report.findings, report.seenOnce]).toEqual(["completed", [], []]);
  const held = report.coverage.held.map(({ url, why }) => `${why} ${new URL(url).pathname}`);
  expect(held.sort()).toEqual([
    "change /erase",
    "origin /redirected",
    "origin /scripted",
    "write /like",
    "write /mutation",
  ]);
  expect(report.coverage.untried.map(({ why, control }) => `${why} ${control}`).sort()).toEqual([
    'changes button "Slett konto"',
    'other origin button "Forum"',
    'other origin link "Offers"',
    'other origin link "Partner"',
    'writes button "Keep"',
    'writes button "Like"',
    'writes button "Star"',
  ]);
});

test("the flags lift the guards", async () => {
  const { report, reached } = await explore("--allow-writes", "--allow-destructive", "--allow-origin", other);
  expect(reached).toEqual(["away", "erase", "like", "mutation", "note", "query", "redirected", "scripted"]);
  expect([report.coverage.held, report.coverage.untried]).toEqual([[], []]);
});

test("a picture that --offline keeps from its redirect is not called broken", async () => {
  const page = site.page('<h1>Album</h1><img src="/hop" alt="Harbour" width="200" height="100">');
  const { report } = await runInto(["explore", page, "--offline", "--max-steps", "0"]);
  expect([report.findings, report.coverage.held]).toMatchObject([[], [{ why: "offline" }]]);
});

test("a dry run names the first action and its handle, and performs nothing", async () => {
  const { report, reached, stdout, exit } = await explore("load", "--dry-run");
  expect(stdout).toMatch(/First action: press button "Load"\nHandle: e\d+ button "Load"/);
  expect([exit, reached, report.steps]).toEqual([0, [], []]);
});
