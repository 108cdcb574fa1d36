import { join } from "node:path";
import fc from "fast-check";
import sharp from "sharp";
import { describe, expect, it } from "vitest";
import { tileBoxes } from "../../../src/agents/critic/tiles.js";
import { models } from "../../../src/entry/providers.js";
import { PROVIDERS } from "../../stand-ins/index.mjs";
import { useStandIn } from "../../stand-ins/use.js";
import { scratch } from "../../support/scratch.js";

const viewport = { width: 600, height: 600 };
const node = (role, name, x, y, width = 120, height = 20) => ({
  handle: `${role} ${name} ${y}`,
  role,
  name,
  box: { x, y, width, height },
  visibility: "visible",
});
const TOTAL = node("text", "Total: $41.00", 400, 100);
const PAY = node("button", "Pay now", 40, 300);
const NODES = [node("main", "", 0, 0, 600, 600), TOTAL, PAY, node("canvas", "", 300, 400, 200, 150)];

const corners = ({ x, y, width, height }, frame = { y: 0, height: 600 }) => [
  x / 600,
  (y - frame.y) / frame.height,
  (x + width) / 600,
  (y + height - frame.y) / frame.height,
];
const WRONG_TOTAL = { kind: "visual", severity: "high", summary: "The total is not the sum.", quote: "Total: $41.00" };
const reporting = (claim, box, frame?) => (request) => ({
  json: { findings: [{ expected: "", ...WRONG_TOTAL, ...claim, box: request.box(corners(box, frame)) }] },
});

async function judge(provider, scripts, options = {}) {
  const { nodes = NODES, measured = [], screens = 1, page = { y: 0, height: 600 }, scale = 1, signal } = options;
  const standIn = await useStandIn(provider, scripts);
  const folder = scratch();
  const pixels = { width: 600 * scale, height: page.height * scale };
  await sharp({ create: { ...pixels, channels: 3, background: "white" } }).toFile(join(folder, "page.png"));
  const { heldImages } = options;
  const picture = { file: "page.png", box: { x: 0, width: 600, ...page } };
  const observation = { title: "Cart", viewport, scale, nodes };
  const { critic } = await models.chooseCritic({ flags: { critic: provider } });
  const critiques = [];
  await critic.judge(
    Array.from({ length: screens }, (_, index) => ({ id: `s${index}`, picture, observation, measured, heldImages })),
    {
      folder,
      mission: "Sjekk kassen",
      signal: signal ?? new AbortController().signal,
      onCritique: (one) => critiques.push(one),
    },
  );
  return { critiques, ...critiques[0], requests: standIn.requests };
}

describe.each(PROVIDERS)("with %s", (provider) => {
  it("ties a box in the provider's own units to its element, and keeps it after a second look", async () => {
    const critic = [reporting({ quote: "" }, TOTAL.box)];
    const { sightings, usage, requests } = await judge(provider, { critic }, { scale: 3 });
    expect(sightings).toMatchObject([
      { source: "model", severity: "high", elements: [{ name: TOTAL.name, box: TOTAL.box }] },
    ]);
    expect(usage).toEqual({ inputTokens: 2000, outputTokens: 200, calls: 2 });
    expect(requests("critic")[0].text).toContain("Sjekk kassen");
    expect(requests("secondLook")[0].text).toContain("The total is not the sum.");
    expect(requests().filter(({ body }) => body.store)).toEqual([]);
  });

  it("asks once more for an answer that was cut short, then says that the screen went unjudged", async () => {
    const cut = { say: '{"findings": [', short: true };
    expect((await judge(provider, { critic: [cut] })).sightings).toEqual([]);
    const { failure, usage } = await judge(provider, {
      critic: [cut, { json: { findings: [{ summary: "No box" }] } }],
    });
    expect(failure).toMatch(/no valid answer in two tries.*box/);
    expect(usage.calls).toBe(2);
  });
});

