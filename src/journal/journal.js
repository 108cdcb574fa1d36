import { appendFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packageVersion } from "../core/paths.js";
import { cannotWrite, JOURNAL_FILE } from "./folder.js";
/** Room that is held from the start and given back at the end, so that a full disk still gets its report. */
const RESERVE = { file: ".reserve", bytes: 1 << 20 };
/** Writes a run folder. Every write is finished when its call returns, so a killed run loses no finished step. */
export class Journal {
    folder;
    /** The last line may be torn, by a failed write or by whoever wrote before. */
    midLine = true;
    closed = false;
    /** Adds to a folder that already has its first line. */
    constructor(folder) {
        this.folder = folder;
    }
    /** Begins the journal of a folder that has just been claimed. */
    static begin(folder, run, at) {
        const journal = new Journal(folder);
        journal.midLine = false;
        journal.append("run", { schema_version: 1, version: packageVersion(), ...run }, at);
        return journal;
    }
    /** What comes from a driver is free of secrets already. Anything else must be redacted by the caller. */
    append(type, entry, at = Date.now()) {
        const line = `${this.midLine ? "\n" : ""}${JSON.stringify({ type, at, ...entry })}\n`;
        this.midLine = true;
        this.write(() => appendFileSync(join(this.folder, JOURNAL_FILE), line));
        this.midLine = false;
    }
    note(note) {
        this.append("coverage", { notes: [note] });
    }
    save(file, data) {
        this.write(() => writeFileSync(join(this.folder, file), data));
    }
    reserveRoom() {
        this.save(RESERVE.file, Buffer.alloc(RESERVE.bytes));
    }
    releaseRoom() {
        rmSync(join(this.folder, RESERVE.file), { force: true });
    }
    /** Work that was given up on may still finish later. What it writes then is dropped. */
    close() {
        this.closed = true;
    }
    write(write) {
        if (this.closed)
            return;
        try {
            write();
        }
        catch (error) {
            throw cannotWrite(this.folder, error);
        }
    }
}
