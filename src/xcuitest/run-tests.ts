// Runs the tests of a script, each with its set-up and tear-down, as XCTest does.
import { EXIT, messageOf, ProofwalkError } from "../core/errors.js";
import { oneLine, printable, shorten } from "../core/text.js";
import { LIBRARY } from "./library/index.js";
import type { Script, ScriptTest } from "./load.js";
import { AbortTest, StopTest } from "./run/errors.js";
import { evaluate } from "./run/evaluate.js";
import { execute } from "./run/execute.js";
import { construct, method } from "./run/members.js";
import { callName } from "./run/names.js";
import type { Runtime } from "./run/runtime.js";
import { LexicalScope } from "./run/scope.js";
import { Metatype, Struct, Thrown, textOf, type Value } from "./run/values.js";
import { AppState, type LogEntry, type ScriptHost, TestContext } from "./xcui/test-context.js";

/** For one entry of the log. It leaves room for a `debugDescription` of a whole screen. */
const MAX_ENTRY_CHARS = 20_000;
/** Keeps a screenshot's file name within the limits of file systems, in any script. */
const MAX_SLUG_CHARS = 60;

export interface TestResult {
  name: string;
  status: "passed" | "failed" | "skipped";
  /** Why it was skipped. */
  reason?: string;
  assertions: number;
  log: LogEntry[];
  screenshots: string[];
}

/** What the tests of one run share. */
type SuiteContext = Pick<Runtime, "types" | "file" | "statics">;

class TestRun {
  private readonly rt: Runtime;
  private skipped?: string;
  private aborted = false;

  constructor(
    private readonly context: TestContext,
    shared: SuiteContext,
  ) {
    const rt: Runtime = {
      ...shared,
      context,
      library: LIBRARY,
      depth: 0,
      evaluate: (expr, scope) => evaluate(expr, scope, rt),
      execute: (body, scope) => execute(body, scope, rt),
    };
    this.rt = rt;
  }

  /** Records whatever ends a part of the test early. */
  private async attempt(part: () => Promise<unknown>): Promise<void> {
    if (this.aborted) return;
    try {
      await part();
    } catch (error) {
      this.aborted = error instanceof AbortTest;
      const thrown = error instanceof Thrown ? error.value : undefined;
      if (thrown instanceof Struct && thrown.type === "XCTSkip") {
        this.skipped = textOf(thrown.fields.get("message") ?? "");
        return;
      }
      const text = thrown === undefined ? messageOf(error) : `threw ${textOf(thrown)}`;
      const exit =
        error instanceof StopTest || error instanceof ProofwalkError
          ? error.exit
          : thrown === undefined
            ? EXIT.error
            : EXIT.notDone;
      if (text || !(error instanceof StopTest))
        this.context.entries.push({ line: this.context.line, kind: "failure", text, exit });
    }
  }

  private async call(self: Value, name: string): Promise<void> {
    await method(self, name, [], this.rt)?.();
  }

  /** `isFirst` and `isLast` are within its class, whose own set-up and tear-down run once. */
  async run({ type, method: name }: ScriptTest, script: Script, isFirst: boolean, isLast: boolean): Promise<void> {
    const { rt, context } = this;
    let self: Value = null;
    context.continueAfterFailure = type !== undefined;
    await this.attempt(async () => {
      if (rt.file.functions.length + rt.file.bindings.size === 0) await rt.execute(script.program, rt.file);
      if (!name) return;
      if (!type) return callName(name, [], rt.file, rt);
      if (isFirst) await this.call(new Metatype(type), "setUp");
      self = await construct(type, [], rt);
      for (const each of ["setUpWithError", "setUp", name]) await this.call(self, each);
    });
    if (this.failed) await this.pictureOfFailure();
    for (const block of context.teardowns) await this.attempt(block);
    if (self) for (const each of ["tearDown", "tearDownWithError"]) await this.attempt(() => this.call(self, each));
    if (type && isLast) await this.attempt(() => this.call(new Metatype(type), "tearDown"));
  }

  private get failed(): boolean {
    return this.context.entries.some((each) => each.kind === "failure");
  }

  private async pictureOfFailure(): Promise<void> {
    const { host, pictures, line, app } = this.context;
    if (!host.picturesFailures || host.signal.aborted || app.ended) return;
    // A dead app or an open dialog leaves nothing to take a picture of, and the failure says so.
    const { presence, dialog } = await host.driver.observe();
    if (presence !== "running" || (dialog && dialog.type !== "system")) return;
    pictures.push({ line, name: "failure", png: (await host.driver.capture()).png });
  }

  /** `before` is how many pictures earlier tests have saved. */
  async result({ name, method }: ScriptTest, before: number): Promise<TestResult> {
    const { host, pictures, entries, assertions } = this.context;
    const screenshots: string[] = [];
    for (const [at, picture] of pictures.entries()) {
      const words = host.driver.secrets.redact([method, picture.name ?? `line ${picture.line}`].join(" "));
      const slug = (words.match(/[\p{L}\p{N}]+/gu) ?? []).join("-").slice(0, MAX_SLUG_CHARS);
      screenshots.push(await host.save(picture.png, `${String(before + at + 1).padStart(2, "0")}-${slug}.png`));
    }
    const status = this.failed ? "failed" : this.skipped === undefined ? "passed" : "skipped";
    return { name, status, reason: this.skipped, assertions, log: entries, screenshots };
  }
}

export async function runTests(script: Script, host: ScriptHost): Promise<TestResult[]> {
  const app = new AppState(host.fresh);
  const shared: SuiteContext = { types: script.types, file: new LexicalScope(), statics: new Map() };
  const results: TestResult[] = [];
  for (const [at, test] of script.tests.entries()) {
    const context = new TestContext(host, app, test.name);
    // Every secret is hidden from the first action on, also where the app shows it before the script reads it.
    for (const name of script.variables.keys()) await context.secret(name);
    const run = new TestRun(context, shared);
    await run.run(test, script, script.tests[at - 1]?.type !== test.type, script.tests[at + 1]?.type !== test.type);
    results.push(await run.result(test, results.flatMap((each) => each.screenshots).length));
    if (host.signal.aborted) break;
  }
  // Last of all, since a password that a late test typed may show in an early one.
  const { secrets } = host.driver;
  const shown = (text: string): string => shorten(secrets.redact(printable(secrets.redact(text))), MAX_ENTRY_CHARS);
  return results.map((result) => ({
    ...result,
    reason: result.reason && shown(result.reason),
    log: result.log.map((entry) => ({
      ...entry,
      text: shown(entry.text),
      source: entry.kind === "failure" ? oneLine(shown(script.lines[entry.line - 1] ?? "")) : undefined,
    })),
  }));
}
