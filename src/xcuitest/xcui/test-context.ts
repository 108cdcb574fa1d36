// The app that a script runs on, and the record of what happens in one test.
import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import type { Action } from "../../core/action.js";
import type { Driver } from "../../core/driver.js";
import { EXIT } from "../../core/errors.js";
import type { Capabilities } from "../../core/executor.js";
import type { UiNode } from "../../core/observation.js";
import { succeeded, VERDICT_EXIT, type Verdict } from "../../core/outcome.js";
import type { Variables } from "../../core/secrets.js";
import { namesIn } from "../../core/template.js";
import { count, oneLine } from "../../core/text.js";
import { outcomeText } from "../../snapshot/outcome-text.js";
import { crashResult } from "../../step/guards.js";
import { AbortTest, StopTest } from "../run/errors.js";
import type { Closure } from "../run/values.js";
import { type ElementSnapshot, snapshotOf } from "./snapshot.js";

/** What one test may do before it counts as an endless loop. DIVERGENCES states these limits to users. */
const LIMITS = { statements: 200_000, actions: 1000, entries: 5000 };
const POLL_MS = 50;
/** Statements between turns of the event loop, so that Ctrl-C ends a loop that never touches the app. */
const YIELD_EVERY = 5000;
/** A timer may fire slightly early, and a pause that is cut short must end after the deadline. */
const TIMER_SLACK_MS = 5;

export interface ScriptHost {
  driver: Driver;
  step: Driver["step"];
  /** The target was opened for this script, so its first `launch()` has been done. */
  fresh: boolean;
  variables(names: readonly string[]): Promise<Variables>;
  /** Stores a picture under a name that is safe for a file, and gives its path. */
  save(png: Buffer, name: string): Promise<string>;
  progress(line: string): void;
  signal: AbortSignal;
  /** The time limit of each test. */
  seconds: number;
  allowNoEffect?: boolean;
  /** Take a picture of the screen that a test fails on. */
  picturesFailures?: boolean;
}

export interface LogEntry {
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

export class TestContext {
  line = 1;
  continueAfterFailure = false;
  assertions = 0;
  /** What has been typed into a prompt, which is sent with its answer. */
  promptText?: string;
  readonly entries: LogEntry[] = [];
  readonly pictures: { line: number; png: Buffer; name?: string }[] = [];
  readonly teardowns: Closure["call"][] = [];
  private readonly spent = { statements: 0, actions: 0, entries: 0 };
  private readonly deadline: number;

  constructor(
    readonly host: ScriptHost,
    readonly app: AppState,
    readonly name: string,
  ) {
    this.deadline = Date.now() + host.seconds * 1000;
  }

  private spend(what: keyof typeof LIMITS): void {
    if (this.host.signal.aborted) throw new AbortTest("interrupted");
    if (++this.spent[what] > LIMITS[what])
      throw new AbortTest(`stopped after ${LIMITS[what].toLocaleString("en")} ${what}; is a loop endless?`);
    if (Date.now() > this.deadline) {
      throw new AbortTest(
        `stopped after ${count(this.host.seconds, "second")}; is a loop endless? If not, raise --timeout`,
      );
    }
  }

  supports(verb: Capabilities["verbs"][number]): boolean {
    return this.host.driver.executor.capabilities.verbs.includes(verb);
  }

  async tick(line: number): Promise<void> {
    this.line = line;
    this.spend("statements");
    if (this.spent.statements % YIELD_EVERY === 0) await setImmediate();
  }

  note(kind: LogEntry["kind"], text: string, more: Partial<LogEntry> = {}): void {
    this.spend("entries");
    if (kind === "warning" && this.entries.some((each) => each.text === text)) return;
    this.entries.push({ line: this.line, kind, text, ...more });
  }

  /** A failed assertion. */
  fail(text: string, line = this.line): void {
    this.note("failure", text, { line, exit: EXIT.notDone });
    if (!this.continueAfterFailure) throw new StopTest();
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
    const referring = used.reduce((result, [value, name]) => result.replaceAll(value, `{{${name}}}`), text);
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
    throw new StopTest();
  }

  /**
   * The screen now. It is read unredacted, so that a script can compare it with a secret; what a script prints is
   * redacted instead. A screen that cannot be read ends the test, or every element would seem absent.
   */
  async readScreen(): Promise<ElementSnapshot | undefined> {
    this.spend("statements");
    if (this.app.ended) return undefined;
    const screen = await this.host.driver.executor.observe();
    const { presence, presenceDetail = "", dialog, degenerate, skipped = [] } = screen;
    const death = crashResult(screen);
    if (death) throw new StopTest(`${death.verdict}: ${death.summary}`, EXIT.appGone);
    if (presence !== "running" && !dialog) {
      throw new StopTest(
        `the app is ${presence === "frozen" ? "frozen" : "not in front"}. ${oneLine(presenceDetail)}`,
        EXIT.notDone,
      );
    }
    if (degenerate) throw new StopTest("the app gives no usable tree, so no query can be answered", EXIT.notDone);
    for (const part of skipped) this.note("warning", `queries cannot see ${oneLine(part)}`);
    // A page cannot be read while its dialog is open, but it is still there.
    if (!dialog || screen.nodes.length > 0) this.app.nodes = screen.nodes;
    else return snapshotOf({ ...screen, nodes: this.app.nodes.map((node) => ({ ...node, visibility: "blocked" })) });
    return snapshotOf(screen);
  }

  async pause(seconds: number): Promise<void> {
    const ms = Math.min(seconds * 1000, this.deadline - Date.now() + TIMER_SLACK_MS);
    await sleep(Math.max(ms, 0), undefined, { signal: this.host.signal }).catch(() => {});
    this.spend("statements");
  }

  /** Polls until the condition holds or the time is up. */
  async until(seconds: number, holds: () => Promise<boolean>): Promise<boolean> {
    const end = Date.now() + seconds * 1000;
    for (;;) {
      if (await holds()) return true;
      if (!(Date.now() < end)) return false;
      await this.pause(Math.min(POLL_MS, end - Date.now()) / 1000);
    }
  }

  /** Takes a picture, and gives its index in `pictures`. */
  async picture(clip?: UiNode["box"]): Promise<number> {
    this.spend("actions");
    const { png, unusable } = await this.host.driver.capture({ clip });
    if (unusable) this.note("warning", `the screenshot does not show the app: ${oneLine(unusable)}`);
    return this.pictures.push({ line: this.line, png }) - 1;
  }
}
