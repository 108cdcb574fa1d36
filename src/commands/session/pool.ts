import { usageError } from "../../core/errors.js";
import { homePath } from "../../core/paths.js";
import type { OpenOptions } from "../../core/target.js";
import type { HeldSession } from "../context.js";
import type { Opener } from "../runner/open-driver.js";
import { withoutPassword } from "../target/credentials.js";
import type { SessionRecord } from "./records.js";
import { Session } from "./session.js";

const IDLE_MINUTES = 15;
/** How long a session whose checks wait for a pause must have rested. */
const PAUSE_MS = 1500;

export const idleMs = (): number => (Number(process.env.PROOFWALK_IDLE_SECONDS) || IDLE_MINUTES * 60) * 1000;

let folders = 0;

export function newRunFolder(name: string): string {
  const stamp = new Date().toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
  const label = withoutPassword(name)
    .replace(/[^\p{L}\p{N}.]+/gu, "-")
    .slice(-40)
    .replace(/^[-.]+|-$/g, "");
  return homePath("runs", `${label}-${stamp}-${process.pid}${folders++ || ""}`);
}

interface SessionSlot {
  record?: SessionRecord;
  session?: HeldSession;
  /** Ends when all that has been asked of this slot is done. */
  queue: Promise<unknown>;
  waiting: number;
  timers: NodeJS.Timeout[];
}

/** The sessions that live in this process, by target: `@name`, or a plain target that is kept open. */
export class SessionPool {
  private readonly slots = new Map<string, SessionSlot>();
  private ended = false;

  /** `onRest` is called whenever nothing is open and nothing is waiting. */
  constructor(private readonly onRest?: () => void) {}

  private slot(key: string): SessionSlot {
    const slot = this.slots.get(key) ?? { queue: Promise.resolve(), waiting: 0, timers: [] };
    this.slots.set(key, slot);
    return slot;
  }

  /** Takes on a session, which opens when it is first used. */
  add(key: string, record: SessionRecord): void {
    this.slot(key).record = record;
  }

  recordOf(key: string): SessionRecord | undefined {
    return this.slots.get(key)?.record;
  }

  holds(key: string): boolean {
    const record = this.recordOf(key);
    return record !== undefined && !record.closed;
  }

  list(): { record: SessionRecord; awake: boolean }[] {
    return [...this.slots.values()].flatMap(({ record, session }) =>
      record && !record.closed ? { record, awake: session !== undefined } : [],
    );
  }

  /** Runs `work` after everything that was asked of the same session before it. */
  inTurn<T>(key: string, work: () => Promise<T>): Promise<T> {
    const slot = this.slot(key);
    for (const timer of slot.timers.splice(0)) clearTimeout(timer);
    slot.waiting++;
    const done = slot.queue.then(work);
    slot.queue = done.catch(() => {}).then(() => this.afterTurn(key, slot));
    return done;
  }

  private async afterTurn(key: string, slot: SessionSlot): Promise<void> {
    const { session } = slot;
    if (session?.behind && session.record.checks === "each" && !this.ended) {
      // The reply goes out first.
      await new Promise((next) => setImmediate(next));
      await session.catchUp();
    }
    if (--slot.waiting > 0) return;
    if (!session) return void (this.list().some(({ awake }) => awake) || this.onRest?.());
    const later = (ms: number, work: () => Promise<void>) =>
      slot.timers.push(setTimeout(() => this.inTurn(key, work).catch(() => {}), ms).unref());
    if (session.behind && session.record.checks === "paused") later(PAUSE_MS, () => session.catchUp());
    later(idleMs(), () => this.sleep(slot));
  }

  /** The session, opened if it is not. Call it in turn. */
  async wake(
    key: string,
    how: Pick<OpenOptions, "progress" | "signal">,
    opener: Omit<Opener, "cwd">,
  ): Promise<HeldSession> {
    const slot = this.slot(key);
    const { record } = slot;
    if (!record || this.ended) throw new Error(`${key} is not held here.`);
    if (record.explore && !slot.session)
      throw usageError(`The mission ${key} has ended. Its run is in ${record.folder}.`);
    slot.session ??= await Session.open(record, how, { ...opener, cwd: record.cwd });
    return slot.session;
  }

  /** As `wake`, for what opens by itself. Call it in turn. */
  hold(key: string, open: () => HeldSession): HeldSession {
    const slot = this.slot(key);
    slot.session ??= open();
    return slot.session;
  }

  isAwake(key: string): boolean {
    return this.slots.get(key)?.session !== undefined;
  }

  private async sleep(slot: SessionSlot): Promise<void> {
    const { session } = slot;
    slot.session = undefined;
    await session?.close();
  }

  /** Brings a session's journal up to date with the screen. */
  flush(key: string): Promise<void> {
    return this.inTurn(key, async () => this.slot(key).session?.catchUp());
  }

  /** Its journal stays, for a report. */
  close(key: string): Promise<void> {
    const slot = this.slot(key);
    return this.inTurn(key, async () => {
      if (slot.record) slot.record = { ...slot.record, closed: true };
      if (!this.ended && slot.record?.checks !== "asked") await slot.session?.catchUp();
      await this.sleep(slot);
    });
  }

  forget(key: string): void {
    this.slot(key).record = undefined;
  }

  /** Closes everything, once the commands under way have ended. Nothing opens after it. */
  async end(): Promise<void> {
    this.ended = true;
    await Promise.allSettled([...this.slots.keys()].map((key) => this.close(key)));
  }
}
