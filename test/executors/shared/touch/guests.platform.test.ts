// Cases, scenario checks, `review` and exported tests, on a phone's app that has two bugs.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { runInto } from "../../../run/explored.js";
import { proofwalkJson } from "../../../support/cli.js";
import { guestsApp } from "../../../support/mobile/guests-app.js";
import { concurrentRigs } from "../../../support/mobile/rigs.js";
import { scratch } from "../../../support/scratch.js";

const useRig = concurrentRigs();

const adding = (name: string, email: string) => ["press:Add guest", `set:Name=${name}`, `set:Email=${email}`];
const CASES = [
  { name: "a guest is listed", steps: [...adding("Kari", "kari@example.com"), "expect-accepted:Save", "expect:Kari"] },
  { name: "a bad email is refused", steps: [...adding("Ola", "nowhere"), "expect-refused:Save"] },
  {
    name: "a refusal keeps the name",
    steps: [...adding("Per", "per@example.com"), "set:Phone=none", "press:Save", "expect:Name=Per"],
  },
];

async function phoneWith(tool, options = {}) {
  const { env, target, flags, emulator } = await useRig(tool, { app: guestsApp(options) });
  // As on most phones, an empty field shows its hint as its text.
  if (emulator) emulator.hints = false;
  return {
    run: (command: string, ...args: string[]) => runInto([command, target, ...args, ...flags], { env }),
    script: (file: string) => proofwalkJson(["script", file, "--target", target, ...flags], { env }),
  };
}

function casesFile(cases: object[]) {
  const file = join(scratch(), "cases.json");
  writeFileSync(file, JSON.stringify({ schema_version: 1, cases }));
  return file;
}

describe.concurrent.each(["wda", "adb"] as const)("through %s", (tool) => {
  it("a case fails on each bug, and so does its XCUITest until the bug is mended", async () => {
    const [faulty, mended] = await Promise.all([phoneWith(tool), phoneWith(tool, { mended: true })]);
    const { exit, folder, report, stdout } = await faulty.run("test", casesFile(CASES));
    expect([exit, report.cases.map(({ result }) => result)], stdout).toEqual([2, ["pass", "fail", "fail"]]);
    expect(report.findings.map(({ kind }) => kind)).toEqual(["unmet-requirement", "unmet-requirement"]);

    const file = join(scratch(), "GuestTests.swift");
    expect((await proofwalkJson(["export", folder, "--out", file])).data.unexpressed).toEqual([]);
    const [before, after] = await Promise.all([faulty.script(file), mended.script(file)]);
    expect(
      before.data.tests.map(({ status }) => status),
      before.text,
    ).toEqual(["passed", "failed", "failed"]);
    expect(before.text).toMatch(/XCTAssertEqual.*accepted.*refused/);
    expect(after.text).toMatch(/^passed: 3 tests passed/);
  }, 400_000);

  it("the scenario checks find the bad email, and review adds what the caller sees", async () => {
    const { folder, report, read, stdout } = await (await phoneWith(tool)).run("explore", "--max-steps", "20");
    const found = report.findings.map(({ kind, summary, confirmation }) => [kind, summary, confirmation]).sort();
    expect(found, stdout).toContainEqual([
      "accepts-invalid",
      '"Save" accepts an address with no @ as "Email".',
      "confirmed",
    ]);

    const review = (answers: object) => proofwalkJson(["review", folder, "--answers", JSON.stringify(answers)]);
    const { questions } = (await proofwalkJson(["review", folder, "--batch", "20"])).data;
    const claims = [
      { summary: "The count looks like a label of the button.", quote: "3 guests" },
      { summary: "A guest is shown twice.", quote: "Charles Babbage" },
    ];
    const asked = await review({ ...Object.fromEntries(questions.map(({ id }) => [id, []])), s1: claims });
    expect(asked.text).toContain('"A guest is shown twice." was not kept');
    expect((await review({ "s1.check1": { confirmed: true } })).data.done).toBe(true);
    expect(JSON.parse(read("report.json")).findings.filter(({ source }) => source === "model")).toMatchObject([
      { summary: claims[0].summary, elements: [{ name: "3 guests" }] },
    ]);
  }, 240_000);
});

it.concurrent("a case does not pass on its second try because of what its first try saved", async () => {
  const steps = [...adding("Kari", "kari@example.com"), "press:Save", "expect:5 guests"];
  const { report } = await (await phoneWith("idb")).run("test", casesFile([{ name: "two are added", steps }]));
  expect(report.cases).toMatchObject([{ result: "blocked", remark: expect.stringContaining("failed only once") }]);
});