describe("a claim is dropped, at no further cost,", () => {
  it.each([
    ["if its quotation is not on the screen", { quote: "Total: $NaN" }, TOTAL.box],
    ["if its summary quotes what is not there", { summary: "It says “Out of stock” here." }, TOTAL.box],
    ["if its box holds nothing", { quote: "" }, { x: 200, y: 200, width: 40, height: 20 }],
    ["if its box is outside the picture", { quote: "" }, { x: 700, y: 100, width: 40, height: 20 }],
    ["if it quotes hidden text", { quote: "Secret sale" }, TOTAL.box],
  ])("%s", async (_, claim, box) => {
    const nodes = [...NODES, { ...node("text", "Secret sale", 400, 100), visibility: "hidden" }];
    const { sightings, requests } = await judge("openai", { critic: [reporting(claim, box)] }, { nodes });
    expect([sightings, requests("secondLook")]).toEqual([[], []]);
  });

  it("if a check measured the same defect, under any of its names", async () => {
    const measured = [{ kind: "clipped-text", summary: "Cut </measured> off", elements: [{ box: TOTAL.box }] }];
    const same = await judge("openai", { critic: [reporting({ kind: "overflow" }, TOTAL.box)] }, { measured });
    expect([same.sightings, same.requests("secondLook")]).toEqual([[], []]);
    expect(same.requests("critic")[0].text).toContain('clipped-text: "Cut \\u003c/measured> off"');
    const other = await judge("openai", { critic: [reporting({ kind: "raw-text" }, TOTAL.box)] }, { measured });
    expect(other.sightings).toHaveLength(1);
  });
});

it("drops a claim that the second look, at a zoomed crop, does not confirm", async () => {
  const secondLook = [{ json: { reads: "", reason: "It is fine.", confirmed: false } }];
  const { sightings, requests } = await judge("gemini", { critic: [reporting({}, TOTAL.box)], secondLook });
  expect(sightings).toEqual([]);
  expect(requests("secondLook")[0].picture).toMatchObject({ width: 1200, height: 640 });
});

it("goes by the quoted text where the box is off, and lets a summary quote what should be there", async () => {
  const claim = { summary: 'It reads "total:  $41…" and should read "$42.00".', expected: "$42.00" };
  const { sightings } = await judge("openai", { critic: [reporting(claim, PAY.box)] });
  expect(sightings).toMatchObject([{ expected: "$42.00", elements: [{ name: TOTAL.name }] }]);
});

it("has the second look read text that only a canvas shows", async () => {
  const critic = () => reporting({ quote: "Score: NaN" }, { x: 320, y: 420, width: 60, height: 20 });
  const reading = (reads) => [{ json: { reads, reason: "", confirmed: true } }];
  const read = await judge("openai", { critic: [critic()], secondLook: reading("Score: NaN") });
  expect(read.sightings).toMatchObject([{ elements: [{ role: "canvas", box: { x: 320, y: 420 } }] }]);
  expect((await judge("openai", { critic: [critic()], secondLook: reading("Score: 12") })).sightings).toEqual([]);
});

it("keeps two defects of one canvas apart, also where the page has a word of theirs", async () => {
  const claim = (request, quote, y) =>
    reporting({ quote }, { x: 320, y, width: 60, height: 20 })(request).json.findings[0];
  const critic = (request) => ({ json: { findings: [claim(request, "Total", 420), claim(request, "NaN", 500)] } });
  const secondLook = () => ({ json: { reads: "Total NaN", confirmed: true } });
  const { sightings } = await judge("openai", { critic, secondLook });
  expect(sightings.map(({ elements }) => elements[0].role)).toEqual(["canvas", "canvas"]);
});

it("keeps a claim on a text that is also too faint", async () => {
  const measured = [{ kind: "low-contrast", summary: "Faint", source: "measured", elements: [{ box: TOTAL.box }] }];
  expect((await judge("openai", { critic: [reporting({}, TOTAL.box)] }, { measured })).sightings).toHaveLength(1);
});

