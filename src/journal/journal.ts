import { appendFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packageVersion } from "../core/paths.js";
import { Secrets } from "../core/secrets.js";
import { type Entries, type EntryOf, type EntryType, entriesOf } from "./entries.js";
import { cannotWrite, JOURNAL_FILE } from "./folder.js";
import type { ReadJournal } from "./read.js";
import { shrinkPicture } from "./shrink.js";

/** Room that is held from the start and given back at the end, so that a full disk still gets its report. */
const RESERVE = { file: ".reserve", bytes: 1 << 20 };

/** Writes a run folder. Every write is finished when its call returns, so a killed run loses no finished step. */
export class Journal {
  /** The last line may be torn, by a failed write or by whoever wrote before. */
  private midLine = true;
  private closed = false;
  private shrinking = Promise.resolve();
  private readonly numbers = { walk: 0, screen: 0, scenario: 0 };
  /** Until an app is open, only the tokens and keys that a line itself gives away are known. */
  secrets = new Secrets(() => undefined);

  /** Adds to a folder that already has its first line. */
  constructor(readonly folder: string) {}

  /** Begins the journal of a folder that has just been claimed. */
  static begin(folder: string, run: Pick<Entries["run"], "mission" | "target" | "planner">, at?: number): Journal {
    const journal = new Journal(folder);
    journal.midLine = false;
    journal.append("run", { schema_version: 2, version: packageVersion(), ...run }, at);
    return journal;
  }

  /** Goes on with a journal. One of an older version is first written anew, so that it has lines of one version. */
  static resume({ folder, run, entries }: ReadJournal): Journal {
    const journal = new Journal(folder);
    journal.numbers.walk = entriesOf(entries, "walk").length;
    journal.numbers.screen = Math.max(0, ...entriesOf(entries, "screen").map(({ id }) => Number(id.slice(1))));
    if (run.schema_version === 2) return journal;
    const draft = `${JOURNAL_FILE}.new`;
    journal.save(draft, entries.map((entry) => `${JSON.stringify(entry)}\n`).join(""));
    journal.write(() => renameSync(join(folder, draft), join(folder, JOURNAL_FILE)));
    return journal;
  }

  nextNumber(of: "walk" | "screen" | "scenario"): number {
    return ++this.numbers[of];
  }

  /** Adds a line, with every secret in it masked, and gives it back. */
  append<T extends EntryType>(type: T, entry: Entries[T], at = Date.now()): EntryOf<T> {
    const masked = { type, at, ...this.secrets.redactDeep(entry) };
    const line = `${this.midLine ? "\n" : ""}${JSON.stringify(masked)}\n`;
    this.midLine = true;
    this.write(() => appendFileSync(join(this.folder, JOURNAL_FILE), line));
    this.midLine = false;
    return masked;
  }

  note(note: string): void {
    this.append("coverage", { notes: [note] });
  }

  save(file: string, data: string | Uint8Array): void {
    this.write(() => writeFileSync(join(this.folder, file), data));
  }

  /** Makes a saved picture smaller in the background, one at a time. */
  shrink(file: string): void {
    this.shrinking = this.shrinking.then(() => shrinkPicture(join(this.folder, file)));
  }

  reserveRoom(): void {
    this.save(RESERVE.file, Buffer.alloc(RESERVE.bytes));
  }

  releaseRoom(): void {
    rmSync(join(this.folder, RESERVE.file), { force: true });
  }

  /** Work that was given up on may still finish later. What it writes then is dropped. */
  close(): Promise<void> {
    this.closed = true;
    return this.shrinking;
  }

  private write(write: () => void): void {
    if (this.closed) return;
    try {
      write();
    } catch (error) {
      throw cannotWrite(this.folder, error);
    }
  }
}
