import fc from "fast-check";
import sharp from "sharp";
import { expect, it } from "vitest";
import { boxOf, encloses, intersect } from "../../src/core/geometry.js";
import { drawNumbers, placeLabels } from "../../src/image/annotate.js";
import { cropAround } from "../../src/image/draw.js";
import { changedRegions } from "../../src/image/pixel-diff.js";
import { cut, decode, fill } from "../../src/image/raster.js";

const white = (width, height) =>
  sharp({ create: { width, height, channels: 3, background: "#fff" } })
    .png()
    .toBuffer();

it("puts every label in the picture and on no other, however crowded the controls", () => {
  const picture = { width: 400, height: 300 };
  const size = fc.integer({ min: 4, max: 60 });
  const box = fc.record({ x: fc.nat(80), y: fc.nat(60), width: size, height: size });
  fc.assert(
    fc.property(fc.array(box, { maxLength: 30 }), (boxes) => {
      const labels = placeLabels(
        boxes.map((each) => ({ box: each, size: { width: 18, height: 14 } })),
        picture,
      );
      for (const label of labels) {
        expect(encloses(boxOf(picture), label)).toBe(true);
        expect(labels.filter((other) => intersect(label, other))).toHaveLength(1);
      }
    }),
    { numRuns: 30 },
  );
});

it("draws nothing over a swatch, whose colour is all that tells it apart", async () => {
  const [png, box] = [await white(100, 100), { x: 40, y: 40, width: 12, height: 12 }];
  const drawn = await drawNumbers({ png, box: boxOf({ width: 100, height: 100 }), scale: 1 }, [{ number: 1, box }]);
  const [was, is] = await Promise.all([decode(png), decode(drawn.png)]);
  expect(changedRegions(was, is).regions).not.toEqual([]);
  expect(cut(is, box).data).toEqual(cut(was, box).data);
});

it("rings a box where it lies in a scrolled page at twice the scale", async () => {
  const box = { x: 500, y: 100, width: 80, height: 20 };
  const crop = await cropAround({ png: await white(1600, 3000), box: { x: 0, y: -900, width: 800, height: 1500 } }, [
    box,
  ]);
  const raster = await decode(crop.png);
  const [ring] = changedRegions(await decode(await white(raster.width, raster.height)), raster).regions;
  const middle = [ring.x + ring.width / 2, ring.y + ring.height / 2];
  expect(middle).toEqual([(540 - crop.box.x) * 2, (110 - crop.box.y) * 2]);
});

it("tells separate changes apart, and leaves out what it is told to", async () => {
  const [a, b] = await Promise.all([0, 1].map(async () => decode(await white(200, 100))));
  const boxes = [10, 150].map((x) => ({ x, y: 10, width: 20, height: 20 }));
  for (const box of boxes) fill(b, box, [0, 0, 0]);
  expect(changedRegions(a, b).regions).toEqual(boxes);
  expect(changedRegions(a, b, { ignore: [boxes[0]] }).regions).toEqual([boxes[1]]);
});
