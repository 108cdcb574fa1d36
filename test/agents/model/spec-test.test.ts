import { describe, expect, it } from "vitest";
import { testSpecification } from "../../../src/agents/model/spec-test.js";
import { parseSteps } from "../../../src/commands/steps/parse.js";
import { PROVIDERS } from "../../../src/models/catalog.js";
import { button, DONE, exploreFake, fakeApp, scripted, text } from "../../run/fake-app.js";

const requirements = [
  { id: "R1", text: "A mug can be added." },
  { id: "R2", text: "The basket can be emptied." },
];

/** Explores a shop whose second button adds a mug too. The model writes one case, and then gives `answers` in turn. */
async function testWith(steps, ...answers) {
  const app = fakeApp((state) => {
    const add = () => Object.assign(state, { mugs: (state.mugs ?? 0) + 1 });
    const items = [text(`Mugs: ${state.mugs ?? 0}`), button("Add a mug", add), button("None", add)];
    return { title: "Shop", items: [...items, button("Delete account", add)] };
  });
  const asked = [];
  const replies = [{ cases: [{ name: "it counts", requirement: "R1", steps }] }, ...answers];
  const ask = async (question) => ({
    text: JSON.stringify(replies[Math.min(asked.push(question), replies.length) - 1]),
    usage: { inputTokens: 10, outputTokens: 1, calls: 1 },
  });
  const model = { endpoint: { provider: "openai" }, limits: PROVIDERS.openai.picture, ask };
  const testSpec = (run, options) => testSpecification(run, { ...options, model, parseSteps });
  const agents = { name: "script", planners: async () => [scripted(DONE)], testSpec };
  const { report } = await exploreFake(app, { agents, requirements, variables: () => "plum-marmot" });
  const failed = report.findings.filter(({ kind }) => kind === "unmet-requirement");
  return { report, failed, asked, app, outcome: report.cases?.[0] };
}

describe("a model with a specification", () => {
  it("writes cases from the map, and the report says which requirements they tested", async () => {
    const { report, asked } = await testWith(["press:Add a mug", 'expect:"Mugs: 1"']);
    expect(asked).toMatchObject([{ text: expect.stringMatching(/"Add a mug".*R2: The basket/s) }]);
    expect(report.requirements.map(({ result }) => result)).toEqual(["passed", "not_tested"]);
    expect(report.usage.calls).toBe(1);
  });

  it("mends a case whose wording it guessed, and reports nothing", async () => {
    const mended = { fault: "case", steps: ["press:Add a mug", 'expect:"Mugs: 1"'] };
    const { outcome, failed, asked } = await testWith(["press:Add a mug", "expect:Added@0"], mended);
    expect(asked[1].text).toMatch(/it stopped at expect.*Added.*Mugs: 1/s);
    expect([outcome.result, failed]).toEqual(["pass", []]);
  });

  it("reports a case that fails twice and that it blames on the app", async () => {
    const { report, failed } = await testWith(["press:None", 'expect:"Mugs: 0"@0'], { fault: "app" });
    expect(failed).toMatchObject([{ confirmation: "confirmed", requirement: "R1: A mug can be added." }]);
    expect(report.requirements[0].result).toBe("failed");
  });

  it.each([
    ["it is not sure of", ["press:None", "expect:Empty@0"], { fault: "unknown" }],
    ["stopped before its assertion", ["press:Nothing", "expect:Empty"], { fault: "app" }],
    ["asserts nothing", ["press:None"], { fault: "app" }],
    ["reads a file", ["upload:/etc/hostname", "expect:Mugs"], { fault: "app" }],
    ["reads a variable", ["type:{{HOME}}", "expect:Mugs"], { fault: "app" }],
    ["it never gets right", ["expect:Empty@0"], { fault: "case", steps: ["expect:Empty@0"] }],
  ])("counts a case that %s as blocked", async (_, steps, answer) => {
    const { outcome, failed, report } = await testWith(steps, answer);
    expect([outcome.result, failed, report.requirements[0].result]).toEqual(["blocked", [], "not_tested"]);
  });

  it.each(["press", "expect-refused"])("is held to a planner's guards in %s, and gets no other try", async (verb) => {
    const { outcome, asked, app } = await testWith([`${verb}:Delete account`, "expect:Mugs"]);
    expect(outcome).toMatchObject({ result: "blocked", seen: expect.stringContaining("irreversible") });
    expect([asked.length, app.inputs]).toEqual([1, expect.not.arrayContaining(["press Delete account"])]);
  });
});
