// Why an app on a simulator ended: from the host's `.ips` report and the app's last log lines.
import { readdir, readFile, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { z } from "zod";
import { oneLine } from "../../src/core/text.js";
import { poll } from "../shared/poll.js";
import { toolJson } from "../shared/tool-json.js";
/** The system writes a report some seconds after the crash. */
const REPORT_MS = 10_000;
const FATAL = /Fatal error|Terminating app due to uncaught exception|(Precondition|Assertion) failed/;
const text = z.string().optional().catch(undefined);
const headerSchema = z.object({ bug_type: text, bundleID: text });
const frameSchema = z.object({ symbol: text, sourceFile: text, sourceLine: z.number().optional() });
const bodySchema = z.object({
    procName: text,
    procPath: text,
    pid: z.number().optional(),
    bundleInfo: z.object({ CFBundleIdentifier: text }).optional(),
    exception: z.object({ type: text, signal: text }).optional(),
    termination: z.object({ indicator: text }).optional(),
    asi: z.record(z.string(), z.array(z.string())).optional().catch(undefined),
    faultingThread: z.number().default(0),
    threads: z.array(z.object({ frames: z.array(frameSchema).default([]) })).default([]),
});
/** A report is two JSON documents: one line of header, then the body. */
export function parseCrashReport(ips) {
    const cut = ips.indexOf("\n");
    const header = toolJson(headerSchema, ips.slice(0, cut));
    const body = toolJson(bodySchema, ips.slice(cut + 1));
    if (header?.bug_type !== "309" || !body)
        return undefined;
    const { exception, termination, asi = {}, threads, faultingThread } = body;
    const frames = threads[faultingThread]?.frames ?? [];
    const frame = frames.find((each) => each.sourceLine && each.sourceFile) ?? frames.find((each) => each.symbol);
    const file = frame?.sourceFile && frame.sourceLine ? ` (${basename(frame.sourceFile)}:${frame.sourceLine})` : "";
    const kind = [exception?.type, exception?.signal && `(${exception.signal})`].filter(Boolean).join(" ");
    const parts = [
        kind,
        termination?.indicator,
        Object.values(asi)
            .flat()
            .find((line) => FATAL.test(line)),
        frame?.symbol && `in ${frame.symbol}${file}`,
    ];
    const bundle = header.bundleID ?? body.bundleInfo?.CFBundleIdentifier;
    return {
        bundle,
        process: body.procName,
        path: body.procPath,
        pid: body.pid,
        reason: oneLine(parts.filter(Boolean).join(", "), 350),
    };
}
function isOf({ bundle, process, path = "", pid }, app) {
    const device = /CoreSimulator\/Devices\/([^/]+)\//.exec(path)?.[1];
    if ((device && device !== app.udid) || (pid && app.pid && pid !== app.pid))
        return false;
    return bundle ? bundle === app.bundle : process === app.executable;
}
async function findReport(app) {
    const folder = join(homedir(), "Library", "Logs", "DiagnosticReports");
    for (const name of await readdir(folder).catch(() => [])) {
        const file = join(folder, name);
        const fresh = name.endsWith(".ips") &&
            (await stat(file).then(({ mtimeMs }) => mtimeMs >= app.since, () => false));
        const report = fresh ? parseCrashReport(await readFile(file, "utf8").catch(() => "")) : undefined;
        if (report && isOf(report, app))
            return report;
    }
    return undefined;
}
/** It is a crash only where a report or the log says so. */
export async function causeOfDeath(app, log, waitMs = REPORT_MS) {
    const [report, lines] = await Promise.all([poll(() => findReport(app), { timeoutMs: waitMs }), log]);
    const recent = lines.filter(({ at }) => at >= app.since - 1000).map((line) => line.text);
    // A Swift fatal error's message is in the log alone.
    const fatal = recent.findLast((line) => FATAL.test(line));
    const last = [...new Set([...(fatal ? [fatal] : []), ...recent.slice(-3)])].map((line) => oneLine(line, 160));
    const logged = last.length > 0 ? ` Last log lines: ${last.join(" | ")}` : "";
    if (report)
        return { presence: "crashed", presenceDetail: `${report.reason}.${logged}` };
    return {
        presence: fatal ? "crashed" : "exited",
        presenceDetail: `No crash report appeared in ${waitMs / 1000} s.${logged}`,
    };
}
