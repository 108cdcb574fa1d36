import { spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { CLI, proofwalk } from "../support/cli.js";
import { scratch } from "../support/scratch.js";
import { serveSite } from "../support/site.js";
import { explored, runInto } from "./explored.js";

const site = await serveSite();
const closed = await serveSite();
await closed.close();
afterAll(() => site.close());

test.each([
  ["an unreachable address", closed.url, {}, /CONNECTION_REFUSED/],
  ["a bare error page", `${site.url}/nowhere`, {}, /404/],
  ["a missing browser", site.url, { PROOFWALK_BROWSER: "/no/such/browser" }, /not a program/],
])("%s gets one line, and a report that does not read as clean", async (_, target, env, line) => {
  const { exit, stderr, report, read } = await runInto(["explore", target], { env });
  expect([exit, report.status, stderr.split("\n")]).toEqual([1, "error", [expect.stringMatching(line)]]);
  expect(read("report.md")).toMatch(/^# proofwalk: Nothing was checked/);
});

test("the reason is said once where both streams go to one place", () => {
  const cwd = scratch();
  const log = openSync(join(cwd, "log"), "w");
  const env = { ...process.env, PROOFWALK_BROWSER: "/no/such/browser" };
  spawnSync(process.execPath, [CLI, "explore", site.url], { cwd, env, stdio: ["ignore", log, log] });
  closeSync(log);
  expect(readFileSync(join(cwd, "log"), "utf8").match(/not a program/g)).toHaveLength(1);
});

test("an unwritable --out gets one line", async () => {
  const file = join(scratch(), "file");
  writeFileSync(file, "");
  const { exit, stderr } = await proofwalk(["explore", site.url, "--out", join(file, "run")]);
  expect([exit, stderr]).toEqual([1, expect.stringMatching(/^proofwalk: Cannot write to .*--out\.$/)]);
});

test("a first screen behind an alert is still inspected", async () => {
  const { report } = await explored(
    site.page("<h1>Hello undefined</h1><script>alert('Welcome')</script>"),
    "--max-steps",
    "0",
  );
  expect(report.findings).toMatchObject([{ kind: "raw-text", confirmation: "confirmed" }]);
});
