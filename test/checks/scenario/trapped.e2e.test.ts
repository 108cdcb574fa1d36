import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { playwrightProject } from "../../findings/runner.js";
import { explored } from "../../run/explored.js";
import { proofwalk, proofwalkJson } from "../../support/cli.js";
import { serveSite } from "../../support/site.js";

const site = await serveSite();
afterAll(() => site.close());

/** Each dialog locks the page's scrolling and input, and its entry says what it forgets. */
const page = (dialogs: Record<string, string>) => `<h1>Desk</h1><main></main><p style="margin-top:1500px">The end</p>
<script>
  const { style } = document.body;
  for (const [name, flaw] of Object.entries(${JSON.stringify(dialogs)})) {
    const opener = Object.assign(document.createElement("button"), { textContent: name, style: "padding:12px;margin:6px" });
    document.querySelector("main").append(opener);
    opener.onclick = () => {
      const backdrop = Object.assign(document.createElement("div"), { style: "position:fixed;inset:0;background:#0008;pointer-events:auto" });
      backdrop.innerHTML = '<div role="dialog" aria-modal="true" aria-label="' + name + '" style="margin:200px auto;width:300px;padding:20px;background:#fff">' +
        "<p>About " + name + '</p><button style="padding:12px">' + (flaw === "must answer" ? "I agree" : "Close") + "</button></div>";
      document.body.append(backdrop);
      Object.assign(style, { overflow: "hidden", pointerEvents: "none" });
      const close = (byKey) => {
        if (flaw === "stays" || (byKey && /must answer|no escape/.test(flaw))) return;
        backdrop.remove();
        onkeydown = null;
        if (!(byKey && flaw === "scroll")) style.overflow = "";
        if (flaw !== "input") setTimeout(() => (style.pointerEvents = ""), flaw === "slow" ? 600 : 0);
      };
      backdrop.querySelector("button").onclick = () => close(false);
      onkeydown = ({ key }) => key === "Escape" && close(true);
    };
  }
</script>`;

const SOUND = { Help: "", Terms: "must answer", Profile: "no escape", Filters: "slow" };
const trappedIn = ({ findings, seenOnce }) => [...findings, ...seenOnce].filter(({ kind }) => kind === "trapped");

test("dialogs that let go are tried, and give no finding", async () => {
  const { report, read } = await explored(site.page(page(SOUND)), "--no-confirm", "--max-steps", "40");
  const tried = read("journal.jsonl").match(/"type":"scenario".*"kind":"trapped"/g);
  expect([trappedIn(report), tried?.length]).toEqual([[], 4]);
  expect(report.coverage.skippedChecks.filter(({ kind }) => kind === "trapped")).toEqual([]);
});

test("a page that is a few pixels longer than its window is not taken for locked", async () => {
  const scroller = '<div style="height:700px;overflow:auto"><p style="margin-top:1500px">The end</p></div>';
  const short = page({ Help: "" }).replace(/<p style="margin-top:1500px">The end<\/p>/, scroller);
  const html = `<style>body{margin:0;height:830px}h1{margin:0}</style>${short}`;
  const { report, read } = await explored(site.page(html), "--no-confirm", "--max-steps", "10");
  expect(read("journal.jsonl")).toMatch(/"type":"scenario".*"kind":"trapped"/);
  expect(trappedIn(report)).toEqual([]);
});

test("dialogs that trap are confirmed, judged again from their traces, exported and rechecked", async () => {
  site.routes["/"] = page({ Share: "stays", Export: "scroll", Rename: "input" });
  const { report, folder } = await explored(site.url, "--max-steps", "25");
  const found = trappedIn(report).sort((a, b) => a.summary.localeCompare(b.summary));
  expect(found.map(({ summary, confirmation, steps }) => [summary, confirmation, steps.length])).toEqual([
    ['After the dialog "Export" is closed with Escape, the page no longer scrolls.', "confirmed", 3],
    ['After the dialog "Rename" is closed with "Close", the page no longer takes input.', "confirmed", 3],
    ['The dialog "Share" cannot be left: "Close" does not close it.', "confirmed", 3],
  ]);

  rmSync(join(folder, "report.json"));
  await proofwalk(["report", folder]);
  expect(trappedIn(JSON.parse(readFileSync(join(folder, "report.json"), "utf8")))).toEqual(trappedIn(report));

  const project = await playwrightProject();
  await proofwalk(["export", folder, "--out", join(project.folder, "dialogs.spec.ts")]);
  const statuses = async (patience) => (await project.run({ patience })).map(({ status }) => status);
  expect(await statuses(1000)).toEqual(["failed", "failed", "failed"]);

  site.routes["/"] = page({ Share: "", Export: "scroll", Rename: "" });
  const { data } = await proofwalkJson(["recheck", folder]);
  const states = found.map(({ id }) => data.findings.find((finding) => finding.id === id).state);
  expect(states).toEqual(["still_there", "fixed", "fixed"]);
  site.routes["/"] = page({ Share: "", Export: "", Rename: "" });
  expect(await statuses(15_000)).toEqual(["passed", "passed", "passed"]);
}, 240_000);
