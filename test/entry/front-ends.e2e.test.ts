// One scenario through every front end, in a real browser.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, it, onTestFinished } from "vitest";
import { createProofwalk } from "../../dist/index.js";
import { connect } from "../mcp/clients.js";
import { proofwalk, proofwalkJson } from "../support/cli.js";
import { eventually } from "../support/processes.js";
import { scratch } from "../support/scratch.js";
import { serveSite } from "../support/site.js";

const site = await serveSite();
afterAll(() => site.close());

const target = site.page(`<label>Name <input id="who"></label>
  <button onclick="if (confirm('Greet?')) { hit(who.value); out.textContent = 'Hello ' + who.value }">Greet</button>
  <button>Dead</button> <button onclick="hit('too far')">Next</button> <p id="out"></p>`);

/** As a step, as a verb, and its verdict. */
const SCENARIO: [string, string[], string?][] = [
  ["set:Name=Åse a=b", ["set", "Name", "Åse a=b"], "changed"],
  ["set:Name=Åse a=b", ["fill", "Name", "Åse a=b"], "satisfied"],
  ["press:Greet", ["click", "Greet"], "changed"],
  ["dialog:accept", ["dialog", "accept"], "changed"],
  ["wait:Hello|!Invalid@20", ["wait", "Hello|!Invalid@20"], "satisfied"],
  ["press:Dead", ["press", "Dead"], "no_effect"],
  ["press:Next", ["press", "Next"]],
];
const steps = SCENARIO.map(([step]) => step);

async function overMcp(kind: "stdio" | "http") {
  const client = await connect(kind);
  onTestFinished(client.close);
  // In two calls, since the target must stay open between them.
  const first = await client.call("act", { target, steps: steps.slice(0, 3) });
  const last = await client.call("act", { target, steps: steps.slice(3) });
  expect([first.isError, last.isError]).toEqual([false, true]);
  return [first.structuredContent, last.structuredContent];
}

const FRONT_ENDS = {
  async verbs() {
    const cwd = scratch();
    await proofwalk(["session", "open", target, "--as", "verbs"]);
    onTestFinished(() => proofwalk(["session", "close", "verbs"]));
    await proofwalk(["use", "@verbs"], { cwd });
    const replies = [];
    for (const [, line] of SCENARIO.slice(0, -1)) replies.push(await proofwalkJson(line, { cwd }));
    return replies;
  },
  act: async () => [await proofwalkJson(["act", target, ...steps.flatMap((step) => ["--step", step])])],
  async "a journey"() {
    const reply = await proofwalkJson(["run", "-"], { input: JSON.stringify({ schema_version: 1, target, steps }) });
    // An open dialog leaves nothing to take a picture of.
    expect(reply.data.steps.map((step) => step.artifacts.filter(existsSync).length)).toEqual([1, 1, 0, 1, 1, 1]);
    expect(JSON.parse(readFileSync(join(reply.data.folder, "steps.json"), "utf8")).steps).toEqual(reply.data.steps);
    return [reply];
  },
  "MCP on stdio": () => overMcp("stdio"),
  "MCP over HTTP": () => overMcp("http"),
  async "the library"() {
    const app = createProofwalk();
    onTestFinished(app.close);
    return [
      await app.set({ target, element: "Name", value: "Åse a=b" }),
      await app.act({ target, steps: steps.slice(1) }),
    ];
  },
};

it.each(Object.keys(FRONT_ENDS))("gives the same verdicts through %s", async (name) => {
  site.hits.length = 0;
  const replies = await FRONT_ENDS[name]();
  const verdicts = replies.flatMap(({ data, text }) => data.steps?.map((step) => step.verdict) ?? text);
  expect(verdicts).toEqual(SCENARIO.flatMap(([, , verdict]) => verdict ?? []));
  expect(replies.at(-1)).toMatchObject({ exit: 3, text: expect.stringMatching(/^no_effect:/) });
  await eventually(() => expect(site.hits).toEqual(["Åse a=b"]));
});
