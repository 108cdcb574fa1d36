// The app that a script runs on, and the record of what happens in one test.
import { setImmediate as breathe, setTimeout as sleep } from "node:timers/promises";
import type { Action } from "../../core/action.js";
import type { Driver } from "../../core/driver.js";
import { EXIT } from "../../core/errors.js";
import type { UiNode } from "../../core/observation.js";
import { succeeded, VERDICT_EXIT, type Verdict } from "../../core/outcome.js";
import type { Variables } from "../../core/secrets.js";
import { namesIn } from "../../core/template.js";
import { count, oneLine } from "../../core/text.js";
import { outcomeText } from "../../screen/outcome-text.js";
import { deathOf } from "../../step/guards.js";
import { Halt, Stop } from "../run/stops.js";
import type { Closure } from "../run/values.js";
import { type Seen, viewOf } from "./view.js";

const MOST = { statements: 200_000, actions: 1000, entries: 5000 };
const BETWEEN_LOOKS_MS = 50;

export interface Host {
  driver: Driver;
  step: Driver["step"];
  /** The target was opened for this script, so its first `launch()` has been done. */
  fresh: boolean;
  variables(names: readonly string[]): Promise<Variables>;
  /** Stores a picture under a name that is safe for a file, and gives its path. */
  save(png: Buffer, name: string): Promise<string>;
  progress(line: string): void;
  signal: AbortSignal;
  /** For each test. */
  seconds: number;
  allowNoEffect?: boolean;
  /** Take a picture of the screen that a test fails on. */
  picturesFailures?: boolean;
}

export interface Entry {
  line: number;
  kind: "step" | "print" | "activity" | "warning" | "failure";
  text: string;
  verdict?: Verdict;
  /** For a failure: its exit code, and its line of the script. */
  exit?: number;
  source?: string;
}

/** What lasts from one test to the next. */
export class AppState {
  touched: boolean;
  ended = false;
  /** The bundle id by which the script knows the target. */
  id?: string;
  /** The last nodes that could be read. */
  nodes: UiNode[] = [];
  readonly secrets = new Map<string, string>();

  constructor(fresh: boolean) {
    this.touched = !fresh;
  }
}

export class Stage {
  line = 1;
  continueAfterFailure = false;
  assertions = 0;
  /** What has been typed into a prompt, which is sent with its answer. */
  promptText?: string;
  readonly entries: Entry[] = [];
  readonly pictures: { line: number; png: Buffer; name?: string }[] = [];
  readonly teardowns: Closure["call"][] = [];
  private readonly spent = { statements: 0, actions: 0, entries: 0 };
  private readonly deadline: number;

  constructor(
    readonly host: Host,
    readonly app: AppState,
    readonly name: string,
  ) {
    this.deadline = Date.now() + host.seconds * 1000;
  }

  private spend(what: keyof typeof MOST): void {
    if (this.host.signal.aborted) throw new Halt("interrupted");
    if (++this.spent[what] > MOST[what])
      throw new Halt(`stopped after ${MOST[what].toLocaleString("en")} ${what}; is a loop endless?`);
    if (Date.now() > this.deadline) {
      throw new Halt(`stopped after ${count(this.host.seconds, "second")}; is a loop endless? If not, raise --timeout`);
    }
  }

  async tick(line: number): Promise<void> {
    this.line = line;
    this.spend("statements");
    // Lets an interrupt in, where a loop never touches the app.
    if (this.spent.statements % 5000 === 0) await breathe();
  }

  note(kind: Entry["kind"], text: string, more: Partial<Entry> = {}): void {
    this.spend("entries");
    if (kind === "warning" && this.entries.some((each) => each.text === text)) return;
    this.entries.push({ line: this.line, kind, text, ...more });
  }

  /** A failed assertion. */
  fail(text: string, line = this.line): void {
    this.note("failure", text, { line, exit: EXIT.notDone });
    if (!this.continueAfterFailure) throw new Stop();
  }

  async secret(name: string): Promise<string | null> {
    const value = (await this.host.variables([name]))(name);
    if (value) {
      this.host.driver.secrets.add(value, `{{${name}}}`);
      this.app.secrets.set(value, name);
    }
    return value ?? null;
  }

