// `report` judges a saved run again, by the config's thresholds and checks, with no browser.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { loadChecks } from "../../src/commands/files/checks.js";
import { bindCommands } from "../../src/entry/library.js";
import { scratch } from "../support/scratch.js";
import { element, screenWith } from "./facts.js";

afterEach(() => vi.unstubAllEnvs());

const grey = (ratio) => ({
  ratio,
  ink: [9, 9, 9],
  backdrop: [0, 0, 0],
  type: "normal",
  blamed: "color",
  value: `${ratio}`,
});
const TEXTS = [
  element("text", "Small print", { contrast: grey(4) }),
  element("text", "Lorem ipsum", { contrast: grey(5) }),
  element("text", "// TODO", { literal: true }),
];

/** Reports on a saved run whose screen has these facts, or else those of format 1. */
async function reportWith(config, { facts = { texts: TEXTS }, files = {} } = {}) {
  const cwd = scratch();
  cpSync("test/fixtures/run-v1", join(cwd, "run"), { recursive: true });
  cpSync("examples/checks", cwd, { recursive: true });
  const file = join(cwd, "run/screens/s1.json");
  const screen = { ...JSON.parse(readFileSync(file, "utf8")), schema_version: 2, facts: screenWith(facts) };
  if (facts) writeFileSync(file, JSON.stringify(screen));
  if (config) files["proofwalk.config.json"] = JSON.stringify(config);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  await bindCommands({ cwd }).report({ run: "run" });
  const { findings, coverage } = JSON.parse(readFileSync(join(cwd, "run/report.json"), "utf8"));
  return { cwd, coverage, found: findings.filter(({ kind }) => kind !== "dead-control").map(({ summary }) => summary) };
}

test.each([
  [3, 0],
  [undefined, 1],
  [7, 2],
])("a least contrast of %s finds %i texts", async (textContrast, amount) => {
  expect((await reportWith({ thresholds: { textContrast } })).found).toHaveLength(amount);
});

test("a threshold beyond what a run stores is refused", async () => {
  await expect(reportWith({ thresholds: { textContrast: 21 } })).rejects.toThrow(/textContrast/);
});

test("a run of format 1 says that it cannot be judged by another threshold", async () => {
  const { coverage } = await reportWith({ thresholds: { textContrast: 7 } }, { facts: null });
  expect(coverage.skippedChecks).toContainEqual({
    kind: "low-contrast",
    why: expect.stringContaining("version 0.1.0"),
  });
});

test("the example check finds its defect, and counts its exemption", async () => {
  vi.stubEnv("PROOFWALK_ALLOW_CHECKS", "1");
  const { found, coverage } = await reportWith();
  expect(found).toContain('The screen shows the filler text "Lorem ipsum".');
  expect(coverage.suppressed).toMatchObject([{ kind: "placeholder-copy", exemption: "code-sample", count: 1 }]);
});

test("without consent a check is not loaded, and the report says so. A yes is remembered", async () => {
  const files = { "own.mjs": 'throw new Error("It ran")' };
  const { cwd, coverage } = await reportWith({ checks: ["own.mjs"] }, { files });
  expect(coverage.skippedChecks).toContainEqual({
    kind: "custom-checks",
    why: expect.stringContaining('"own.mjs" was not loaded'),
  });
  const config = async () => ({ folder: cwd, checks: ["own.mjs"], ignore: [] });
  await expect(loadChecks({ config, confirm: async () => true })).rejects.toThrow(/cannot be loaded: It ran/);
  await expect(loadChecks({ config })).rejects.toThrow(/It ran/);
});

const own = (more) => ({
  "own.mjs": `export default { kind: "own", sort: "screen", severity: "low", means: "Mine.", needs: [], ${more} }`,
});

test.each([
  ["evaluate() { throw new Error('Oops') }", /Oops/],
  ["evaluate: () => [{ status: 'fail' }]", /0.summary/],
  ["evaluate: async () => []", /must return a list/],
])("a check with %s is incomplete, and costs no other finding", async (evaluate, why) => {
  vi.stubEnv("PROOFWALK_ALLOW_CHECKS", "1");
  const { found, coverage } = await reportWith({ checks: ["own.mjs"] }, { files: own(evaluate) });
  expect(found).toHaveLength(1);
  expect(coverage.skippedChecks).toContainEqual({ kind: "own", why: expect.stringMatching(why) });
});

test.each([
  [{}, "", /evaluate/],
  [{}, "evaluate: () => [], kind: 'overlap'", /another check has/],
  [{ ignore: [{ kind: "onw", reason: "Known" }] }, "evaluate: () => []", /no kind "onw".*, own/],
])("a faulty config or record is refused: %j %s", async (config, more, why) => {
  vi.stubEnv("PROOFWALK_ALLOW_CHECKS", "1");
  await expect(reportWith({ checks: ["own.mjs"], ...config }, { files: own(more) })).rejects.toThrow(why);
});
