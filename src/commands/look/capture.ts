import { z } from "zod";
import type { Driver } from "../../core/driver.js";
import { EXIT, ProofwalkError, usageError } from "../../core/errors.js";
import { type Box, boxOf, grow, intersect, roundOut } from "../../core/geometry.js";
import type { Capture } from "../../core/observation.js";
import { count } from "../../core/text.js";
import { loadSharp } from "../../image/raster.js";
import { defineCommand } from "../command.js";
import { clip, limitFlag, limitOf } from "../limit.js";
import { appFlags, usingApp } from "../target/using.js";
import { boxText, requireNode, shownNode } from "./element.js";
import { savePicture } from "./picture.js";

const ZOOM_MARGIN = 16;
/** A close-up is enlarged towards this many pixels on its long side, by at most `MOST_ZOOM`. */
const ZOOM_PIXELS = 1000;
const MOST_ZOOM = 4;

/** All of the app that can be captured. */
async function reachOf(driver: Driver): Promise<Box> {
  const { viewport, scroll = { x: 0, y: 0, maxX: 0, maxY: 0 } } = await driver.latest();
  const page = {
    x: -scroll.x,
    y: -scroll.y,
    width: viewport.width + scroll.maxX,
    height: viewport.height + scroll.maxY,
  };
  return driver.executor.capabilities.fullCapture ? page : boxOf(viewport);
}

/** The part of the app around a box, as far as it can be captured. */
export async function capturable(driver: Driver, box: Box, margin: number): Promise<Box> {
  const part = intersect(roundOut(grow(box, margin)), await reachOf(driver));
  if (part) return part;
  throw new ProofwalkError("That part is off the screen. Bring it into view with reveal.", EXIT.notFound);
}

async function zoomBox(driver: Driver, zoom: string): Promise<Box> {
  if (!/^-?[\d.]+(\s*,\s*-?[\d.]+){3}$/.test(zoom)) {
    return capturable(driver, (await requireNode(driver, zoom)).box, ZOOM_MARGIN);
  }
  const [x = 0, y = 0, width = 0, height = 0] = zoom.split(",").map(Number);
  if (!(width > 0 && height > 0)) throw usageError("--zoom needs a width and a height above 0: X,Y,WIDTH,HEIGHT.");
  return capturable(driver, { x, y, width, height }, 0);
}

async function enlarged(capture: Capture): Promise<Capture> {
  const { box, scale } = capture;
  const times = Math.min(MOST_ZOOM, Math.floor(ZOOM_PIXELS / (Math.max(box.width, box.height) * scale)));
  if (times < 2) return capture;
  const image = (await loadSharp())(capture.png).resize(Math.round(box.width * scale) * times);
  return { ...capture, png: await image.png().toBuffer(), scale: scale * times };
}

export const capture = defineCommand({
  name: "capture",
  aliases: ["screenshot"],
  group: "look",
  summary: "Save a picture of the screen, with numbered boxes if asked.",
  details:
    "After --annotate, mark:3 is the element with number 3, also where the app gives it no label. px:X,Y is a pixel of the last capture, a close-up or a whole page too.",
  examples: ["capture localhost:3000 --annotate --out screen.png", "capture @shop --zoom 'Order total'"],
  input: z.object({
    ...appFlags,
    out: z.string().min(1).optional().meta({ value: "FILE", description: "Where to save it: .png, .jpg or .webp." }),
    annotate: z.boolean().optional().describe("Number what can be acted on, and print the legend."),
    zoom: z
      .string()
      .min(1)
      .optional()
      .meta({ value: "ELEMENT", description: "A close-up of an element, or of X,Y,W,H." }),
    full: z.boolean().optional().describe("The whole page, beyond the viewport."),
    ...limitFlag,
  }),
  positionals: ["target"],
  async run(input, context) {
    const { zoom, full } = input;
    if (zoom && full) throw usageError("Give either --zoom or --full, not both.");
    return usingApp(input, context, async (driver) => {
      const options = { full, clip: zoom ? await zoomBox(driver, zoom) : undefined };
      const area = full ? await reachOf(driver) : options.clip;
      const unloaded = area && (await driver.query("loadImages", area));
      const annotated = input.annotate ? await driver.annotate(options) : undefined;
      const taken = annotated?.capture ?? (await driver.capture(options));
      const { png, box, scale, unusable } = zoom ? await enlarged(taken) : taken;
      driver.handedOut(zoom || full ? { box, scale } : undefined);
      return {
        picture: await savePicture(png, input.out, context),
        width: Math.round(box.width * scale),
        height: Math.round(box.height * scale),
        box,
        scale,
        unusable,
        unloaded: unloaded || undefined,
        whole: full ? driver.executor.capabilities.fullCapture : undefined,
        marks: annotated?.marks.map(({ mark, node }) => ({ mark, ...shownNode(driver, node) })),
        legend: annotated?.legend,
      };
    });
  },
  render({ picture, width, height, box, scale, unusable, unloaded, whole, legend }, input) {
    const part = input.zoom ? `, of the part ${boxText(box)}` : "";
    const lines = [
      `Saved ${picture} (${width}x${height}${scale === 1 ? "" : `, ${+scale.toFixed(3)} pixels to a point`}${part})`,
      (input.zoom || scale !== 1) && "Point at a pixel of it as px:X,Y.",
      unusable && `It does not show the app: ${unusable}`,
      unloaded && `It lacks ${count(unloaded, "image")} that the page loads on scrolling. Scroll there first.`,
      whole === false && "This target shows only what is on the screen. Scroll to see the rest.",
      legend &&
        (legend.length > 0
          ? `${count(legend.length, "mark")}; act on one as mark:N.`
          : "Nothing can be acted on here."),
      ...(legend ?? []),
    ];
    return clip(lines.filter(Boolean).join("\n"), limitOf(input));
  },
  exit: ({ unusable }) => (unusable ? EXIT.error : EXIT.ok),
});
