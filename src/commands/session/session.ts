import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Driver } from "../../core/driver.js";
import type { OpenOptions } from "../../core/target.js";
import { variablesIn } from "../../core/template.js";
import { entriesOf } from "../../journal/entries.js";
import { JOURNAL_FILE } from "../../journal/folder.js";
import type { Run } from "../../run/run.js";
import type { Lease } from "../context.js";
import { loadChecks } from "../files/checks.js";
import { readConfig } from "../files/config.js";
import { type Opener, openDriver } from "../runner/open-driver.js";
import { openOptionsOf } from "../target/flags.js";
import type { SessionRecord } from "./records.js";

/** An app that is opened again may still show what an earlier helper typed into it. */
async function hideEarlierSecrets(folder: string, { secrets }: Driver, { ask }: Opener): Promise<void> {
  if (!existsSync(join(folder, JOURNAL_FILE))) return;
  const { readJournal } = await import("../../journal/read.js");
  const names = variablesIn(entriesOf(readJournal(folder).entries, "step").map(({ outcome }) => outcome.replay));
  const read = await ask(names);
  for (const name of names) {
    try {
      secrets.add(read(name) ?? "", `{{${name}}}`);
    } catch {
      // This caller may not read it, and did not ask to.
    }
  }
}

/** A target that stays open between commands, with its journal. */
export class Session {
  /** Steps have been taken since the screen was last journalled. */
  private moved = true;
  private lookedAt?: string;

  private constructor(
    readonly record: SessionRecord,
    readonly options: OpenOptions,
    private readonly run: Run,
  ) {}

  static async open(record: SessionRecord, how: Pick<OpenOptions, "progress" | "signal">, opener: Opener) {
    const { target, folder, mission } = record;
    const options = await openOptionsOf(record.flags, record);
    // The signal of the command that happens to open it must not end it later.
    const opening = new AbortController();
    const giveUp = () => opening.abort(how.signal?.reason);
    how.signal?.addEventListener("abort", giveUp);
    const driver = await openDriver(target, { ...options, ...how, signal: opening.signal }, opener).finally(() =>
      how.signal?.removeEventListener("abort", giveUp),
    );
    try {
      how.signal?.throwIfAborted();
      await hideEarlierSecrets(folder, driver, opener);
      const { runByHand } = await import("../../run/by-hand.js");
      const portable = target.includes("{{") ? target : driver.secrets.redact(driver.executor.info.target);
      const checks = await loadChecks({ config: () => readConfig(record.cwd), progress: how.progress });
      const run = await runByHand(folder, driver, {
        checks,
        target: portable,
        conditions: options.conditions,
        mission,
      });
      return new Session(record, options, run);
    } catch (error) {
      await driver.close();
      throw error;
    }
  }

  lease(): Lease {
    const { run, record } = this;
    const { driver } = run;
    return {
      driver,
      run,
      session: record.name,
      step: async (action, options) => {
        // A batch may pass through a page without ever resting on it.
        if (this.moved && record.checks === "each" && (await driver.latest()).url !== this.lookedAt)
          await this.catchUp();
        this.moved = true;
        return (await run.step(action, "user", options)).outcome;
      },
      release: async () => {},
    };
  }

  get behind(): boolean {
    return this.moved;
  }

  /** Journals the present screen, with its checks if it is new. A failure becomes a line of the report. */
  async catchUp(): Promise<void> {
    if (!this.moved) return;
    this.moved = false;
    try {
      await this.run.observe({ fresh: true });
      this.lookedAt = (await this.run.driver.latest()).url;
    } catch (error) {
      this.tryToNote(`A screen could not be checked: ${error instanceof Error ? error.message : error}`);
    }
  }

  private tryToNote(note: string): void {
    try {
      this.run.log.journal.note(note);
    } catch {
      // The journal cannot be written, and the next step will say so.
    }
  }

  close(): Promise<void> {
    return this.run.driver.close();
  }
}
