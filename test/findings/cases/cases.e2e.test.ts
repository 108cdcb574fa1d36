import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { XMLParser } from "fast-xml-parser";
import { afterAll, expect, test } from "vitest";
import { proofwalk, proofwalkJson } from "../../support/cli.js";
import { scratch } from "../../support/scratch.js";
import { serveSite } from "../../support/site.js";
import { playwrightProject } from "../runner.js";
import { tripsPage } from "./trips.js";

const site = await serveSite({ "/": tripsPage() });
afterAll(() => site.close());

const cwd = scratch();
const resultsOf = ({ data }) => data.cases.map(({ result }) => result);
const inline = (...cases) => cases.flatMap((each) => ["--case", JSON.stringify(each)]);

test("cases pass, fail or are blocked, and the failed ones are red before their fix and green after", async () => {
  const cases = [
    { name: "saves", requirement: "R1", steps: ["form:Name=Oslo|Budget=5", "expect-accepted:Save"] },
    { name: "keeps", requirement: "R1", from: "saves", steps: ["reload", "expect:Oslo >> $5"] },
    { name: "no debts", requirement: "R2", steps: ["form:Name=Oslo|Budget=-5", "expect-refused"] },
    { name: "counts", steps: ["keep:n=Planned", "press:Rome >> Delete", "expect-number:Planned={{@n-1}}"] },
    { name: "typo", requirement: "R3", steps: ["press:Sav it", "expect:Oslo"] },
    { name: "guess", steps: ["expect:Journeys"] },
  ];
  writeFileSync(join(cwd, "cases.json"), JSON.stringify({ schema_version: 1, cases }));
  writeFileSync(join(cwd, "spec.md"), "# Trips\n\n- Trips are saved.\n- Budgets are positive.\n- Trips are shared.\n");
  const first = await proofwalkJson(["test", site.url, "cases.json", "--spec", "spec.md", "--out", "run"], { cwd });
  expect([first.exit, resultsOf(first)]).toEqual([2, ["pass", "pass", "fail", "fail", "blocked", "fail"]]);
  expect(first.text).toMatch(/^fail: counts \(unmet-requirement-\w+\)\n {2}step 3, .*it reads "2"/m);
  expect(first.text).toMatch(/^blocked: typo\n.*not_found.*\n.*button "Save"/m);
  expect(first.text).toContain("Requirements: 1 passed, 1 failed (R2), 1 not tested (R3).");
  expect(first.data.findings).toHaveLength(3);

  const mended = { name: "typo", from: "saves", steps: ["expect-count:Delete=3"] };
  const second = await proofwalkJson(["test", site.url, ...inline(mended), "--into", "run", "--drop", "guess"], {
    cwd,
  });
  expect(resultsOf(second)).toEqual(["pass", "pass", "fail", "fail", "pass"]);
  expect(second.data.findings).toHaveLength(2);
  expect(second.text).not.toContain("fail: ");
  expect(readFileSync(join(cwd, "run/report.md"), "utf8")).toMatch(/## Requirements: 1 passed, 1 failed, 1 not tested/);

  const junit = (await proofwalk(["report", "run", "--format", "junit"], { cwd })).stdout;
  const { testcase } = new XMLParser({ ignoreAttributes: false }).parse(junit).testsuites.testsuite;
  expect(testcase.filter((each) => each.failure).map((each) => each["@_name"])).toEqual(["no debts", "counts"]);

  const project = await playwrightProject();
  const exported = await proofwalk(["export", "run", "--out", join(project.folder, "trips.spec.ts")], { cwd });
  expect(exported).toMatchObject({ exit: 0, stderr: "" });
  const statuses = async (patience) => (await project.run({ patience })).map(({ status }) => status);
  const states = async () => (await proofwalkJson(["recheck", "run"], { cwd })).data.findings.map(({ state }) => state);
  expect(await statuses(1500)).toEqual(["passed", "passed", "passed", "failed", "failed"]);
  expect(await states()).toEqual(["still_there", "still_there"]);
  site.routes["/"] = tripsPage(true);
  expect(await statuses(5000)).toEqual(Array(5).fill("passed"));
  expect(await states()).toEqual(["fixed", "fixed"]);
}, 280_000);

/** A list on a server, which takes the same name twice until it is `fixed`. `/reset` empties it. */
function guestList() {
  const list = { names: [] as string[], fixed: false };
  site.routes["/guests"] = (request, response) => {
    const name = new URL(request.url ?? "", site.url).searchParams.get("name");
    if (name && !(list.fixed && list.names.includes(name))) list.names.push(name);
    const add = "fetch('?name='+guest.value,{method:'POST'}).then(()=>location.reload())";
    response.writeHead(200, { "content-type": "text/html" });
    response.end(`<h1>Guests</h1><label>Guest <input id="guest"></label><button onclick="${add}">Add</button>
      <ul>${list.names.map((each) => `<li>${each}</li>`).join("")}</ul>`);
  };
  site.routes["/reset"] = (_, response) => response.end(list.names.splice(0).join());
  return list;
}

const ADD = ["set:Guest=Ann", "press:Add"];

test("a case that writes to a server is made once, though others are from it", async () => {
  const list = guestList();
  const cases = inline(
    { name: "empty", steps: ["expect:!Ann"] },
    { name: "adds", steps: [...ADD, "expect:Ann"] },
    { name: "once", from: "adds", steps: ["expect-count:Ann=1"] },
    { name: "stays", from: "adds", steps: ["reload", "expect-count:Ann=1"] },
  );
  const reply = await proofwalkJson(["test", `${site.url}/guests`, ...cases, "--workers", "2"]);
  expect([reply.exit, resultsOf(reply), list.names]).toEqual([0, Array(4).fill("pass"), ["Ann"]]);
}, 120_000);

test("with --reset, a failure on a server is confirmed, and recheck proves its fix", async () => {
  const list = guestList();
  const reset = ["--reset", `node -e "fetch('${site.url}/reset')"`];
  const twice = inline({ name: "not twice", steps: [...ADD, ...ADD, "expect-count:Ann=1"] });
  const { data } = await proofwalkJson(["test", `${site.url}/guests`, ...twice, ...reset]);
  expect(data.cases).toMatchObject([{ result: "fail", seen: "2 found" }]);
  const state = async (...flags) => (await proofwalkJson(["recheck", data.folder, ...flags])).data.findings[0].state;
  Object.assign(list, { fixed: true, names: ["Ann", "Ann"] });
  expect(await state()).toBe("still_there");
  expect(await state(...reset)).toBe("fixed");
}, 120_000);
