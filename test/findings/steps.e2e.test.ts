// The steps of a finding lead to it again with fresh data.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { proofwalk } from "../support/cli.js";
import { scratch } from "../support/scratch.js";
import { serveSite } from "../support/site.js";

async function findingsOf(routes, ...flags) {
  const [site, cwd] = [await serveSite(routes), scratch()];
  onTestFinished(() => site.close());
  await proofwalk(["explore", site.url, "--out", "run", ...flags], { cwd });
  return JSON.parse(readFileSync(join(cwd, "run/report.json"), "utf8")).findings;
}

test("a commit is reached by its link, and not by its hash", async () => {
  const findings = await findingsOf({
    "/": '<h1>Commits</h1><p><a href="/commit/3f2a9c1b77">3f2a9c1</a></p><p><a href="/issues/17">It is slow</a></p>',
    "/commit/3f2a9c1b77": "<h1>Commit</h1><p>Changed: NaN files</p>",
    "/issues/17": "<h1>Issue</h1><p>Opened by undefined</p>",
  });
  expect(findings.map(({ confirmation }) => confirmation)).toEqual(["confirmed", "confirmed"]);
  expect(findings.map(({ steps }) => steps.slice(1).join()).sort()).toEqual([
    'press css:a[href*="commit/"] (number 1)',
    'press link "It is slow"',
  ]);
});
