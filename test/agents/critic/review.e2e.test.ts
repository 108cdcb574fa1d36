import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, it, onTestFinished } from "vitest";
import { connect } from "../../mcp/clients.js";
import { proofwalkJson } from "../../support/cli.js";
import { scratch } from "../../support/scratch.js";
import { serveSite } from "../../support/site.js";

const site = await serveSite();
afterAll(() => site.close());

const cart = (label) => `<h1>Cart</h1><p>Two mugs</p><p>One kettle</p><p>Shipping is free</p>
  <p>Delivery takes two days</p><p id="hint">${label}</p><button onclick="this.append('!')">Check out</button>`;

it("the caller judges a run over MCP and the CLI, and is asked again after a fix", async () => {
  const run = join(scratch(), "run");
  const review = (answers) => proofwalkJson(["review", run, "--answers", "-"], { input: JSON.stringify(answers) });
  const report = () => JSON.parse(readFileSync(join(run, "report.json"), "utf8"));
  site.routes["/"] = cart("Gutschein einlösen");
  await proofwalkJson(["explore", site.url, "--out", run, "--max-steps", "0"]);

  const client = await connect("stdio");
  onTestFinished(() => client.close());
  const first = await client.call("command", { args: ["review", run] });
  expect(first.structuredContent).toBeUndefined();
  expect(first.content).toMatchObject([{ text: expect.stringContaining('1 button "Check out"') }, { type: "image" }]);

  const early = await review({ "s1.check1": { confirmed: true } });
  expect(early).toMatchObject({ exit: 64, text: expect.stringContaining("not a question that was asked") });
  const claims = await review({
    s1: [
      { summary: "One line is in German.", quote: "Gutschein einlösen" },
      { summary: "The button is askew.", number: 1 },
      { summary: 'It says "Sold out".', number: 1 },
    ],
  });
  expect(claims.text).toContain('"Sold out" is not on that screen');
  expect(claims.data.questions.map(({ id }) => id)).toEqual(["s1.check1", "s1.check2"]);
  expect(report()).toMatchObject({ findings: [], critic: { unjudged: ["s1"] } });

  const last = await review({ "s1.check1": { confirmed: true }, "s1.check2": { confirmed: false } });
  expect(last.data.done).toBe(true);
  expect(report()).toMatchObject({
    critic: { status: "ok", model: "caller" },
    findings: [{ source: "model", summary: "One line is in German." }],
  });

  const recheck = async () => (await proofwalkJson(["recheck", run])).data.findings[0];
  expect(await recheck()).toMatchObject({ state: "still_there" });
  site.routes["/"] = cart("Redeem a voucher");
  expect(await recheck()).toMatchObject({ state: "not_reached", why: expect.stringContaining("proofwalk review") });
  await review({ [`recheck-${report().findings[0].id}`]: { state: "fixed", reason: "It is in English." } });
  expect(await recheck()).toMatchObject({ state: "fixed", why: expect.stringContaining("It is in English.") });
});
