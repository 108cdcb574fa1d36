import { join } from "node:path";
import { expect, test } from "vitest";
import { reportExit, runExit } from "../../src/commands/run/result.js";
import { endingOf } from "../../src/findings/assemble.js";
import { mergeJournals } from "../../src/findings/merge.js";
import { claimFolder } from "../../src/journal/folder.js";
import { readJournal } from "../../src/journal/read.js";
import { scratch } from "../support/scratch.js";
import { DONE, exploreFake, scripted, text } from "./fake-app.js";
import { fakeSite, link } from "./fake-site.js";

const site = (start) =>
  fakeSite(
    ({ path }) => {
      if (path === "/away") return { redirect: "http://127.0.0.1:2/blog" };
      if (path === "/sso") return { redirect: "http://127.0.0.1:2/authorize" };
      return { status: Number(path.slice(1)) || 200, items: [text(`This is ${path}`), link("Again", path)] };
    },
    { start },
  );
const from = (...starts) => ({ starts, walks: starts.map((start) => ({ conditions: {}, start })) });
const look = (app, options) => exploreFake(app, { confirm: false, limits: { steps: 0 }, ...options });

test.each([
  ["/503", /answers 503\. Check/],
  ["/401", /answers 401\. Give it a login/],
  ["/429", /answers 429/],
  ["/sso", /leads to a login at http:\/\/127\.0\.0\.1:2\. Sign in/],
  ["/away", /leads to http:\/\/127\.0\.0\.1:2\. .*--allow-origin/],
])("a run that sees only %s is an error, as the target and as a start", async (path, reason) => {
  for (const { report } of [await look(site(path)), await look(site("/"), from(path))])
    expect(report).toMatchObject({ status: "error", reason: expect.stringMatching(reason) });
});

test.each([
  ["/500", "step_limit", ["failed-request"]],
  ["/away", "step_limit", []],
  ["/403", "error", []],
  ["/sso", "error", []],
])("a start at %s does not keep the others from being checked", async (path, status, kinds) => {
  const { report } = await look(site("/"), from(path, "/home"));
  expect([report.status, report.findings.map(({ kind }) => kind)]).toEqual([status, kinds]);
  expect(report.screens.at(-1).url).toMatch(/home$/);
});

test("a walk that never began makes the run an error", async () => {
  const planner = scripted({ ...DONE, usage: { inputTokens: 90, outputTokens: 10, calls: 1 } });
  const { report } = await look(site("/"), { ...from("/a", "/b"), planner, limits: { tokens: 50, steps: 5 } });
  expect(report).toMatchObject({ status: "error", reason: expect.stringMatching(/^1 of 2 walks.*--max-tokens/) });
});

test("a run whose every screen was left unmeasured is an error", async () => {
  const app = site("/");
  const { capture } = app.executor;
  app.executor.capture = async () => {
    app.state.dialog = { type: "confirm", message: "Stay?" };
    return capture();
  };
  expect((await look(app)).report).toMatchObject({
    status: "error",
    reason: expect.stringMatching(/^No screen was checked: a dialog/),
  });
});

test("an empty shard is no error, but a merge of nothing else is", async () => {
  const [empty, full] = [await look(site("/"), { walks: [] }), await look(site("/"))];
  const merged = async (...runs) => {
    const folder = claimFolder(join(scratch(), "all"));
    await mergeJournals(
      runs.map((run) => readJournal(run.folder)),
      folder,
    );
    return endingOf(readJournal(folder)).status;
  };
  expect([empty.report.status, await merged(empty), await merged(empty, full)]).toEqual([
    "completed",
    "error",
    "step_limit",
  ]);
});

test.each([
  [{}, 0, 0],
  [{ critic: "failed" }, 1, 1],
  [{ critic: "partial", findings: [{ severity: "high" }] }, 2, 2],
  [{ status: "error" }, 1, 1],
])("under --fail-on, %j exits %i, and its report %i", (run, exit, again) => {
  const result = { status: "completed", critic: "off", screens: 1, findings: [], ...run };
  expect([runExit(result, { failOn: "high" }), reportExit(result, { failOn: "high" }), reportExit(result, {})]).toEqual(
    [exit, again, 0],
  );
});