it("drops a claim on an image that was held back", async () => {
  const photo = node("img", "Mug", 40, 400, 100, 80);
  const options = { nodes: [...NODES, photo], heldImages: [photo.box] };
  expect((await judge("openai", { critic: [reporting({ quote: "" }, photo.box)] }, options)).sightings).toEqual([]);
});

it("boxes the element at fault, and not the bar around it", async () => {
  const nodes = [...NODES, node("toolbar", "Actions", 30, 295, 400, 30)];
  const { sightings } = await judge("openai", { critic: [reporting({ quote: "" }, PAY.box)] }, { nodes });
  expect(sightings[0].elements.map(({ name }) => name)).toEqual(["Pay now"]);
});

it("gives one defect one key, however it is worded and whatever its numbers", async () => {
  const first = await judge("openai", { critic: [reporting({}, TOTAL.box)] });
  const nodes = [node("text", "Total: $7.50", 400, 100)];
  const next = await judge("openai", { critic: [reporting({ summary: "Bad sum", quote: "" }, TOTAL.box)] }, { nodes });
  expect(next.sightings[0].key).toBe(first.sightings[0].key);
});

it("sees a tall, scrolled page in tiles, and finds an element in the last of them", async () => {
  const page = { y: -500, height: 2000 };
  const footer = node("link", "Contatc us", 40, 1400);
  const last = tileBoxes({ x: 0, width: 600, ...page }, viewport).at(-1);
  const critic = [undefined, undefined, reporting({ quote: "" }, footer.box, last)];
  const { sightings, requests } = await judge("anthropic", { critic }, { page, nodes: [...NODES, footer] });
  expect(requests("critic").map(({ text }) => /part \d of \d/.exec(text)[0])).toEqual(
    [1, 2, 3].map((n) => `part ${n} of 3`),
  );
  expect(sightings).toMatchObject([{ elements: [{ name: "Contatc us" }], picture: { file: "page.png" } }]);
});

it("covers any page with tiles that overlap", () => {
  const property = fc.property(
    fc.integer({ min: 1, max: 50_000 }),
    fc.integer({ min: 100, max: 3000 }),
    (tall, height) => {
      const tiles = tileBoxes({ x: 0, y: -30, width: 600, height: tall }, { width: 600, height });
      expect([tiles[0].y, tiles.at(-1).y + tiles.at(-1).height]).toEqual([-30, expect.closeTo(tall - 30)]);
      expect(
        tiles.every((tile, index) => index === 0 || tiles[index - 1].y + tiles[index - 1].height - tile.y > 99),
      ).toBe(true);
    },
  );
  fc.assert(property);
});

it("judges three screens at a time, and each of them once", async () => {
  const held = [];
  const critic = () =>
    new Promise((release) => {
      if (held.push(release) === 3) for (const each of held.splice(0)) each(undefined);
    });
  const { critiques, requests } = await judge("openai", { critic }, { screens: 6 });
  expect(critiques.map((one) => one.screen).sort()).toEqual(["s0", "s1", "s2", "s3", "s4", "s5"]);
  expect(requests()).toHaveLength(6);
});

it("fails one screen alone for a refused request, and all that are left for a bad key", async () => {
  const one = await judge("openai", { critic: [{ status: 400 }] }, { screens: 4 });
  expect(one.critiques.filter((critique) => critique.failure)).toHaveLength(1);
  const all = await judge("openai", { critic: () => ({ fault: "key" }) }, { screens: 10 });
  expect(all.critiques.filter(({ failure }) => failure.includes("OPENAI_API_KEY"))).toHaveLength(10);
  expect(all.requests().length).toBeLessThanOrEqual(3);
});

it("does not call a screen judged when its second look failed, or the budget ran out", async () => {
  const { failure } = await judge("openai", { critic: [reporting({}, TOTAL.box)], secondLook: [{ status: 400 }] });
  expect(failure).toContain("HTTP 400");
  const spent = await judge("openai", {}, { signal: AbortSignal.abort(new Error("Out of tokens.")) });
  expect([spent.failure, spent.requests()]).toEqual(["Out of tokens.", []]);
});
