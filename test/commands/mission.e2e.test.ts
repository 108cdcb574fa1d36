import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, it, onTestFinished } from "vitest";
import { proofwalk, proofwalkJson } from "../support/cli.js";
import { scratch } from "../support/scratch.js";
import { serveSite } from "../support/site.js";

const site = await serveSite({
  "/": `<h1>Trips</h1><p id="out">Nothing booked</p><label>Code <input></label>
    <button onclick="out.textContent = 'Booked'">Book</button> <button onclick="hit('deleted')">Delete account</button>
    <p style="color:#eee">Terms apply</p>`,
});
afterAll(() => site.close());

it("the caller plans a mission turn by turn, under a planner's guards, and ends with a confirmed report", async () => {
  const out = join(scratch(), "run");
  const env = { PROOFWALK_HOME: scratch(), TRIP_CODE: "plum-marmot" };
  const turn = (...words) => proofwalkJson(["turn", "@mission", ...words], { env });
  onTestFinished(() => proofwalk(["session", "close", "--all"], { env }));

  const first = await proofwalkJson(["mission", site.url, "book a trip", "--out", out], { env });
  expect(first.text).toMatch(/2 button "Book".*Not tried yet.*mark:2 button "Book"/s);
  expect(first.data.pictures).toHaveLength(1);

  expect((await turn("press:mark:3")).text).toMatch(/^rejected.*irreversible/);
  const early = await turn("set:mark:1={{TRIP_CODE}}", "expect:text:Confirmed", "--done", "Booked it");
  expect(early.text).toContain("The mission is not over");
  const noting = ["note", "@mission", "Nothing is confirmed", "--assert", "expect:text:Confirmed@0"];
  expect((await proofwalkJson(noting, { env })).text).toContain("Confirmed in");
  const done = ["turn", "@mission", "press:Book", "expect:text:Booked", "--done", "Booked it"];
  const last = await proofwalkJson(done, { env: { PROOFWALK_HOME: env.PROOFWALK_HOME } });
  expect(last).toMatchObject({ exit: 0, text: expect.stringContaining(`proofwalk review ${out}`) });

  expect(JSON.parse(readFileSync(join(out, "report.json"), "utf8"))).toMatchObject({
    planner: "caller",
    status: "completed",
    claim: "Booked it",
    reason: expect.stringMatching(/refused 1 step.*Its claim was checked/),
    findings: ["unmet-requirement", "low-contrast"].map((kind) => ({ kind, confirmation: "confirmed" })),
  });
  expect(early.text + readFileSync(join(out, "journal.jsonl"), "utf8")).not.toContain("marmot");
  expect(site.hits).toEqual([]);
  expect((await turn()).text).toContain("no open session");
});
