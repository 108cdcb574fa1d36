import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { findBrowser } from "../../executors/web/browser/find.js";
import { scratch } from "../support/scratch.js";
import { serveSite } from "../support/site.js";
import { explored, runInto } from "./explored.js";

const page = (title, body) => `<style>a{display:inline-block;padding:12px}</style>
  <nav><a href="/">Home</a><a href="/prices">Prices</a><a href="/team">Team</a></nav><main><h1>${title}</h1>${body}</main>`;
const site = await serveSite({
  "/": page("Home", "<p>Welcome"),
  "/prices": page(
    "Prices",
    '<p style="width:600px;background:#eee">Our plans begin at twelve dollars for each month, and all of them come with support.',
  ),
  "/team": page("Team", '<details><summary style="padding:12px">Who leads?</summary>It is [object Object]</details>'),
});
afterAll(() => site.close());

const SIZES = ["--viewport", "1280x800", "--viewport", "375x667"];
const STARTS = ["--start", "/", "--start", "/prices", "--start", "/team"];
const brief = ({ findings }) =>
  findings.map(({ id, kind, confirmation, viewport }) => `${kind} ${viewport.width} ${confirmation} ${id}`);
let single: Awaited<ReturnType<typeof explored>>;

beforeAll(async () => {
  single = await explored(site.url, ...SIZES, ...STARTS);
});

test("each size gets its own walks, and a defect at both is one finding", () => {
  expect(single.report.status).toBe("completed");
  expect(brief(single.report).sort()).toEqual([
    expect.stringMatching(/^overflow 375 confirmed/),
    expect.stringMatching(/^raw-text \d+ confirmed/),
  ]);
});

test("merged shards have the findings of a single run", async () => {
  const shards = [];
  for (const shard of ["1/2", "2/2"]) shards.push(await explored(site.url, ...SIZES, ...STARTS, "--shard", shard));
  const { report, exit } = await runInto(["merge", ...shards.map(({ folder }) => folder), "--fail-on", "low"]);
  expect([exit, report.status, brief(report)]).toEqual([2, "completed", brief(single.report)]);
  expect(report.screens).toHaveLength(single.report.screens.length);
});

/** A real server on loopback, at a path that nobody can guess. The installed browser stands where its download would. */
async function playwrightServer() {
  const cli = join(dirname(createRequire(import.meta.url).resolve("playwright-core")), "cli.js");
  const playwright = execa({ env: { PLAYWRIGHT_BROWSERS_PATH: scratch() }, reject: false });
  const { stdout } = await playwright(process.execPath, [cli, "install", "--dry-run", "--only-shell", "chromium"]);
  const home = /location: +(.*headless_shell.*)/.exec(stdout)[1];
  for (const system of ["linux64", "linux-arm64", "mac-x64", "mac-arm64"]) {
    const folder = join(home, `chrome-headless-shell-${system}`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "chrome-headless-shell"), `#!/bin/sh\nexec "${(await findBrowser()).path}" "$@"\n`, {
      mode: 0o755,
    });
  }
  const server = playwright(process.execPath, [
    cli,
    "run-server",
    "--host",
    "127.0.0.1",
    "--port",
    "0",
    "--path",
    `/${randomUUID()}`,
  ]);
  onTestFinished(async () => void (await Promise.all([server.kill(), server])));
  return /ws:\S+/.exec(await once(server.stdout, "data"))[0];
}

test("workers on a Playwright server share one frontier, and find the same", async () => {
  const { report, read } = await explored(
    site.url,
    "--viewport",
    "375x667",
    "--workers",
    "2",
    "--connect",
    await playwrightServer(),
  );
  expect(report.status).toBe("completed");
  expect(report.findings.map(({ id }) => id).sort()).toEqual(single.report.findings.map(({ id }) => id).sort());
  const steps = read("journal.jsonl")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter(({ type }) => type === "step");
  const tries = steps.filter(({ travel }) => !travel).map(({ intent }) => intent);
  expect([new Set(steps.map(({ walk }) => walk)).size, new Set(tries).size]).toEqual([2, tries.length]);
});
