// Whether the app under test is alive and in front, and if not, why.
import { oneLine } from "../../src/core/text.js";
import { anrReason, crashesOf, logcat } from "./logcat.js";
/** These put a question over an app, which stays where it is. */
const ASKS = /^(android|com\.(google\.)?android\.(permissioncontroller|packageinstaller))$/;
export const isSystemQuestion = ({ front, system }, app) => system ? system.kind !== "locked" && system.app !== app : ASKS.test(front ?? "");
export class Vitals {
    adb;
    app;
    pid;
    /** The crashes that are not this run of the app's. */
    earlier = [];
    death;
    constructor(adb, app) {
        this.adb = adb;
        this.app = app;
    }
    /** Call it just before a launch. */
    async begin() {
        this.earlier = await this.crashes();
        this.pid = undefined;
        this.death = undefined;
    }
    terminated() {
        this.death = { presence: "exited", presenceDetail: "It was terminated." };
    }
    async log() {
        const entries = this.pid ? await logcat(this.adb, `--pid=${this.pid}`) : [];
        return entries.slice(-2000).map(({ pid, ...line }) => line);
    }
    async check(windows) {
        const { front, system } = windows;
        if (system?.kind === "frozen" && system.app === this.app) {
            const reason = anrReason(await logcat(this.adb, "-b", "system"), this.app);
            return {
                presence: "frozen",
                presenceDetail: `Android reports that it is not responding (ANR)${reason ? `: ${reason}` : "."}`,
            };
        }
        const pid = Number.parseInt(await this.adb.ask("pidof", this.app), 10) || undefined;
        const shown = isSystemQuestion(windows, this.app) ? pid !== undefined : front === this.app && !system;
        // Android often starts a crashed app again at once, so a new process id is all that shows of the crash.
        if (!this.death && (!shown || (this.pid && pid !== this.pid)))
            this.death = await this.crash();
        if (this.death?.presence === "crashed")
            return this.death;
        this.pid = pid ?? this.pid;
        if (shown && (pid || !this.death)) {
            this.death = undefined;
            return { presence: "running" };
        }
        if (system?.kind === "crashed")
            return { presence: "crashed", presenceDetail: "Android reports that it has stopped." };
        if (!pid)
            return this.death ?? { presence: "exited", presenceDetail: "Its process is gone, and the log has no crash." };
        const other = system ? "The lock screen or the notification shade" : (front ?? "Nothing");
        return { presence: "background", presenceDetail: `${other} is in front.` };
    }
    async crashes() {
        return crashesOf(await logcat(this.adb, "-b", "crash"), this.app);
    }
    async crash() {
        const isNew = ({ at, pid }) => !this.earlier.some((old) => old.at === at && old.pid === pid);
        const crash = (await this.crashes()).findLast(isNew);
        if (!crash)
            return undefined;
        this.pid = crash.pid;
        const before = (await this.log()).filter(({ source }) => source !== "AndroidRuntime" && source !== "Process");
        const last = before.slice(-3).map(({ text }) => oneLine(text, 120));
        return {
            presence: "crashed",
            presenceDetail: crash.reason + (last.length > 0 ? `. Last log lines: ${last.join(" | ")}` : ""),
        };
    }
}
