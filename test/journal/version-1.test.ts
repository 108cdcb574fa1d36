import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { readJourney } from "../../src/commands/files/journey.js";
import { fillIn, variablesIn } from "../../src/core/template.js";
import { Journal } from "../../src/journal/journal.js";
import { readJournal } from "../../src/journal/read.js";
import { scratch } from "../support/scratch.js";

const set = (value, name = "Name") => ({ verb: "set", target: { role: "textbox", name }, value });
const SETUP = [{ verb: "set", target: "Password", value: "{{LOGIN}}" }];

/** A run folder as version 1 wrote it, with one finding whose journey makes all the steps. */
function storedRun(run, replays, actions = replays) {
  const folder = scratch();
  const entries = [
    { type: "run", schema_version: 1, mission: "", target: "http://localhost/", ...run },
    { type: "walk", walk: 1, target: "http://localhost/", setup: SETUP },
    ...replays.map((replay, index) => ({ type: "step", walk: 1, outcome: { action: actions[index], replay } })),
    { type: "arrival", walk: 1, screen: "s1", address: "/?q={{CI_TOKEN}}" },
    { type: "replay", finding: "f", steps: replays },
  ];
  writeFileSync(join(folder, "journal.jsonl"), entries.map((each) => JSON.stringify({ at: 1, ...each })).join("\n"));
  mkdirSync(join(folder, "findings"));
  writeFileSync(join(folder, "findings/f.json"), JSON.stringify({ schema_version: 1, steps: [...SETUP, ...replays] }));
  return folder;
}

const stepsIn = async (cwd) => (await readJourney("findings/f.json", { cwd, variables: async () => {} })).steps;
const replayed = (folder) =>
  readJournal(folder).entries.map((entry) => [entry.outcome?.replay, entry.address, entry.steps]);

it("takes all that the scout typed or opened as text, even the name of the user's own variable", async () => {
  const steps = [set("{{CI_TOKEN}}", "{{CI_TOKEN:-x}}"), set("{{LOGIN}}"), { verb: "open", url: "/?q={{LOGIN}}" }];
  const folder = storedRun({ planner: "scout" }, steps);
  const [setup, ...others] = await stepsIn(folder);
  expect([setup]).toEqual(SETUP);
  expect(variablesIn([others, replayed(folder)])).toEqual([]);
  expect(others.map((step) => fillIn(step.value ?? step.url))).toEqual(["{{CI_TOKEN}}", "{{LOGIN}}", "/?q={{LOGIN}}"]);
});

it("keeps the variables of a mission", async () => {
  const folder = storedRun({ planner: "gemini", mission: "Pay with {{CARD}}" }, [set("{{CARD}}", "{{CI_TOKEN}}")]);
  expect([variablesIn(await stepsIn(folder)), variablesIn(replayed(folder))]).toEqual([["LOGIN", "CARD"], ["CARD"]]);
});

it("keeps the variables of steps made by hand, also once the session has gone on", async () => {
  const asked = { verb: "set", target: "e1", value: "{{CARD}}" };
  const folder = storedRun({ planner: "hand" }, [set("{{CARD}}", "{{CI_TOKEN}}")], [asked]);
  const before = [await stepsIn(folder), replayed(folder)];
  expect(variablesIn(before)).toEqual(["LOGIN", "CARD"]);
  Journal.resume(readJournal(folder));
  expect(readJournal(folder).run.schema_version).toBe(2);
  expect([await stepsIn(folder), replayed(folder)]).toEqual(before);
});
