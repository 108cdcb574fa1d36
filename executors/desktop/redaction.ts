// What the recording of the desktop's live test may hold: the calculator, and only the places of other windows.
import type { RecordedCall, Redaction } from "../shared/live/recording.js";
import { asIs, scramble } from "../shared/live/redact.js";

type RecordedEntry = Record<string, unknown>;

/** The texts of a snapshot, which on macOS include the menu bar's recent files. */
const LEFT_OUT = /^(elements|tree_markdown|window_title)$/;

export const desktopRedaction = (app: string): Redaction => ({
  output: [[/^ps -o stat=|^osascript /, asIs]],

  reply({ request, reply }: RecordedCall, all: readonly RecordedCall[]) {
    const pid = Number(all.flatMap((call) => /^tops \{"pid":(\d+)/.exec(call.request)?.[1] ?? [])[0]);
    const isOwn = (entry: RecordedEntry) =>
      entry.pid === pid ||
      [entry.name, entry.bundle_id].some((name) => String(name).toLowerCase() === app.toLowerCase());
    if (request.startsWith("apps ")) return (reply as RecordedEntry[]).filter(isOwn);
    const replacer = function (this: RecordedEntry, key: string, value: unknown) {
      if (key === "apps" && Array.isArray(value)) return value.filter(isOwn);
      if (LEFT_OUT.test(key)) return undefined;
      if (typeof value !== "string") return value;
      // The calculator's display may show the user's last sum.
      const isText = /^(name|value|description)$/.test(key) && "role" in this && this.role !== "button";
      return isText || key === "title" || (key === "app_name" && !isOwn(this)) ? scramble(value) : value;
    };
    return JSON.parse(JSON.stringify(reply, replacer));
  },
});
