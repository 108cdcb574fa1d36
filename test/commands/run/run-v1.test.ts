// test/fixtures/run-v1 was written by proofwalk 0.1.0, and is never made again. Its report.md and report.html are left out.
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bindCommands } from "../../../src/entry/library.js";
import { scratch } from "../../support/scratch.js";

const FIXTURE = "test/fixtures/run-v1";
const json = readFileSync(join(FIXTURE, "report.json"), "utf8");
const IDS = ["raw-text-a383ab43", "dead-control-9c59f9a2"];

function copy() {
  const cwd = scratch();
  for (const name of ["run", "twin"]) cpSync(FIXTURE, join(cwd, name), { recursive: true });
  return { cwd, ...bindCommands({ cwd }) };
}

function expectWhole(folder) {
  const report = JSON.parse(readFileSync(join(folder, "report.json"), "utf8"));
  const stated = ({ findings }) => findings.map(({ id, steps, confirmation }) => ({ id, steps, confirmation }));
  expect(report.findings.map(({ id }) => id)).toEqual(IDS);
  expect(stated(report)).toEqual(stated(JSON.parse(json)));
  expect(report).toMatchObject({ status: "completed", screens: [{ title: "Basket" }], coverage: { notes: [] } });
  for (const { evidence, repro } of report.findings)
    expect([evidence, repro].filter((file) => !existsSync(join(folder, file)))).toEqual([]);
  return report;
}

test("report writes a run of format 1 again", async () => {
  const { cwd, report } = copy();
  await report({ run: "run" });
  expect(expectWhole(join(cwd, "run")).steps).toMatchObject(JSON.parse(json).steps);
});

test("merge joins runs of format 1", async () => {
  const { cwd, merge } = copy();
  await merge({ runs: ["run", "twin"], out: "both" });
  expectWhole(join(cwd, "both"));
});

test("export has a test for each of its findings", async () => {
  const { text } = await copy().export({ run: "run", format: "playwright" });
  for (const part of [...IDS, "Apply coupon"]) expect(text).toContain(part);
});

test.each([
  ["its folder", "twin", ""],
  ["its report alone", "old.json", json],
  ["its report in UTF-16", "old.json", Buffer.from(`\ufeff${json}`, "utf16le")],
])("%s is a baseline that knows every finding", async (_, baseline, content) => {
  const { cwd, report } = copy();
  writeFileSync(join(cwd, "old.json"), content);
  expect(await report({ run: "run", baseline, failOn: "low" })).toMatchObject({ exit: 0 });
  expect(expectWhole(join(cwd, "run"))).toMatchObject({
    findings: IDS.map(() => ({ baseline: "known" })),
    baseline: { gone: [], notReached: [] },
  });
});
