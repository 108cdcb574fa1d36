import { OVERLAY_MARK, overlayError } from "../../../src/core/dev-server.js";
import type { LogLevel } from "../../../src/core/events.js";
import type { CdpSession } from "./cdp.js";
import type { EventLog } from "./event-log.js";

interface RemoteValue {
  type: string;
  subtype?: string;
  value?: unknown;
  description?: string;
  preview?: { properties: { name: string; value?: string }[] };
}

const LEVELS: Record<string, LogLevel> = { error: "error", assert: "error", warning: "warn", debug: "debug" };

function textOf({ type, subtype, value, description, preview }: RemoteValue): string {
  if (type === "object" && preview && (!subtype || subtype === "array")) {
    const parts = preview.properties.map((each) => (subtype ? each.value : `${each.name}: ${each.value}`));
    return subtype ? `[${parts.join(", ")}]` : `{${parts.join(", ")}}`;
  }
  return description ?? String(value);
}

/** Fills `%s` and the like as a console does. */
function format([first, ...rest]: RemoteValue[]): string {
  if (!first) return "";
  const filled = textOf(first).replace(/%[sdifoOc]/g, (mark) => {
    const next = first.type === "string" ? rest.shift() : undefined;
    return next ? (mark === "%c" ? "" : textOf(next)) : mark;
  });
  return [filled, ...rest.map(textOf)].join(" ");
}

const placeOf = (at?: { url?: string; lineNumber: number }): string | undefined =>
  at?.url ? `${at.url}:${at.lineNumber + 1}` : undefined;

/** Records console lines and uncaught errors. */
export function recordConsole(session: CdpSession, log: EventLog): void {
  session.on("Runtime.consoleAPICalled", ({ type, args, stackTrace }) => {
    if (type === "endGroup" || type === "clear") return;
    if (args[0]?.value === OVERLAY_MARK) return log.add(overlayError(args.map(textOf)));
    log.add({
      type: "log",
      level: LEVELS[type] ?? "info",
      text: format(args),
      source: placeOf(stackTrace?.callFrames.find(({ url }) => url)),
    });
  });
  session.on("Runtime.exceptionThrown", ({ exceptionDetails: details }) => {
    const text = details.exception ? textOf(details.exception) : details.text;
    const [message = text] = text.split(/\n\s+at /);
    const source = placeOf(details.stackTrace?.callFrames.find(({ url }) => url) ?? details);
    log.add({ type: "page-error", message, source, stack: message === text ? undefined : text });
  });
}
