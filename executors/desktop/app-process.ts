import { open } from "node:fs/promises";
import type { TimedEvent } from "../../src/core/events.js";
import { quote } from "../../src/core/text.js";
import { poll } from "../shared/poll.js";
import { start } from "../shared/process.js";
import type { AppExit, AppLaunch, DesktopSystem } from "./systems/system.js";

const KEPT = { events: 5000, lines: 5, fileBytes: 16_000 };
const QUIT_MS = 3000;
/** Warnings that toolkits print because they are read through accessibility. They are not the app's fault. */
const ACCESSIBILITY_NOISE =
  /impl_get_\w+: assertion|no trigger event for menu popup|GtkToplevelAccessible|^qt\.accessibility/;
const QUIT_SIGNALS = new Set(["SIGTERM", "SIGINT", "SIGHUP"]);
const UNKNOWN: AppExit = {
  crashed: false,
  detail: "it left no crash report, and its exit code went to whatever started it",
};

const isAppOutput = (line: string): boolean => line.trim() !== "" && !ACCESSIBILITY_NOISE.test(line);

async function tailOf(path: string): Promise<string[]> {
  const file = await open(path);
  try {
    const position = Math.max(0, (await file.stat()).size - KEPT.fileBytes);
    const { buffer, bytesRead } = await file.read(Buffer.alloc(KEPT.fileBytes), { position });
    return buffer.toString("utf8", 0, bytesRead).split("\n").filter(isAppOutput);
  } finally {
    await file.close();
  }
}

/** The process of the app under test: whether it lives, what it printed and how it ended. */
export class AppProcess {
  /** What it has printed, if it is our child. */
  readonly events: TimedEvent[] = [];
  private readonly lastLines: string[] = [];
  private readonly since = Date.now();
  private readonly logFile?: string;
  private exit?: Promise<AppExit>;
  private report?: Promise<AppExit>;
  private gone = false;

  /** `ours`: proofwalk started it, and so may end it. */
  constructor(
    private readonly system: DesktopSystem,
    readonly pid: number,
    readonly ours = false,
  ) {
    this.logFile = system.logFile?.(pid);
  }

  /** Undefined where the program cannot be run. */
  static start(system: DesktopSystem, launch: AppLaunch): AppProcess | undefined {
    if ("pid" in launch) return new AppProcess(system, launch.pid, true);
    // `onLine` is first called after `app` has been assigned.
    const child = start(launch.program, launch.args, {
      env: launch.env,
      timeoutMs: 0,
      onLine: (line) => app.log(line),
    });
    if (child.pid === undefined) return undefined;
    const app: AppProcess = new AppProcess(system, child.pid, true);
    app.exit = child.ended.then(({ code, signal }) => ({
      crashed: signal ? !QUIT_SIGNALS.has(signal) : code !== 0,
      detail: signal ? `it was ended by ${signal}` : `it quit with exit code ${code}`,
    }));
    return app;
  }

  private log(text: string): void {
    if (!isAppOutput(text)) return;
    if (this.lastLines.push(text) > KEPT.lines) this.lastLines.shift();
    const level = /\b(CRITICAL|ERROR|Traceback)\b/.test(text) ? "error" : /\bWARNING\b/i.test(text) ? "warn" : "info";
    if (this.events.length < KEPT.events) this.events.push({ type: "log", level, text, at: Date.now() });
  }

  /** A process that has ended stays ended, even if its pid is reused. */
  async state(): ReturnType<DesktopSystem["processState"]> {
    const state = this.gone ? "gone" : await this.system.processState(this.pid);
    this.gone = state === "gone";
    return state;
  }

  /** Call it only after the app has ended. */
  exitStatus(): Promise<AppExit> {
    this.report ??= this.investigate();
    return this.report;
  }

  private async investigate(): Promise<AppExit> {
    const crash = await this.system.crashReport?.(this.pid, this.since);
    const { crashed, detail } = crash ? { crashed: true, detail: crash } : ((await this.exit) ?? UNKNOWN);
    const lines = this.logFile ? await tailOf(this.logFile).catch(() => []) : this.lastLines;
    const printed = lines.slice(-KEPT.lines).map((line) => quote(line));
    return { crashed, detail: printed.length > 0 ? `${detail}; its last output: ${printed.join(", ")}` : detail };
  }

  /** Ends the app, if it is ours. */
  async stop(): Promise<void> {
    for (const signal of this.ours ? (["SIGTERM", "SIGKILL"] as const) : []) {
      if ((await this.state()) === "gone") return;
      try {
        process.kill(this.pid, signal);
      } catch {
        return;
      }
      await poll(async () => (await this.state()) === "gone", { timeoutMs: QUIT_MS, everyMs: 30 });
    }
  }
}
