import { z } from "zod";
import { EXIT } from "../../core/errors.js";
import type { LogLevel, TimedEvent } from "../../core/events.js";
import { count, fold, oneLine, printable, quote } from "../../core/text.js";
import { eventText, isTrouble } from "../../snapshot/outcome-text.js";
import { defineCommand } from "../command.js";
import { clip, fitting, limitFlag, limitOf } from "../limit.js";
import { stateArea } from "../steps/verbs/surroundings.js";
import { appFlags, usingApp } from "../target/using.js";
import { requireAnswer } from "./element.js";
import { saveFile } from "./picture.js";

export const source = defineCommand({
  name: "source",
  group: "look",
  summary: "Print the app's own markup or native tree.",
  examples: ["source @shop --out page.html", "source @shop --from 8000"],
  input: z.object({
    ...appFlags,
    out: z.string().min(1).optional().meta({ value: "FILE", description: "Save all of it here, and print none." }),
    from: z.int().min(0).default(0).describe("Start at this character."),
    ...limitFlag,
  }),
  positionals: ["target"],
  run: (input, context) =>
    usingApp(input, context, async (driver) => {
      const whole = await requireAnswer(driver, "source", {}, "Use snapshot --all.");
      const file = input.out && (await saveFile(whole, input.out, context));
      const end = Math.min(whole.length, input.from + limitOf(input) - 150);
      return { length: whole.length, file, end, source: file ? "" : whole.slice(input.from, end) };
    }),
  render({ length, file, end, source }) {
    if (file) return `Saved ${file} (${count(length, "character")})`;
    const cut = `\n… ${count(length - end, "more character")} left out. Go on with --from ${end}, or save it with --out FILE.`;
    return printable(source) + (end < length ? cut : "");
  },
});

const LEVELS = ["debug", "info", "warn", "error"] as const satisfies LogLevel[];

function levelOf(event: TimedEvent): LogLevel {
  if (event.type === "log") return event.level;
  if (isTrouble(event)) return "error";
  return event.type === "held" ? "warn" : event.type === "request" ? "debug" : "info";
}

function logLine(event: TimedEvent): string {
  const text =
    event.type === "log" ? `${event.level} ${quote(event.text, 1000)}` : `${levelOf(event)} ${eventText(event)}`;
  const where = event.type === "log" && event.source && levelOf(event) !== "info" ? ` at ${quote(event.source)}` : "";
  return `${new Date(event.at).toTimeString().slice(0, 8)} ${text}${where}`;
}

/** Where the last `logs` of each open app stopped. */
const readUpTo = new WeakMap<object, number>();

export const logs = defineCommand({
  name: "logs",
  group: "look",
  summary: "Print the app's log lines, errors and requests, newest last.",
  examples: ["logs @shop --level error", "logs @shop --since-last"],
  input: z.object({
    ...appFlags,
    sinceLast: z.boolean().optional().describe("Only what came after the session's last logs."),
    level: z
      .enum(LEVELS)
      .default("info")
      .describe("The lowest level to show (info). Requests that succeeded are debug."),
    filter: z.string().min(1).optional().meta({ value: "TEXT", description: "Only lines that hold this text." }),
    ...limitFlag,
  }),
  positionals: ["target"],
  run: (input, context) =>
    usingApp(
      input,
      context,
      async (driver) => {
        const from = input.sinceLast ? (readUpTo.get(driver) ?? 0) : 0;
        const { events, next } = await requireAnswer(driver, "events", { from }, "Read its log where it writes it.");
        readUpTo.set(driver, next);
        const wanted = events.filter(
          (event) =>
            LEVELS.indexOf(levelOf(event)) >= LEVELS.indexOf(input.level) &&
            (!input.filter || fold(logLine(event)).includes(fold(input.filter))),
        );
        const shown = fitting(wanted.toReversed(), limitOf(input) - 150, logLine).reverse();
        return { events: shown, omitted: wanted.length - shown.length, filtered: events.length - wanted.length };
      },
      { leaveApp: true },
    ),
  render({ events, omitted, filtered }, { sinceLast }) {
    const hidden = filtered > 0 ? ` ${count(filtered, "line")} did not pass --level or --filter.` : "";
    if (events.length + omitted === 0) return `No ${sinceLast ? "new " : ""}log lines.${hidden}`;
    const cut = `… ${count(omitted, "earlier line")} left out. Narrow it with --level or --filter, or raise --max-chars.`;
    return [...(omitted > 0 ? [cut] : []), ...events.map(logLine)].join("\n");
  },
});

export const stateGet = defineCommand({
  name: "state get",
  group: "look",
  summary: "Read cookies, stored values, or the values that a page offers.",
  examples: ["state get @shop local", "state get @shop app cart"],
  input: z.object({
    ...appFlags,
    area: stateArea,
    key: z.string().min(1).optional().describe("One name. By default all."),
    ...limitFlag,
  }),
  positionals: ["target", "area", "key"],
  run: (input, context) =>
    usingApp(input, context, async (driver) => ({
      values: await requireAnswer(driver, "state", { area: input.area, key: input.key }, "Only web pages have one."),
    })),
  render({ values }, input) {
    const lines = Object.entries(values).map(
      ([key, value]) => `${quote(key)} = ${printable(JSON.stringify(value) ?? "undefined")}`,
    );
    const none = input.key
      ? `not_found: ${input.area} state has no ${quote(input.key)}.`
      : `The ${oneLine(input.area)} state is empty.`;
    return clip(lines.join("\n") || none, limitOf(input), "Ask for one key, or raise --max-chars");
  },
  exit: ({ values }, { key }) => (key && Object.keys(values).length === 0 ? EXIT.notFound : EXIT.ok),
});
