import type { Rgb } from "../../../../src/core/colour.js";

interface CssColour {
  rgb: Rgb;
  alpha: number;
}

const known = new Map<string, CssColour>();
let scratch: CanvasRenderingContext2D | null | undefined;

export function scratchCanvas(): CanvasRenderingContext2D | null {
  scratch ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  return scratch;
}

export function alphaOf(css: string): number {
  return Number(/(?:^rgba\(.*,|\/)\s*([\d.e-]+)\s*\)$/.exec(css)?.[1] ?? 1);
}

/** Computed colours stay in their own space, such as `oklch()`, so the browser is asked what it would draw. */
function drawn(css: string): CssColour {
  const canvas = scratchCanvas();
  if (!canvas) return { rgb: [0, 0, 0], alpha: 0 };
  canvas.clearRect(0, 0, 1, 1);
  canvas.fillStyle = "transparent";
  canvas.fillStyle = css.replace(/\/[^/]*\)$/, ")");
  canvas.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0, cover = 0] = canvas.getImageData(0, 0, 1, 1).data;
  return { rgb: [red, green, blue], alpha: (alphaOf(css) * cover) / 255 };
}

export function colourOf(css: string): CssColour {
  let colour = known.get(css);
  if (!colour) {
    const [red, green = 0, blue = 0, alpha = 1] = /^rgba?\((.*)\)$/.exec(css)?.[1]?.split(",").map(Number) ?? [];
    colour = red === undefined || Number.isNaN(red) ? drawn(css) : { rgb: [red, green, blue], alpha };
    known.set(css, colour);
  }
  return colour;
}
