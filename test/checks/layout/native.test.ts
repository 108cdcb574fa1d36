import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { faultsInTree } from "../../../src/gather/layout/native.js";
import { probeLayout } from "../../../src/gather/layout/probe.js";
import { encode, fill } from "../../../src/image/raster.js";
import { createDriver } from "../../../src/step/driver.js";
import { recordedScreen } from "../../support/mobile/recorded.js";
import { needsShared, sharedPath } from "../../support/needs.js";
import { scratch } from "../../support/scratch.js";
import { judgeLayout } from "../facts.js";

const VIEWPORT = { width: 300, height: 200 };
const box = (x, width, y = 40) => ({ x, y, width, height: 20 });
const label = (name, frame) => ({ handle: name, parent: "row", role: "text", name, box: frame, visibility: "visible" });

/** Judges an app that has these labels in one row, and stripes like letters in the boxes of `inked`. */
async function judge(labels, { inked = labels.map((node) => node.box), row = {}, sweep = false } = {}) {
  const raster = { ...VIEWPORT, data: Buffer.alloc(300 * 200 * 4, 255) };
  for (const part of inked)
    for (let y = 4; y < 16; y += 4) fill(raster, { ...part, y: part.y + y, height: 2 }, [0, 0, 0]);
  const nodes = [
    { handle: "row", role: "generic", name: "", box: box(0, 300), visibility: "visible", ...row },
    ...labels,
  ];
  const observation = { presence: "running", title: "", viewport: VIEWPORT, scale: 1, nodes };
  const driver = createDriver({
    info: { target: "app:Sample", environment: {} },
    capabilities: { surface: "mobile", verbs: [] },
    queries: {},
    observe: async () => observation,
    capture: async () => ({ png: await encode(raster), box: { x: 0, y: 0, ...VIEWPORT }, scale: 1 }),
  });
  return judgeLayout(await probeLayout(driver, { folder: scratch(), name: "s1", observation, sweep }));
}

const summaries = async (...args) => (await judge(...args)).sightings.map(({ summary }) => summary);
const COLLIDING = [label("Varslingsinnstillinger", box(10, 180)), label("Avslått", box(160, 80))];

test("two labels of one row that run into each other", async () => {
  expect(await summaries(COLLIDING)).toEqual(['The text "Varslingsinnstillinger" runs into the text "Avslått".']);
});

test("a box that is wider than its words is no overlap", async () => {
  expect(await summaries(COLLIDING, { inked: [box(10, 100), box(160, 80)] })).toEqual([]);
});

test("a label that runs off the window, unless its row scrolls", async () => {
  const labels = [label("Personvernerklæring", box(200, 160))];
  expect(await summaries(labels)).toEqual([expect.stringContaining("runs off the right of the screen")]);
  expect(await summaries(labels, { row: { scroll: { x: 0, y: 0, maxX: 60, maxY: 0 } } })).toEqual([]);
  expect(await summaries(labels, { row: { scrollable: true } })).toEqual([]);
});

test("a label that runs out of its button, unless only its box does", async () => {
  const labels = [label("Fortsett til betaling", box(30, 160))];
  const row = { role: "button", name: "Fortsett", box: box(20, 120) };
  expect(await summaries(labels, { row })).toEqual([
    expect.stringContaining('out of the right of the button "Fortsett"'),
  ]);
  expect(await summaries(labels, { row, inked: [box(30, 100)] })).toEqual([]);
});

test("what cannot be measured is named", async () => {
  const { skipped } = await judge([], { sweep: true });
  expect(new Set(skipped.map(({ kind }) => kind)).size).toBe(6);
  expect(skipped).toContainEqual({ kind: "overflow", why: expect.stringContaining("cannot be swept") });
});

test.runIf(needsShared())("the recorded screens of real apps, which look right, show no fault", async () => {
  const files = (folder, wanted) =>
    readdirSync(sharedPath("contracts/device-recordings", folder))
      .filter((name) => wanted.test(name))
      .map((name) => `${folder}/${name}`);
  const names = [
    ...files("ios", /^(wda-.*xml|ax-nested-(account|keyboard)|idb-nested)/),
    ...files("android", /xml$/),
    ...files("android/pairs", /json$/),
  ];
  expect(names.length).toBeGreaterThan(15);
  for (const name of names) {
    const leads = faultsInTree(await recordedScreen(name).observe());
    expect(leads.map(({ fault }) => `${name}: ${fault.kind} ${fault.key}`)).toEqual([]);
  }
});
