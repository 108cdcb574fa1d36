// Whether the app under test is alive and in front, and if not, why.
import { oneLine } from "../../src/core/text.js";
import type { AppStatus } from "../shared/touch/device.js";
import { KEPT_LOG_LINES, type LogLine } from "../shared/touch/log-events.js";
import type { Adb } from "./adb.js";
import { type AndroidCrash, anrReason, crashesOf, logcat } from "./logcat.js";
import type { WindowState } from "./windows.js";

/** These packages show a prompt over an app, which stays in front beneath it. */
const PROMPTING_PACKAGES = /^(android|com\.(google\.)?android\.(permissioncontroller|packageinstaller))$/;

export const isSystemPrompt = ({ front, system }: WindowState, app: string): boolean =>
  system ? system.kind !== "locked" && system.app !== app : PROMPTING_PACKAGES.test(front ?? "");

export class AppMonitor {
  private pid: number | undefined;
  /** The crashes that were logged before this launch. */
  private earlier: AndroidCrash[] = [];
  private exitStatus: AppStatus | undefined;

  constructor(
    private readonly adb: Adb,
    readonly app: string,
  ) {}

  /** Call it just before a launch. */
  async begin(): Promise<void> {
    this.earlier = await this.crashes();
    this.pid = undefined;
    this.exitStatus = undefined;
  }

  terminated(): void {
    this.exitStatus = { presence: "exited", presenceDetail: "It was terminated." };
  }

  /** The log of the app's process or, if it has none, of the one that crashed last. */
  async log(): Promise<LogLine[]> {
    const pid = this.pid ?? (await this.findPid()) ?? this.earlier.at(-1)?.pid;
    const entries = pid ? await logcat(this.adb, `--pid=${pid}`) : [];
    return entries.slice(-KEPT_LOG_LINES).map(({ pid, ...line }) => line);
  }

  async check(windows: WindowState): Promise<AppStatus> {
    const { front, system } = windows;
    if (system?.kind === "frozen" && system.app === this.app) {
      const reason = anrReason(await logcat(this.adb, "-b", "system"), this.app);
      return {
        presence: "frozen",
        presenceDetail: `Android reports that it is not responding (ANR)${reason ? `: ${reason}` : "."}`,
      };
    }
    const pid = await this.findPid();
    const shown = isSystemPrompt(windows, this.app) ? pid !== undefined : front === this.app && !system;
    // Android often starts a crashed app again at once, so a new process id is all that shows of the crash.
    if (!this.exitStatus && (!shown || (this.pid && pid !== this.pid))) this.exitStatus = await this.crash();
    if (this.exitStatus?.presence === "crashed") return this.exitStatus;
    this.pid = pid ?? this.pid;
    if (shown && (pid || !this.exitStatus)) {
      this.exitStatus = undefined;
      return { presence: "running" };
    }
    if (system?.kind === "crashed")
      return { presence: "crashed", presenceDetail: "Android reports that it has stopped." };
    if (!pid)
      return (
        this.exitStatus ?? { presence: "exited", presenceDetail: "Its process is gone, and the log has no crash." }
      );
    const other = system ? "The lock screen or the notification shade" : (front ?? "Nothing");
    return { presence: "background", presenceDetail: `${other} is in front.` };
  }

  private async findPid(): Promise<number | undefined> {
    return Number.parseInt(await this.adb.ask("pidof", this.app), 10) || undefined;
  }

  private async crashes(): Promise<AndroidCrash[]> {
    return crashesOf(await logcat(this.adb, "-b", "crash"), this.app);
  }

  private async crash(): Promise<AppStatus | undefined> {
    const isNew = ({ at, pid }: AndroidCrash) => !this.earlier.some((old) => old.at === at && old.pid === pid);
    const crash = (await this.crashes()).findLast(isNew);
    if (!crash) return undefined;
    this.pid = crash.pid;
    const before = (await this.log()).filter(({ source }) => source !== "AndroidRuntime" && source !== "Process");
    const last = before.slice(-3).map(({ text }) => oneLine(text, 120));
    return {
      presence: "crashed",
      presenceDetail: crash.reason + (last.length > 0 ? `. Last log lines: ${last.join(" | ")}` : ""),
    };
  }
}
