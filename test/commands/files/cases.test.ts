import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { withTheirStarts } from "../../../src/commands/cases/earlier-run.js";
import { readCases } from "../../../src/commands/files/cases.js";
import { requirementsIn } from "../../../src/commands/files/spec.js";
import { requirementResults } from "../../../src/findings/cases/results.js";
import { scratch } from "../../support/scratch.js";

function read(text: string) {
  const cwd = scratch();
  writeFileSync(join(cwd, "cases.json"), text);
  return readCases("cases.json", { cwd, variables: async () => () => undefined });
}

const afterOne = (second: string) => `{"cases": [\n{"name": "saves", "steps": ["press:Save"]},\n${second}\n]}`;

it.each([
  ['{"name": "b", "steps": ["reload",\n"pres:Save"]}', /line 4: step 2 of "b": unknown verb "pres". Did you mean/],
  ['{"name": "Saves", "steps": ["reload"]}', /line 3: two cases are named/],
  ['{"name": "b", "from": "save", "steps": ["reload"]}', /line 3: no earlier case is named "save". Did you mean/],
  ['{"name": "b", "step": ["reload"]}', /line 3.*step/],
  ['{"name": "b", "steps": ["press:e4"]}', /line 3.*no refs or marks/],
  ['{"name": "b", "steps": ["expect-number:Total={{@n+1}}"]}', /line 3.*is not kept before it/],
  ['{"name": "b", "steps": ["?expect:Oslo"]}', /line 3.*cannot be optional/],
  ['{"name": "b" "steps": []}', /line 3/],
])("a bad case is an error with its line: %s", (second, error) =>
  expect(read(afterOne(second))).rejects.toThrow(error),
);

it("reads a bare list, with comments, and refuses a newer format", async () => {
  expect(await read('\ufeff// mine\r\n[{"name": "a", "steps": ["2*press:Add",],}]')).toMatchObject([
    { name: "a", severity: "medium", steps: [{ verb: "press" }, { verb: "press" }] },
  ]);
  await expect(read('{"schema_version": 2, "cases": []}')).rejects.toThrow(/newer|upgrade/i);
});

describe("cases that are added to a run", () => {
  const earlier = [{ name: "a" }, { name: "b", from: "a" }, { name: "c", from: "b" }, { name: "d" }];
  const order = (...cases) => withTheirStarts(cases, earlier).map(({ name }) => name);
  it("come after their starts", () => expect(order({ name: "e", from: "b" })).toEqual(["a", "b", "e"]));
  it("bring along what is from them", () => expect(order({ name: "a" })).toEqual(["a", "b", "c"]));
  it("cannot be from themselves", () => expect(() => order({ name: "a", from: "c" })).toThrow(/cannot be run before/));
});

it.each([
  ["I can add trips. Each has a\nbudget of 1.5 or more.", ["I can add trips.", "Each has a budget of 1.5 or more."]],
  ["Add trips\r\nDelete trips\r\n", ["Add trips", "Delete trips"]],
  [
    "---\na: b\n---\n# App\nUsers can:\n1. **Add** trips\n   - [ ] with a `name`\n```\ncode\n```",
    ["Add trips", "with a name"],
  ],
  ["| Field | Rule |\n|-|-|\n| Budget | is > 0 & whole |", ["Budget: is > 0 & whole"]],
  ["Rules:\n\n    Add trips.\n    Delete trips.", ["Add trips.", "Delete trips."]],
  ["• Add trips\n• Delete trips", ["Add trips", "Delete trips"]],
])("the requirements of %j", async (text, wanted) =>
  expect((await requirementsIn(text)).map((each) => each.text)).toEqual(wanted),
);

it("a requirement passes only if all its cases do, and one asserted something", () => {
  const specified = [1, 2, 3, 4].map((number) => ({ id: `R${number}`, text: `Rule ${number}` }));
  const cases = [
    { requirement: "R1, R2", result: "pass", held: 1 },
    { requirement: "R2", result: "blocked", held: 0 },
    { requirement: "R3", result: "pass", held: 0 },
    { requirement: "Budgets are positive", result: "fail", held: 0 },
  ];
  expect(requirementResults(specified, cases).map(({ result }) => result)).toEqual([
    ...["passed", "not_tested", "not_tested", "not_tested", "failed"],
  ]);
});
