import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { groupSightings } from "../../../src/checks/group.js";
import { findingId } from "../../../src/checks/keys.js";
import { encloses } from "../../../src/core/geometry.js";
import { probeLayout } from "../../../src/gather/layout/probe.js";
import { sizeOf } from "../../../src/image/raster.js";
import { createDriver } from "../../../src/step/driver.js";
import { scratch } from "../../support/scratch.js";
import { TALL, WORDS } from "./pages/parts.js";
import { useLayoutRig, VIEWPORT } from "./rig.js";

const rig = useLayoutRig();

const NAME_RULE = "<style>\n.name { width: 80px; overflow: hidden; white-space: nowrap }</style>";
const names = (...people) =>
  `${NAME_RULE}<ul class="people">${people.map((name) => `<li class="name">${name}`).join("")}</ul>`;

describe("one screen", () => {
  test("a clean page costs no capture", async () => {
    await rig.open(`<h1>Orders</h1><p>${WORDS}</p><button>Save</button>`);
    const capture = vi.spyOn(rig.driver().executor, "capture");
    expect((await rig.probe()).sightings).toEqual([]);
    expect(capture).not.toHaveBeenCalled();
    capture.mockRestore();
  });

  test("one rule that cuts many labels is one key with many places, and is named", async () => {
    const { sightings } = await rig.inspect(
      names("Wolfeschlegelsteinhausen", "Al", "Featherstonehaugh", "Papadopoulopoulos"),
    );
    expect(sightings.map(({ elements }) => elements[0].text)).toEqual([
      "Wolfeschlegelsteinhausen",
      "Papadopoulopoulos",
      "Featherstonehaugh",
    ]);
    expect(new Set(sightings.map(({ key }) => key)).size).toBe(1);
    expect(sightings[0]).toMatchObject({
      severity: "high",
      summary: 'The item "Wolfeschlegelsteinhausen" is cut off at the right.',
      cause: { rule: ".name { width: 80px }", source: expect.stringMatching(/:\d+$/) },
    });
  });

  test("a key survives other data and unrelated edits", async () => {
    const first = await rig.inspect(names("Featherstonehaugh"));
    const second = await rig.inspect(`<h1>Team</h1>${TALL}${names("Al", "Papadopoulopoulos")}`);
    expect(second.sightings[0].key).toBe(first.sightings[0].key);
  });

  test("the picture shows the element, and the page is left as it was", async () => {
    const { sightings, folder } = await rig.inspect(`
      <input autofocus><div id="list" style="height:200px;overflow:auto">${TALL}${names("Featherstonehaugh")}</div>${TALL}
      <script>list.scrollTop = 30; scrollTo(0, 20);
      addEventListener("load", () => new MutationObserver(() => hit("mutated")).observe(document, { subtree: true, attributes: true, childList: true }))</script>`);
    const [{ picture, elements }] = sightings;
    expect(encloses(picture.box, elements[0].box)).toBe(true);
    expect((await sizeOf(join(folder, picture.file))).width).toBe(picture.box.width);
    const { scroll, nodes } = await rig.driver().observe();
    expect([scroll.y, nodes.find((node) => node.scroll).scroll.y]).toEqual([20, 30]);
    expect(nodes.find((node) => node.focused).role).toBe("textbox");
    expect(rig.site().hits).toEqual([]);
  });

  test("where captures end at the viewport, the page is scrolled to a suspect and back", async () => {
    const { capabilities } = rig.driver().executor;
    const fullCapture = vi.spyOn(capabilities, "fullCapture", "get").mockReturnValue(false);
    const { sightings } = await rig.inspect(TALL + names("Featherstonehaugh")).finally(() => fullCapture.mockRestore());
    expect(sightings).toMatchObject([{ kind: "clipped-text", picture: { box: { y: 0, ...VIEWPORT } } }]);
    expect((await rig.driver().observe()).scroll.y).toBe(0);
  });

  test("a table that leaves its card and the screen is one finding", async () => {
    const { sightings } = await rig.inspect(
      `<div style="border:1px solid"><table border style="width:900px"><tr><td>${WORDS}</table></div>`,
    );
    const findings = groupSightings(sightings.map((sighting) => ({ screen: "s1", sighting })));
    expect(findings.map(({ finding }) => finding.kind)).toEqual(["overflow"]);
  });

  test("a page too deep to measure says so", async () => {
    const { skipped } = await rig.inspect(`${"<div>".repeat(450)}Deep`);
    expect(skipped).toContainEqual({ kind: "overlap", why: expect.stringContaining("too deep") });
  });
});

