import { expect, test, vi } from "vitest";
import { SeenElements } from "../../src/gather/content/seen.js";
import { TestedSuspects } from "../../src/gather/layout/tested.js";
import { useBrowser } from "./inspect.js";

const app = useBrowser();

const FAINT = `<p style="color:#bbb">Terms of sale</p>`;
const CUT = `<p style="width:90px;overflow:hidden;white-space:nowrap">Delivery to all regions</p>`;
const page = (title: string, footer: string) => `<h1>${title}</h1><div style="height:2000px"></div>${footer}`;

/** Inspects pages as the screens of one run. */
function run() {
  const memory = { seen: new SeenElements(), tested: new TestedSuspects() };
  let screens = 0;
  return async (html: string) => {
    await app.open(html);
    const capture = vi.spyOn(app.driver.executor, "capture");
    const judged = await app.judge({ name: `s${++screens}`, ...memory });
    const captures = capture.mock.calls.length;
    capture.mockRestore();
    return { ...judged, captures };
  };
}

test("what an earlier screen has shown is found again, in that screen's picture, with one capture", async () => {
  const inspect = run();
  const first = await inspect(page("Orders", FAINT + CUT));
  const second = await inspect(page("Customers", FAINT + CUT));
  const evidence = ({ sightings }) =>
    sightings.map(({ kind, key, picture, elements }) => [kind, key, picture, elements[0].box]);
  expect(first.sightings.map(({ kind }) => kind).sort()).toEqual(["clipped-text", "low-contrast"]);
  expect(evidence(second)).toEqual(evidence(first));
  expect([second.captures, second.facts.picture.box.height]).toEqual([1, second.facts.viewport.height]);
});

test("a text out of view that has another colour now is measured", async () => {
  const inspect = run();
  expect((await inspect(page("Orders", FAINT.replace("#bbb", "#111")))).findings).toEqual([]);
  const { of, facts } = await inspect(page("Orders", FAINT));
  expect(of("low-contrast")).toHaveLength(1);
  expect(facts.picture.box.height).toBeGreaterThan(2000);
});

test("a faint text that a shade lay over is measured once that is gone", async () => {
  const inspect = run();
  const shade = `<div style="position:absolute;inset:0 0 auto;height:300px;background:#222"></div>`;
  expect((await inspect(`${FAINT}${shade}`)).of("low-contrast")).toEqual([]);
  expect((await inspect(page("Orders", FAINT))).of("low-contrast")).toHaveLength(1);
});

test("texts whose colours come from different rules are not given each other's", async () => {
  const { sightings } =
    await app.inspect(`<style>.hint { color: #bbb } .note { color: #bbb } .wide { width: 50% }</style>
    <p class="hint">One</p><p class="hint wide">Two</p><p class="note wide">Three</p>`);
  expect(sightings.map(({ cause }) => cause.rule.split(" ")[0])).toEqual([".hint", ".hint", ".note"]);
});

test("a huge page has what is in view checked, and says that the rest was not", async () => {
  const bulk = `<div hidden>${"<i></i>".repeat(60_000)}</div>`;
  const { findings, skipped, facts } = await app.inspect(page("Total: $NaN", FAINT) + bulk);
  expect(findings.map(({ kind }) => kind)).toEqual(["raw-text"]);
  expect(skipped).toContainEqual({ kind: "low-contrast", why: "a page was too large to be read to its end" });
  expect(facts.picture.box.height).toBe(facts.viewport.height);
});
