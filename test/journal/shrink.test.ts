import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { decode } from "../../src/image/raster.js";
import { shrinkPicture } from "../../src/journal/shrink.js";
import { scratch } from "../support/scratch.js";

test("a picture gets smaller with every pixel kept, and a file that is no picture stays as it is", async () => {
  const folder = scratch();
  const [picture, other] = [join(folder, "a.png"), join(folder, "b.png")];
  const data = Buffer.from(Array.from({ length: 300 * 300 * 3 }, (_, at) => at % 251));
  const png = await sharp(data, { raw: { width: 300, height: 300, channels: 3 } })
    .png({ compressionLevel: 0 })
    .toBuffer();
  writeFileSync(picture, png);
  writeFileSync(other, data);
  await Promise.all([picture, other].map(shrinkPicture));
  expect(statSync(picture).size).toBeLessThan(png.length / 2);
  expect((await decode(picture)).data.equals((await decode(png)).data)).toBe(true);
  expect([readFileSync(other).equals(data), readdirSync(folder)]).toEqual([true, ["a.png", "b.png"]]);
});
