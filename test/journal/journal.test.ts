import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { claimFolder, claimNewFolder } from "../../src/journal/folder.js";
import { Journal } from "../../src/journal/journal.js";
import { readJournal } from "../../src/journal/read.js";
import { scratch } from "../support/scratch.js";

const RUN = { mission: "", target: "app:Fake", planner: "scout" };
const begin = () => Journal.begin(claimFolder(join(scratch(), "run")), RUN);
const fileOf = ({ folder }: Journal) => join(folder, "journal.jsonl");
const notesIn = ({ folder }: Journal) => readJournal(folder).entries.flatMap((entry) => entry.notes ?? []);

describe("a journal", () => {
  test("cut at any byte gives every line that was finished, and counts the torn one", () => {
    const journal = begin();
    const firstLine = readFileSync(fileOf(journal)).length;
    const notes = ["første", "二番目\u2028", 'third "\n" 🙂'];
    for (const note of notes) journal.note(note);
    const whole = readFileSync(fileOf(journal));
    for (let end = firstLine; end <= whole.length; end++) {
      writeFileSync(fileOf(journal), whole.subarray(0, end));
      const lines =
        whole
          .subarray(0, end + 1)
          .toString("latin1")
          .split("\n").length - 2;
      expect(notesIn(journal)).toEqual(notes.slice(0, lines));
      expect(readJournal(journal.folder).torn).toBe([whole[end], whole[end - 1]].includes(10) ? 0 : 1);
    }
  });

  test("that is continued after a torn line keeps the new lines apart from it", () => {
    const journal = begin();
    appendFileSync(fileOf(journal), '{"type":"step","at":1,"outc');
    new Journal(journal.folder).note("later");
    expect([notesIn(journal), readJournal(journal.folder).torn]).toEqual([["later"], 1]);
  });

  test("gives back any text as it was", () => {
    const journal = begin();
    const notes = fc.sample(fc.string({ unit: "binary" }));
    for (const note of notes) journal.note(note);
    expect(notesIn(journal)).toEqual(notes);
  });

  test("is read after a checkout on Windows gave it a BOM and CRLF", () => {
    const journal = begin();
    journal.note("kept");
    writeFileSync(fileOf(journal), `\uFEFF${readFileSync(fileOf(journal), "utf8").replaceAll("\n", "\r\n")}`);
    expect([notesIn(journal), readJournal(journal.folder).torn]).toEqual([["kept"], 0]);
  });

  test.each([
    ["", /does not begin as a journal does/],
    ["name,age\n", /does not begin as a journal does/],
    ['{"type":"run","at":1,"schema_version":3}\n', /schema_version 3.*Upgrade/],
  ])("that holds %j is refused", (text, message) => {
    const journal = begin();
    writeFileSync(fileOf(journal), text);
    expect(() => readJournal(journal.folder)).toThrow(message);
  });
});

describe("a run folder", () => {
  test("is claimed once", () => {
    const journal = begin();
    const before = readFileSync(fileOf(journal), "utf8");
    expect(() => claimFolder(journal.folder)).toThrow(/already holds a run.*--out/);
    expect(readFileSync(fileOf(journal), "utf8")).toBe(before);
  });

  test("may hold other files, but no report that would be overwritten", () => {
    const [plain, reported] = [scratch(), scratch()];
    writeFileSync(join(plain, "notes.txt"), "mine");
    writeFileSync(join(reported, "report.md"), "mine");
    expect(claimFolder(plain)).toBe(plain);
    expect(() => claimFolder(reported)).toThrow(/never overwritten/);
    expect(existsSync(join(reported, "journal.jsonl"))).toBe(false);
  });

  test("gets another name when two runs begin in one second", () => {
    const [parent, now] = [scratch(), new Date("2030-01-02T03:04:05Z")];
    const names = [claimNewFolder(parent, now), claimNewFolder(parent, now)].map((path) =>
      path.slice(parent.length + 1),
    );
    expect(names).toEqual(["run-20300102-030405", "run-20300102-030405-2"]);
  });

  test("that cannot be made is one line with the cause", () => {
    const parent = scratch();
    mkdirSync(join(parent, "a"));
    writeFileSync(join(parent, "a/file"), "");
    expect(() => claimFolder(join(parent, "a/file/run"))).toThrow(
      /^Cannot write to .*: a file is in the way\..*--out\.$/,
    );
  });
});