describe("a sweep", () => {
  test("finds each defect once, with its exact ranges and at its worst", async () => {
    const links = Array.from(
      { length: 12 },
      (_, n) => `<a href="#${n}" style="float:left;height:20px;background:teal;width:${n < 11 ? 100 : 7}px"></a>`,
    );
    const { sightings } = await rig.inspect(
      `<style>body { margin: 0 } header { position: fixed; top: 0; left: 0; right: 0; height: 50px; background: navy }
      @media (max-width: 979px) { header { position: static } } @media (min-width: 981px) { body { padding-top: 50px } }
      .chart { width: 450px; height: 40px; background: gold } @media (min-width: 62em) { .chart { width: 1100px } }
      a:nth-child(11) { width: 3px !important }</style>
      <header></header><h1 style="margin:0">Convert anything</h1><div class="chart"></div><nav style="display:flow-root">${links.join("")}</nav>${TALL}
      <script>scrollTo(0, 120)</script>`,
      { sweep: true },
    );
    const found = Object.fromEntries(
      sightings.map(({ kind, widths, viewport }) => [kind, { widths, at: viewport.width }]),
    );
    expect(sightings.map(({ kind }) => kind).sort()).toEqual(["overflow", "overlap", "stray-wrap"]);
    expect(found.overlap).toEqual({ widths: [[980, 980]], at: 980 });
    expect(found.overflow).toEqual({
      widths: [
        [320, 447],
        [992, 1097],
      ],
      at: 320,
    });
    expect(found["stray-wrap"].widths).toEqual([[1003, 1009]]);
    expect(await rig.driver().observe()).toMatchObject({ viewport: VIEWPORT, scroll: { y: 120 } });
  });

  test("is spared when a finding is still where it was worst, and made when it has moved", async () => {
    const page = (width) => `<div id="chart" style="width:${width}px;height:40px;background:gold"></div>`;
    const id = findingId({ kind: "overflow", key: "div#chart" });
    const again = await rig.inspect(page(450), {
      sweep: true,
      sought: [{ id, viewport: { width: 340, height: 400 } }],
    });
    expect(again.sightings).toMatchObject([{ kind: "overflow", viewport: { width: 340 } }]);
    const moved = await rig.inspect(page(310), {
      sweep: true,
      sought: [{ id, viewport: { width: 340, height: 400 } }],
    });
    expect(moved.sightings).toMatchObject([{ kind: "overflow", widths: [[320, 331]] }]);
    expect((await rig.driver().observe()).viewport).toEqual(VIEWPORT);
  });

  test("leaves a phone that has zoomed out on a wide page at its own size", async () => {
    const executor = await rig
      .driver()
      .executor.fork({ conditions: { viewport: { width: 390, height: 700 }, mobile: true } });
    const phone = createDriver(executor);
    await phone.step({ verb: "open", url: rig.site().page(`<!doctype html><p>${WORDS}</p>`) });
    const observation = await phone.observe();
    await probeLayout(phone, { folder: scratch(), name: "s1", observation, sweep: true });
    const { viewport, scale } = await phone.observe().finally(() => phone.close());
    expect({ viewport, scale }).toEqual({
      viewport: { width: 980, height: expect.any(Number) },
      scale: observation.scale,
    });
  });

  test("waits for a script that lays the page out once resizing has stopped", async () => {
    const { sightings } = await rig.inspect(
      `<div id="chart" style="height:40px;background:gold"></div><script>let timer;
      const fit = () => { chart.style.width = innerWidth - 48 + "px" }; fit();
      onresize = () => { clearTimeout(timer); timer = setTimeout(fit, 200) }</script>`,
      { sweep: true },
    );
    expect(sightings).toEqual([]);
  });
});
