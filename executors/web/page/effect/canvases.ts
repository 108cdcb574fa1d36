// Tells whether the action changed what a canvas shows.
import { nextFrame, spy } from "../watch/patch.js";
import type { Ledger } from "./ledger.js";

const FLAT_DRAWS = "fill stroke fillRect strokeRect clearRect fillText strokeText drawImage putImageData reset";
const DEEP_DRAWS = "clear drawArrays drawElements drawArraysInstanced drawElementsInstanced";
const SAMPLE_SIDE = 400;

/** Undefined where the page may not read its own canvas. */
function hashOf(canvas: HTMLCanvasElement): number | undefined {
  const [width, height] = [Math.min(canvas.width, SAMPLE_SIDE), Math.min(canvas.height, SAMPLE_SIDE)];
  if (width * height === 0) return 0;
  const copy = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!copy) return undefined;
  try {
    copy.imageSmoothingQuality = "high";
    copy.drawImage(canvas, 0, 0, width, height);
    const pixels = new Int32Array(copy.getImageData(0, 0, width, height).data.buffer);
    return pixels.reduce((hash, pixel) => Math.imul(hash ^ pixel ^ (hash >>> 15), 0x01000193), 1);
  } catch {
    return undefined;
  }
}

interface Drawing {
  /** What it showed before. A 3D canvas forgets its pixels once they are on the screen. */
  before?: number;
  own: boolean;
  other: number;
}

let onDraw: ((canvas: HTMLCanvasElement, flat: boolean) => void) | undefined;

export function watchCanvases(): void {
  const notice = (flat: boolean) => (context: { canvas: unknown }) => {
    if (onDraw && context.canvas instanceof HTMLCanvasElement) onDraw(context.canvas, flat);
  };
  spy(CanvasRenderingContext2D.prototype, FLAT_DRAWS, notice(true));
  spy(window.WebGLRenderingContext?.prototype, DEEP_DRAWS, notice(false));
  spy(window.WebGL2RenderingContext?.prototype, DEEP_DRAWS, notice(false));
  spy(HTMLCanvasElement.prototype, "width height", (canvas) => onDraw?.(canvas, true));
}

export class Canvases {
  private readonly drawings = new Map<HTMLCanvasElement, Drawing>();

  constructor(
    private readonly ledger: Ledger,
    onOwnDraw: () => void,
  ) {
    onDraw = (canvas, flat) => {
      if (!canvas.isConnected || ledger.begunAt === undefined) return;
      const drawing = this.drawings.get(canvas) ?? { before: flat ? hashOf(canvas) : undefined, own: false, other: 0 };
      this.drawings.set(canvas, drawing);
      if (ledger.partyOf() !== "own") return void drawing.other++;
      drawing.own = true;
      onOwnDraw();
    };
  }

  stop(): void {
    onDraw = undefined;
  }

  get drewOwn(): boolean {
    return [...this.drawings.values()].some(({ own }) => own);
  }

  async judge(): Promise<{ repainted?: string; doubt?: string }> {
    const repainted = "a canvas shows something else";
    let doubt: string | undefined;
    for (const [canvas, drawing] of this.drawings) {
      if (!canvas.checkVisibility() || !(drawing.own || this.ledger.episode.addressed)) continue;
      const now = drawing.before === undefined ? undefined : hashOf(canvas);
      if (now === undefined) doubt = "a canvas whose pixels cannot be compared was drawn on";
      if (now === drawing.before) continue;
      if (drawing.own && drawing.other === 0) return { repainted };
      // A loop that goes on drawing the same new picture is drawing the action's result.
      const { other } = drawing;
      for (let frame = 0; frame < 6; frame++) await nextFrame();
      if (drawing.other > other && hashOf(canvas) === now) return { repainted };
      doubt = "a canvas was changing by itself";
    }
    return { doubt };
  }
}
