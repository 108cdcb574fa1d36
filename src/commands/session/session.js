import { openDriver } from "../runner/open-driver.js";
import { openOptionsOf } from "../target/flags.js";
/** A target that stays open between commands, with its journal. */
export class Session {
    record;
    options;
    driver;
    recorder;
    /** Steps have been taken since the screen was last journalled. */
    moved = true;
    lookedAt;
    constructor(record, options, driver, recorder) {
        this.record = record;
        this.options = options;
        this.driver = driver;
        this.recorder = recorder;
    }
    static async open(record, how, opener) {
        const { target, folder, mission } = record;
        const options = await openOptionsOf(record.flags, record);
        // The signal of the command that happens to open it must not end it later.
        const opening = new AbortController();
        const giveUp = () => opening.abort(how.signal?.reason);
        how.signal?.addEventListener("abort", giveUp);
        const driver = await openDriver(target, { ...options, ...how, signal: opening.signal }, opener).finally(() => how.signal?.removeEventListener("abort", giveUp));
        try {
            how.signal?.throwIfAborted();
            const { Recorder } = await import("../../explore/recorder.js");
            const portable = target.includes("{{") ? target : driver.secrets.redact(driver.executor.info.target);
            const recorder = Recorder.start(folder, driver, { target: portable, conditions: options.conditions, mission });
            return new Session(record, options, driver, recorder);
        }
        catch (error) {
            await driver.close();
            throw error;
        }
    }
    lease() {
        const { driver, recorder, record } = this;
        return {
            driver,
            recorder,
            session: record.name,
            step: async (action, options) => {
                // A batch may pass through a page without ever resting on it.
                if (this.moved && record.checks === "each" && (await driver.latest()).url !== this.lookedAt)
                    await this.catchUp();
                this.moved = true;
                return recorder.step(action, options);
            },
            release: async () => { },
        };
    }
    get behind() {
        return this.moved;
    }
    /** Journals the present screen, with its checks if it is new. A failure becomes a line of the report. */
    async catchUp() {
        if (!this.moved)
            return;
        this.moved = false;
        try {
            await this.recorder.look({ fresh: true });
            this.lookedAt = (await this.driver.latest()).url;
        }
        catch (error) {
            this.tryToNote(`A screen could not be checked: ${error instanceof Error ? error.message : error}`);
        }
    }
    tryToNote(note) {
        try {
            this.recorder.append("coverage", { notes: [note] });
        }
        catch {
            // The journal cannot be written, and the next step will say so.
        }
    }
    close() {
        return this.driver.close();
    }
}
