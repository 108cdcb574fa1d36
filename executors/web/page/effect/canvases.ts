// Tells whether the action changed what a canvas shows.
import { causeNow } from "../watch/cause.js";
import { nextFrame, spy } from "../watch/patch.js";
import type { Attribution } from "./attribution.js";

const FLAT_DRAWS = "fill stroke fillRect strokeRect clearRect fillText strokeText drawImage putImageData reset";
const DEEP_DRAWS = "clear drawArrays drawElements drawArraysInstanced drawElementsInstanced";
const SAMPLE_SIDE = 400;
const STEADY_FRAMES = 6;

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
  /** What it showed before, where that is known. */
  before?: number;
  own: boolean;
  other: number;
}

let onDraw: ((canvas: HTMLCanvasElement) => void) | undefined;

/** A 3D canvas forgets its pixels once they are on the screen, so they are hashed as each drawing ends. */
const deep = new WeakMap<HTMLCanvasElement, { hash?: number; drawing?: boolean }>();

const shownBy = (canvas: HTMLCanvasElement): number | undefined =>
  deep.has(canvas) ? deep.get(canvas)?.hash : hashOf(canvas);

function noteDeepDraw(canvas: HTMLCanvasElement): void {
  if (deep.get(canvas)?.drawing) return;
  // Reading back every frame of a loop would slow the app.
  const looping = causeNow().loop !== undefined;
  deep.set(canvas, { drawing: true });
  queueMicrotask(() => deep.set(canvas, { hash: looping ? undefined : hashOf(canvas) }));
}

export function watchCanvases(): void {
  const notice = (flat: boolean) => (context: { canvas: unknown }) => {
    if ((flat && !onDraw) || !(context.canvas instanceof HTMLCanvasElement)) return;
    onDraw?.(context.canvas);
    if (!flat) noteDeepDraw(context.canvas);
  };
  spy(CanvasRenderingContext2D.prototype, FLAT_DRAWS, notice(true));
  spy(window.WebGLRenderingContext?.prototype, DEEP_DRAWS, notice(false));
  spy(window.WebGL2RenderingContext?.prototype, DEEP_DRAWS, notice(false));
  spy(HTMLCanvasElement.prototype, "width height", (canvas) => onDraw?.(canvas));
}

export class Canvases {
  private readonly drawings = new Map<HTMLCanvasElement, Drawing>();

  constructor(
    private readonly attribution: Attribution,
    onOwnDraw: () => void,
  ) {
    onDraw = (canvas) => {
      if (!canvas.isConnected || attribution.begunAt === undefined) return;
      const drawing = this.drawings.get(canvas) ?? { before: shownBy(canvas), own: false, other: 0 };
      this.drawings.set(canvas, drawing);
      if (attribution.sourceOf() !== "own") return void drawing.other++;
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
      if (!canvas.checkVisibility() || !(drawing.own || this.attribution.scope.handledNearby)) continue;
      const now = drawing.before === undefined ? undefined : shownBy(canvas);
      if (now === undefined) doubt = "a canvas whose pixels cannot be compared was drawn on";
      if (now === undefined || now === drawing.before) continue;
      if (drawing.own && drawing.other === 0) return { repainted };
      // A loop that goes on drawing the same new picture is drawing the action's result.
      const { other } = drawing;
      for (let frame = 0; frame < STEADY_FRAMES; frame++) await nextFrame();
      if (drawing.other > other && shownBy(canvas) === now) return { repainted };
      doubt = "a canvas was changing by itself";
    }
    return { doubt };
  }
}
