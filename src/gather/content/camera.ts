import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Driver } from "../../core/driver.js";
import type { Picture } from "../../core/finding.js";
import { type Box, centre, contains } from "../../core/geometry.js";
import type { Capture, Observation } from "../../core/observation.js";
import type { Survey, Surveyed } from "../../core/paint-facts.js";
import type { Ask } from "../../core/queries.js";
import { unmasked } from "../../image/draw.js";
import { decode } from "../../image/raster.js";
import type { DecodedPicture } from "../contrast/cells.js";

/** A picture that is decoded, and written to the run folder, only when that is asked for. */
export interface LazyPicture {
  capture: Capture;
  pixels(): Promise<DecodedPicture>;
  keep(): Promise<Picture>;
}

const MOST_CLOSE_UPS = 8;

function once<T>(make: () => Promise<T>): () => Promise<T> {
  let made: Promise<T> | undefined;
  return () => {
    made ??= make();
    return made;
  };
}

export const shows = (shot: LazyPicture | undefined, { box, tucked, covered }: Surveyed): boolean =>
  !!shot && !tucked && !covered && contains(shot.capture.box, centre(box));

/** Takes the pictures of one screen. */
export class Camera {
  private closeUps = 0;
  /** What the close-up that is being taken has scrolled into sight. */
  private revealed?: Ask<"preparePicture">;

  constructor(
    private readonly driver: Driver,
    private readonly observation: Observation,
    private readonly to: { folder: string; name: string },
  ) {}

  private shotOf(capture: Capture, suffix?: string): LazyPicture {
    const file = `screenshots/${this.to.name}${suffix ? `-${suffix}` : ""}.png`;
    return {
      capture,
      pixels: once(async () => ({ raster: await decode(unmasked(capture)), box: capture.box })),
      keep: once(async () => {
        await mkdir(join(this.to.folder, "screenshots"), { recursive: true });
        await writeFile(join(this.to.folder, file), capture.png);
        return { file, box: capture.box };
      }),
    };
  }

  /**
   * The whole page. `inView` is a capture of the viewport, which will do if that is all there is, or unless the rest
   * `isNew`. It is then kept under the screen's own name.
   */
  async page(inView?: Capture, isNew = true): Promise<LazyPicture> {
    const { scroll } = this.observation;
    const full = isNew && this.driver.executor.capabilities.fullCapture && Boolean(scroll?.maxY || scroll?.maxX);
    return !full && inView ? this.shotOf(inView) : this.shotOf(await this.driver.capture({ full }), "page");
  }

  /** Runs `work` on the prepared page, and takes the preparation back whatever happens. */
  private async prepared<T>(ask: Ask<"preparePicture">, work: () => Promise<T>): Promise<T> {
    try {
      await this.driver.query("preparePicture", ask);
      return await work();
    } finally {
      await this.driver.query("restorePicture", {});
    }
  }

  /** A part of the page with these texts drawn as bars. */
  async withBlocks(blocks: Ask<"preparePicture">["blocks"], clip: Box): Promise<DecodedPicture | undefined> {
    const capture = await this.prepared({ ...this.revealed, blocks }, () => this.driver.capture({ clip }));
    return capture.unusable ? undefined : { raster: await decode(unmasked(capture)), box: capture.box };
  }

  /**
   * Brings the first of these elements into a picture, and gives `work` that picture with where they all are now.
   * Undefined if that cannot be done, or has been done often enough for one screen.
   */
  async closeUp<T>(handles: string[], work: (shot: LazyPicture, now: Survey) => Promise<T>): Promise<T | undefined> {
    const { driver } = this;
    const { queries, capabilities } = driver.executor;
    if (!queries.preparePicture || this.closeUps >= MOST_CLOSE_UPS) return undefined;
    const suffix = `close-${++this.closeUps}`;
    this.revealed = { reveal: handles[0], page: !capabilities.fullCapture };
    return this.prepared(this.revealed, async () => {
      const now = await driver.query("survey", { only: handles });
      const subject = now && surveyed(now, handles[0]);
      if (!now || !subject) return undefined;
      const { width, height } = this.observation.viewport;
      const inView = contains({ x: 0, y: 0, width, height }, centre(subject.box));
      const around = { x: Math.max(0, subject.box.x - width + 200), y: subject.box.y - height / 2, width, height };
      const capture = await driver.capture(inView ? {} : { clip: around });
      return capture.unusable ? undefined : work(this.shotOf(capture, suffix), now);
    }).finally(() => {
      this.revealed = undefined;
    });
  }
}

/** What a survey has on one element. */
export function surveyed({ controls, images, texts }: Survey, handle: string | undefined): Surveyed | undefined {
  return [...controls, ...images, ...texts].find((item) => item.handle === handle);
}
