import { open } from "node:fs/promises";
import { execa } from "execa";
import { quote } from "../../src/core/text.js";
import { poll } from "../shared/poll.js";
const KEPT = { events: 5000, lines: 5, fileBytes: 16_000 };
const QUIT_MS = 3000;
/** What being read through accessibility makes a toolkit print. It is not the app's doing. */
const OUR_NOISE = /impl_get_\w+: assertion|no trigger event for menu popup|GtkToplevelAccessible|^qt\.accessibility/;
const QUIT_SIGNALS = new Set(["SIGTERM", "SIGINT", "SIGHUP"]);
const UNKNOWN = {
    crashed: false,
    detail: "it left no crash report, and its exit code went to whatever started it",
};
const isSaid = (line) => line.trim() !== "" && !OUR_NOISE.test(line);
async function tailOf(path) {
    const file = await open(path);
    try {
        const position = Math.max(0, (await file.stat()).size - KEPT.fileBytes);
        const { buffer, bytesRead } = await file.read(Buffer.alloc(KEPT.fileBytes), { position });
        return buffer.toString("utf8", 0, bytesRead).split("\n").filter(isSaid);
    }
    finally {
        await file.close();
    }
}
/** The process of the app under test: whether it lives, what it printed and how it ended. */
export class AppProcess {
    system;
    pid;
    ours;
    /** What it has printed, if it is our child. */
    events = [];
    lastLines = [];
    since = Date.now();
    logFile;
    exit;
    report;
    gone = false;
    /** `ours`: proofwalk started it, and so may end it. */
    constructor(system, pid, ours = false) {
        this.system = system;
        this.pid = pid;
        this.ours = ours;
        this.logFile = system.logFile?.(pid);
    }
    /** Undefined where the program cannot be run. */
    static start(system, launch) {
        if ("pid" in launch)
            return new AppProcess(system, launch.pid, true);
        const child = execa(launch.program, launch.args, {
            env: launch.env,
            stdin: "ignore",
            buffer: false,
            reject: false,
        });
        if (child.pid === undefined)
            return undefined;
        const app = new AppProcess(system, child.pid, true);
        for (const stream of [child.stdout, child.stderr]) {
            let partial = "";
            stream.setEncoding("utf8").on("data", (chunk) => {
                const lines = (partial + chunk).split("\n");
                partial = (lines.pop() ?? "").slice(-KEPT.fileBytes);
                for (const line of lines.filter(isSaid))
                    app.heard(line);
            });
        }
        app.exit = new Promise((resolve) => {
            child.once("exit", (code, signal) => {
                const crashed = signal ? !QUIT_SIGNALS.has(signal) : code !== 0;
                // Its last words may come just after it has gone, and a process that it left may keep the pipes open.
                setTimeout(() => {
                    for (const stream of [child.stdout, child.stderr])
                        stream.destroy();
                    resolve({ crashed, detail: signal ? `it was ended by ${signal}` : `it quit with exit code ${code}` });
                }, 100);
            });
        });
        return app;
    }
    heard(text) {
        if (this.lastLines.push(text) > KEPT.lines)
            this.lastLines.shift();
        const level = /\b(CRITICAL|ERROR|Traceback)\b/.test(text) ? "error" : /\bWARNING\b/i.test(text) ? "warn" : "info";
        if (this.events.length < KEPT.events)
            this.events.push({ type: "log", level, text, at: Date.now() });
    }
    /** Once gone it stays gone, whatever takes its pid. */
    async state() {
        const state = this.gone ? "gone" : await this.system.processState(this.pid);
        this.gone = state === "gone";
        return state;
    }
    /** For an app that has gone. */
    howItEnded() {
        this.report ??= this.investigate();
        return this.report;
    }
    async investigate() {
        const crash = await this.system.crashReport?.(this.pid, this.since);
        const { crashed, detail } = crash ? { crashed: true, detail: crash } : ((await this.exit) ?? UNKNOWN);
        const lines = this.logFile ? await tailOf(this.logFile).catch(() => []) : this.lastLines;
        const said = lines.slice(-KEPT.lines).map((line) => quote(line));
        return { crashed, detail: said.length > 0 ? `${detail}; its last output: ${said.join(", ")}` : detail };
    }
    /** Ends the app, if it is ours. */
    async stop() {
        for (const signal of this.ours ? ["SIGTERM", "SIGKILL"] : []) {
            if ((await this.state()) === "gone")
                return;
            try {
                process.kill(this.pid, signal);
            }
            catch {
                return;
            }
            await poll(async () => (await this.state()) === "gone", { timeoutMs: QUIT_MS, everyMs: 30 });
        }
    }
}
