import type { HeldSession, Sessions } from "../context.js";
import type { Runner } from "../runner/runner.js";
import { portableTarget } from "../target/parse.js";
import {
  forgetSession,
  noSuchSession,
  openSessions,
  readSession,
  type SessionRecord,
  writeSession,
} from "./records.js";

/** A session lives in this process where the front end has a pool, and otherwise in a helper. */
export class SessionDirectory implements Sessions {
  constructor(
    private readonly runner: Runner,
    private readonly cwd: string,
    readonly look: Sessions["look"],
  ) {}

  /** The key of a session in this process: `@name`, or a plain target that is kept open. */
  private heldKey(...spellings: string[]): string | undefined {
    const portable = spellings.map((written) => {
      try {
        return portableTarget(written, this.cwd);
      } catch {
        return written;
      }
    });
    return portable.find((key) => this.runner.pool?.recordOf(key));
  }

  find(name: string): SessionRecord | undefined {
    const key = this.heldKey(`@${name}`, name);
    const record = key ? this.runner.pool?.recordOf(key) : readSession(name);
    return record?.closed ? undefined : record;
  }

  async start(record: SessionRecord, maxChars: number) {
    const { pool, helpers } = this.runner;
    const { name } = record;
    const earlier = readSession(name);
    if (pool) pool.add(`@${name}`, record);
    else writeSession(record);
    try {
      return await this.look(name, maxChars);
    } catch (error) {
      if (pool) await pool.close(`@${name}`).then(() => pool.forget(`@${name}`));
      else await helpers.stop(name).then(() => (earlier ? writeSession(earlier) : forgetSession(name)));
      throw error;
    }
  }

  async end(name: string): Promise<SessionRecord> {
    const record = this.find(name);
    if (!record) throw noSuchSession(name);
    const key = this.heldKey(`@${name}`, name);
    if (key) {
      await this.runner.pool?.close(key);
    } else {
      writeSession({ ...record, closed: true });
      await this.runner.helpers.stop(name);
    }
    return record;
  }

  hold(name: string, open: () => HeldSession): HeldSession {
    if (!this.runner.pool) throw new Error(`@${name} is not held here.`);
    return this.runner.pool.hold(`@${name}`, open);
  }

  release(record: SessionRecord): void {
    if (readSession(record.name)?.folder === record.folder) writeSession({ ...record, closed: true });
    // It closes in its turn, which comes after the present command.
    this.runner.pool?.close(`@${record.name}`).catch(() => {});
  }

  async all() {
    const { pool, helpers } = this.runner;
    const here = (pool?.list() ?? []).map(({ record, awake }) => ({ record, pid: awake ? process.pid : undefined }));
    const elsewhere = openSessions().map(async (record) => ({ record, pid: await helpers.pid(record.name) }));
    return [...here, ...(await Promise.all(elsewhere))];
  }

  /** The run folder of a session, brought up to date; undefined where `run` names no session. */
  async folderOf(run: string): Promise<string | undefined> {
    const { pool, helpers } = this.runner;
    const key = this.heldKey(run);
    if (key) {
      await pool?.flush(key);
      return pool?.recordOf(key)?.folder;
    }
    if (!run.startsWith("@")) return undefined;
    const record = readSession(run.slice(1));
    if (!record) throw noSuchSession(run.slice(1));
    await helpers.flush(record.name);
    return record.folder;
  }
}
