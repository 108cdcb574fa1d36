import { expect, test } from "vitest";
import { judgeScreen } from "../../src/checks/judge.js";
import { CHECKS } from "../../src/checks/registry.js";
import { parseStep } from "../../src/commands/steps/parse.js";
import { STRICTEST } from "../../src/heuristics/thresholds.js";
import { useBrowser } from "./inspect.js";

const app = useBrowser();

/** The page opens its dialog when the probe scrolls to the faint text, however quick or slow the machine is. */
const interruptedBy = (
  call,
) => `<p>$NaN</p><main style="height:200px;overflow:auto" onscroll="this.onscroll = null; ${call}">
  <p style="height:900px">Top</p><p style="color:#bbb">Small print</p></main>`;

test("an alert in the middle of a probe is closed, and costs no finding", async () => {
  const { findings } = await app.inspect(interruptedBy("alert('Welcome')"));
  expect(findings.map(({ kind }) => kind).sort()).toEqual(["low-contrast", "raw-text"]);
  expect((await app.driver.observe()).dialog).toBeUndefined();
});

test("a picture of a tall page does not make the page think that it was resized", async () => {
  await app.open(`<p style="height:3000px">Top</p><p style="color:#bbb">Small print</p><script>
    onresize = matchMedia("(max-width: 600px)").onchange = () => document.title = "Resized";
    new ResizeObserver(([{ contentRect }]) => contentRect.width < 600 && onresize()).observe(document.body);
    new IntersectionObserver(([{ isIntersecting }]) => isIntersecting || onresize()).observe(document.querySelector("p"));</script>`);
  expect((await app.judge()).of("low-contrast")).toHaveLength(1);
  expect(await app.driver.observe()).toMatchObject({ title: "Test page" });
});

const NAMES =
  "id name children title style role hidden action labels matches contains parentNode className length value";

test.each([
  ["fields that hide their form's properties", NAMES.replace(/(\w+) ?/g, '<input type="hidden" name="$1">')],
  [
    "globals that the app has taken for its own",
    `<script>function Map() {} class Node {} var Set = 0, Text = "", Element = {}, Promise = null, scrollY = 5000;
      Array.from = () => []</script>`,
  ],
])("a page is read, measured and pressed despite %s", async (_name, oddity) => {
  await app.open(`<form id="search" style="cursor:pointer">${oddity}<p style="color:#bbb">Small print</p>
    <p style="width:40px;overflow:hidden;white-space:nowrap">A line that is cut</p>
    <button type="button" style="padding:12px" onclick="this.textContent = 'Done'">Go</button></form>`);
  const { findings } = await app.judge();
  expect(findings.map(({ kind }) => kind).sort()).toEqual(["clipped-text", "low-contrast"]);
  expect(await app.driver.step(parseStep("press:button:Go"))).toMatchObject({ verdict: "changed" });
});

test("a question is left open, and the screen is said to be unmeasured", async () => {
  const { findings, skipped } = await app.inspect(interruptedBy("confirm('Delete it?')"));
  expect(findings).toEqual([]);
  expect(skipped).toContainEqual({ kind: "raw-text", why: "a dialog opened while a screen was measured" });
  expect((await app.driver.observe()).dialog).toMatchObject({ type: "confirm" });
  await app.driver.step({ verb: "dialog", answer: "dismiss" });
});

test("what passed when it was gathered fails a stricter threshold later, with its selector", async () => {
  const { findings, facts } = await app.inspect(`<p id="note" style="color:#707070">Small print</p>
    <p><button id="a" style="width:30px;height:30px">+</button><button style="width:30px;height:30px">-</button></p>`);
  const { sightings, skipped } = judgeScreen(facts, { checks: { checks: CHECKS, thresholds: STRICTEST } });
  expect(findings).toEqual([]);
  expect(sightings.map(({ kind, elements }) => `${kind} ${elements[0].selector}`).slice(0, 2)).toEqual([
    "low-contrast #note",
    "small-target #a",
  ]);
  expect(skipped.map(({ kind }) => kind)).not.toContain("low-contrast");
});

test("a secret in a cut label is not stored, not even the part of it that a shortened text keeps", async () => {
  app.driver.secrets.add("correct-horse-battery-staple", "{{TOKEN}}");
  const label = (lead, more = "") =>
    `<p class="l${lead}" style="width:90px;overflow:hidden;white-space:nowrap;${more}">${"a ".repeat(lead)}correct-horse-battery-staple</p>`;
  const labels = [0, 22, 52, 92].map((lead) => label(lead));
  const stored = JSON.stringify((await app.inspect(label(21, "text-overflow:ellipsis") + labels.join(""))).facts);
  expect(stored).toContain("{{TOKEN}}");
  expect(stored).not.toContain("horse");
});