  /** The action with `{{NAME}}` for each secret, so that the step keeps it off command lines and out of journals. */
  private withReferences(action: Action): Action | undefined {
    const key = (["text", "value", "url"] as const).find((each) => each in action);
    const text = key && (action as Record<string, unknown>)[key];
    if (!key || typeof text !== "string" || namesIn(text).length > 0) return undefined;
    const used = [...this.app.secrets]
      .filter(([value]) => text.includes(value))
      .sort(([a], [b]) => b.length - a.length);
    const referring = used.reduce((so, [value, name]) => so.replaceAll(value, `{{${name}}}`), text);
    const known = namesIn(referring).every((name) => used.some((each) => each[1] === name));
    return known && this.host.driver.secrets.expand(referring) === text ? { ...action, [key]: referring } : undefined;
  }

  /** One verified step. Any verdict but a success ends the test, unless no effect is `tolerated`. */
  async act(action: Action, tolerated = this.host.allowNoEffect): Promise<void> {
    this.spend("actions");
    const { signal, step } = this.host;
    const referring = this.withReferences(action);
    this.host.progress(`line ${this.line}: ${action.verb}`);
    this.app.touched = true;
    const outcome = await step(referring ?? action, { signal, literal: !referring });
    const { verdict } = outcome;
    const text = outcomeText({ ...outcome, diff: undefined });
    if (succeeded(verdict)) return this.note("step", text, { verdict });
    if (verdict === "no_effect" && tolerated) return this.note("warning", text.split("\n", 1)[0] ?? "", { verdict });
    this.note("failure", text, { verdict, exit: VERDICT_EXIT[verdict] });
    throw new Stop();
  }

  /**
   * The screen now. It is read unredacted, so that a script can compare it with a secret; what a script prints is
   * redacted instead. A screen that cannot be read ends the test, or every element would seem absent.
   */
  async look(): Promise<Seen | undefined> {
    this.spend("statements");
    if (this.app.ended) return undefined;
    const screen = await this.host.driver.executor.observe();
    const { presence, presenceDetail = "", dialog, degenerate, skipped = [] } = screen;
    const death = deathOf(screen);
    if (death) throw new Stop(`${death.verdict}: ${death.summary}`, EXIT.appGone);
    if (presence !== "running" && !dialog) {
      throw new Stop(
        `the app is ${presence === "frozen" ? "frozen" : "not in front"}. ${oneLine(presenceDetail)}`,
        EXIT.notDone,
      );
    }
    if (degenerate) throw new Stop("the app gives no usable tree, so no query can be answered", EXIT.notDone);
    for (const part of skipped) this.note("warning", `queries cannot see ${oneLine(part)}`);
    // A page cannot be read while its dialog is open, but it is still there.
    if (!dialog || screen.nodes.length > 0) this.app.nodes = screen.nodes;
    else return viewOf({ ...screen, nodes: this.app.nodes.map((node) => ({ ...node, visibility: "blocked" })) });
    return viewOf(screen);
  }

  async pause(seconds: number): Promise<void> {
    const ms = Math.min(seconds * 1000, this.deadline - Date.now() + 5);
    await sleep(Math.max(ms, 0), undefined, { signal: this.host.signal }).catch(() => {});
    this.spend("statements");
  }

  /** Asks until the answer is yes or the time is up. */
  async until(seconds: number, holds: () => Promise<boolean>): Promise<boolean> {
    const end = Date.now() + seconds * 1000;
    for (;;) {
      if (await holds()) return true;
      if (!(Date.now() < end)) return false;
      await this.pause(Math.min(BETWEEN_LOOKS_MS, end - Date.now()) / 1000);
    }
  }

  /** Takes a picture, and gives its place in `pictures`. */
  async picture(clip?: UiNode["box"]): Promise<number> {
    this.spend("actions");
    const { png, unusable } = await this.host.driver.capture({ clip });
    if (unusable) this.note("warning", `the screenshot does not show the app: ${oneLine(unusable)}`);
    return this.pictures.push({ line: this.line, png }) - 1;
  }
}
