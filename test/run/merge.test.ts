import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { buildReport } from "../../src/findings/assemble.js";
import { mergeJournals } from "../../src/findings/merge.js";
import { claimFolder } from "../../src/journal/folder.js";
import { readJournal } from "../../src/journal/read.js";
import { scratch } from "../support/scratch.js";
import { button, DONE, exploreFake, fakeApp, scripted, text } from "./fake-app.js";

const app = () =>
  fakeApp((state) => {
    const go = (name) => button(name, () => state.stack.push(name));
    const pages = {
      home: [text("Welcome"), go("Basket"), go("Account")],
      Basket: [text("Total: NaN"), go("home")],
      Account: [text("Hello undefined"), go("home")],
    };
    return { title: state.stack.at(-1), items: pages[state.stack.at(-1)] };
  });

const walk = (...presses) => exploreFake(app(), { planner: scripted(...presses, DONE) });
const brief = ({ findings }) => findings.map(({ id, confirmation, steps }) => ({ id, confirmation, steps }));

async function merged(...runs) {
  const folder = claimFolder(join(scratch(), "all"));
  await mergeJournals(
    runs.map((run) => readJournal(run.folder)),
    folder,
  );
  return { folder, report: await buildReport(folder) };
}

test("runs that are merged have the findings and screens of one run, with their proof", async () => {
  const single = await walk("Basket", "home", "Account");
  const { folder, report } = await merged(await walk("Basket"), await walk("Account"), await walk("Account"));
  expect(brief(single.report)).toHaveLength(2);
  expect(brief(report)).toEqual(brief(single.report));
  expect([report.status, report.screens.length, report.steps.length]).toEqual(["completed", 3, 3]);
  const files = [
    ...report.screens.map(({ image }) => image),
    ...report.findings.flatMap((one) => [one.evidence, one.repro]),
  ];
  expect(files.filter((file) => !existsSync(join(folder, file)))).toEqual([]);
});

test("a run that was killed makes the whole an error, and keeps what it had found", async () => {
  const killed = await walk("Basket");
  const journal = join(killed.folder, "journal.jsonl");
  writeFileSync(journal, readFileSync(journal, "utf8").slice(0, -20));
  const { report } = await merged(await walk("Account"), killed);
  expect([report.status, report.findings.length]).toEqual(["error", 2]);
  expect(report.reason).toContain("killed");
});
