import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { centre, contains } from "../../core/geometry.js";
import { decode } from "../../image/raster.js";
const MOST_CLOSE_UPS = 8;
function once(make) {
    let made;
    return () => {
        made ??= make();
        return made;
    };
}
export const shows = (shot, { box, tucked }) => !!shot && !tucked && contains(shot.capture.box, centre(box));
/** Takes the pictures of one screen. */
export class Camera {
    driver;
    observation;
    to;
    closeUps = 0;
    constructor(driver, observation, to) {
        this.driver = driver;
        this.observation = observation;
        this.to = to;
    }
    shotOf(capture, suffix) {
        const file = `screenshots/${this.to.name}-${suffix}.png`;
        return {
            capture,
            pixels: once(async () => ({ raster: await decode(capture.png), box: capture.box })),
            keep: once(async () => {
                await mkdir(join(this.to.folder, "screenshots"), { recursive: true });
                await writeFile(join(this.to.folder, file), capture.png);
                return { file, box: capture.box };
            }),
        };
    }
    /** The whole page. `inView` is a capture of the viewport, which will do if that is all there is. */
    async page(inView) {
        const { scroll } = this.observation;
        const full = this.driver.executor.capabilities.fullCapture && Boolean(scroll?.maxY || scroll?.maxX);
        return this.shotOf((!full && inView) || (await this.driver.capture({ full })), "page");
    }
    /** Runs `work` on the staged page, and takes the staging back whatever happens. */
    async staged(ask, work) {
        try {
            await this.driver.query("stage", ask);
            return await work();
        }
        finally {
            await this.driver.query("unstage", {});
        }
    }
    /** A part of the page with these texts drawn as bars. It also takes back an earlier staging. */
    async withBlocks(blocks, clip) {
        const capture = await this.staged({ blocks }, () => this.driver.capture({ clip }));
        return capture.unusable ? undefined : { raster: await decode(capture.png), box: capture.box };
    }
    /**
     * Brings the first of these elements into a picture, and gives `work` that picture with where they all are now.
     * Undefined if that cannot be done, or has been done often enough for one screen.
     */
    async closeUp(handles, work) {
        const { driver } = this;
        const { queries, capabilities } = driver.executor;
        if (!queries.stage || this.closeUps >= MOST_CLOSE_UPS)
            return undefined;
        const suffix = `close-${++this.closeUps}`;
        return this.staged({ reveal: handles[0], page: !capabilities.fullCapture }, async () => {
            const now = await driver.query("survey", { only: handles });
            const subject = now && surveyed(now, handles[0]);
            if (!now || !subject)
                return undefined;
            const { width, height } = this.observation.viewport;
            const inView = contains({ x: 0, y: 0, width, height }, centre(subject.box));
            const around = { x: Math.max(0, subject.box.x - width + 200), y: subject.box.y - height / 2, width, height };
            const capture = await driver.capture(inView ? {} : { clip: around });
            return capture.unusable ? undefined : work(this.shotOf(capture, suffix), now);
        });
    }
}
/** What a survey has on one element. */
export function surveyed({ controls, images, texts }, handle) {
    return [...controls, ...images, ...texts].find((item) => item.handle === handle);
}
