import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { proofwalk, proofwalkJson } from "../../support/cli.js";
import { scratch } from "../../support/scratch.js";
import { serveSite } from "../../support/site.js";
import { tripsPage } from "../cases/trips.js";
import { playwrightProject } from "../runner.js";

test("a note is refused, cut down, merged, changed or dropped, and proves its fix", async () => {
  const site = await serveSite({ "/": tripsPage() });
  const run = join(scratch(), "run");
  onTestFinished(async () => void (await Promise.all([proofwalk(["session", "close", "noted"]), site.close()])));
  const inSession = (command, ...rest) => proofwalkJson([...command.split(" "), "@noted", ...rest]);
  await proofwalk(["session", "open", site.url, "--as", "noted", "--out", run]);
  await inSession(
    "act",
    ...["About", "Like", "Help", "List", "Rome >> Delete", "About", "List"].map((it) => `press:${it}`),
  );

  const holds = await inSession("note", "The count is wrong", "--assert", "expect-number:Planned=2");
  expect(holds).toMatchObject({ exit: 3, text: expect.stringContaining("its assertion holds now") });
  const opinion = await inSession("note", "The count is wrong");
  expect(opinion.text).toContain("It is an opinion");
  const backed = await inSession("note", "The count is wrong", "--assert", "expect-number:Planned=1");
  expect(backed.text).toMatch(/Confirmed in [23] steps of 8: press button "Delete"/);

  await inSession("act", "press:Share");
  const twin = await inSession("note", "Sharing does nothing", "--assert", "expect:Link copied");
  expect(twin.data.twin.id).toMatch(/^dead-control-/);
  const idle = await inSession("note", "Trips", "The title is dull");
  await inSession("note drop", idle.data.id);
  expect((await inSession("note drop", idle.data.id)).exit).toBe(64);
  await inSession("note change", backed.data.id, "--summary", "A delete leaves the count", "--severity", "high");

  await inSession("report");
  const { findings } = JSON.parse(readFileSync(join(run, "report.json"), "utf8"));
  expect([
    ...findings.filter(({ source }) => source === "model"),
    ...findings.filter(({ noted }) => noted),
  ]).toMatchObject([
    { id: backed.data.id, kind: "unmet-requirement", summary: "A delete leaves the count", confirmation: "confirmed" },
    { kind: "dead-control", noted: "Sharing does nothing", confirmation: "confirmed" },
  ]);

  const project = await playwrightProject();
  await proofwalk(["export", run, backed.data.id, "--out", join(project.folder, "note.spec.ts")]);
  const proof = async () => [
    (await proofwalkJson(["recheck", run, backed.data.id])).data.findings[0].state,
    (await project.run({ patience: 2000 }))[0].status,
  ];
  expect(await proof()).toEqual(["still_there", "failed"]);
  site.routes["/"] = tripsPage(true);
  expect(await proof()).toEqual(["fixed", "passed"]);
}, 200_000);
