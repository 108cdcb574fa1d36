import sharp from "sharp";
import { expect, test } from "vitest";
import { comparePixels } from "../../src/findings/change/pixels.js";
import { decode } from "../../src/image/raster.js";

const draw = async (body, { width = 300, height = 120, ground = "#fff" } = {}) =>
  decode(
    await sharp(
      Buffer.from(
        `<svg width="${width}" height="${height}"><rect width="100%" height="100%" fill="${ground}"/>${body}</svg>`,
      ),
    )
      .png()
      .toBuffer(),
  );
const text = (words, size = 12, fill = "#222") =>
  `<text x="20" y="40" font-family="sans-serif" font-size="${size}" fill="${fill}">${words}</text>`;
const differs = async (a, b) => comparePixels(await a, await b).regions.length > 0;

test.each([
  ["1,00", "1.00"],
  ["Total 38", "Total 88"],
  ["cost: 6", "cost: 9"],
  ["il", "ll"],
  ["O", "Q"],
  ["c", "e"],
  ["a;", "a:"],
  ["done", "done."],
])("%s differs from %s, also when small or faint", async (one, other) => {
  for (const [size, fill] of [
    [10, "#222"],
    [12, "#ccc"],
    [16, "#222"],
  ])
    expect(await differs(draw(text(one, size, fill)), draw(text(other, size, fill))), `${size} ${fill}`).toBe(true);
});

test("edges that are smoothed another way are no change", async () => {
  const shapes = (dx, how = "auto") =>
    `<g transform="translate(${dx} 0)" shape-rendering="${how}"><circle cx="60" cy="60" r="31"/><path d="M120 20 200 97 130 90z" fill="#06c"/></g>`;
  expect(await differs(draw(shapes(0)), draw(shapes(0.3)))).toBe(false);
  expect(await differs(draw(shapes(0)), draw(shapes(0, "crispEdges")))).toBe(false);
  expect(await differs(draw(shapes(0)), draw(shapes(1)))).toBe(true);
});

test("a slight change of colour is a change", async () => {
  expect(await differs(draw(""), draw("", { ground: "#fafafa" }))).toBe(true);
  expect(await differs(draw(text("Price", 14, "#333")), draw(text("Price", 14, "#555")))).toBe(true);
  expect(await differs(draw(""), draw('<rect x="9" y="9" width="1" height="1"/>'))).toBe(true);
});

test("masks are left out", async () => {
  const [a, b] = [await draw(text("10:41")), await draw(text("10:42"))];
  expect(comparePixels(a, b, [{ x: 10, y: 20, width: 80, height: 30 }])).toMatchObject({ regions: [], pixels: 0 });
});

test("what only one picture has is a change, and what merely moved down with it is not", async () => {
  const footer = (y) => `<rect x="10" y="${y}" width="200" height="20"/>`;
  const longer = await draw(`${text("Top")}<rect y="60" width="300" height="30" fill="red"/>${footer(120)}`, {
    height: 150,
  });
  const grown = comparePixels(await draw(text("Top") + footer(90)), longer);
  expect(grown).toMatchObject({ regions: [], onlyBefore: [], onlyAfter: [{ y: 60, height: 30 }] });
  const wider = comparePixels(await draw("", { width: 320 }), await draw(""));
  expect(wider).toMatchObject({ onlyBefore: [{ x: 300, width: 20, height: 120 }], onlyAfter: [], pixels: 2400 });
});
