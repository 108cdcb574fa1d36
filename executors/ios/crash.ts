// Why an app on a simulator ended: from the host's `.ips` report and the app's last log lines.
import { oneLine } from "../../src/core/text.js";
import { awaitCrashReport, type CrashReport, FATAL, REPORT_MS } from "../shared/apple-crash.js";
import type { AppStatus } from "../shared/touch/device.js";
import type { LogLine } from "../shared/touch/log-events.js";

interface EndedApp {
  udid: string;
  bundle: string;
  executable?: string;
  pid?: number;
  /** When it was last launched or found running. */
  since: number;
}

function isOf({ bundle, process, path = "", pid }: CrashReport, app: EndedApp): boolean {
  const device = /CoreSimulator\/Devices\/([^/]+)\//.exec(path)?.[1];
  if ((device && device !== app.udid) || (pid && app.pid && pid !== app.pid)) return false;
  return bundle ? bundle === app.bundle : process === app.executable;
}

/** It is a crash only where a report or the log says so. */
export async function exitStatus(app: EndedApp, log: Promise<LogLine[]>): Promise<AppStatus> {
  const [report, lines] = await Promise.all([awaitCrashReport(app.since, (each) => isOf(each, app)), log]);
  const recent = lines.filter(({ at }) => at >= app.since - 1000).map((line) => line.text);
  // A Swift fatal error's message is in the log alone.
  const fatal = recent.findLast((line) => FATAL.test(line));
  const tail = recent.slice(-3);
  const last = (fatal && !tail.includes(fatal) ? [fatal, ...tail] : tail).map((line) => oneLine(line, 160));
  const logged = last.length > 0 ? ` Last log lines: ${last.join(" | ")}` : "";
  if (report) return { presence: "crashed", presenceDetail: `${report.reason}.${logged}` };
  return {
    presence: fatal ? "crashed" : "exited",
    presenceDetail: `No crash report appeared in ${REPORT_MS / 1000} s.${logged}`,
  };
}
