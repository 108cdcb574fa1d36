import { z } from "zod";
import { modelFlags } from "../model-flags.js";
import { openFlags, targetFlags } from "../target/flags.js";
import { outFlag, resultFlags } from "./result.js";

const text = (value: string, description: string) => z.string().min(1).optional().meta({ value, description });
const list = (value: string, description: string) => z.array(z.string().min(1)).optional().meta({ value, description });
const flag = (description: string) => z.boolean().optional().describe(description);

const UNITS = { s: 1, m: 60, h: 3600 };
const DURATION = /^(\d+(?:\.\d+)?) ?([smh])?$/;
export const LONGEST_SECONDS = 7 * 24 * UNITS.h;

export function secondsIn(duration: string | number): number {
  const [, amount, unit = "s"] = DURATION.exec(String(duration)) ?? [];
  return Number(amount) * UNITS[unit as keyof typeof UNITS];
}

export const exploreInput = z.strictObject({
  ...targetFlags,
  mission: z.string().max(10_000).optional().describe("What to look into, in any language."),
  ...modelFlags,
  maxSteps: z
    .int()
    .min(0)
    .optional()
    .describe(
      "Steps for each walk: 150 for the scout, 25 for a model, and both in a wide mission. 0 inspects the first screen only.",
    ),
  maxTime: z
    .union([z.number(), z.string()])
    .refine((time) => secondsIn(time) > 0 && secondsIn(time) <= LONGEST_SECONDS, "must be a time such as 90, 90s or 5m")
    .optional()
    .meta({
      value: "TIME",
      description: "Bounds the whole run: seconds, or such as 5m. The scout gets 5m for each walk.",
    }),
  maxTokens: z.int().min(1).optional().describe("Bounds the tokens of the planner and the critic together."),
  dryRun: flag("Print the first planned action and its handle, and perform nothing."),
  out: outFlag,
  setup: text("JOURNEY", "Steps to make after every fresh start, such as signing in."),
  serve: text("CMD", "A shell command that starts the app, unless it is up. It is stopped when the run ends."),
  changed: z
    .union([z.boolean(), z.string().min(1)])
    .optional()
    .meta({
      value: "REF",
      optionalValue: true,
      description: "Explore first the screens whose source differs from this git ref (the default branch).",
    }),
  spec: text("FILE", "The specification, as Markdown or text. The report lists its requirements."),
  sweep: flag("Try widths from 320 to 1400 on each distinct screen."),
  a11y: flag("Add axe-core's full audit."),
  confirm: z.boolean().default(true).describe("Report findings without replaying them."),
  ...resultFlags,
  allowOrigin: list("ORIGIN", "Another origin that may be visited."),
  allowWrites: flag("Treat hosts outside loopback as loopback: send forms and other writes to them."),
  reset: text(
    "CMD",
    "A shell command that restores the app's data before each fresh start. Lets a run change and delete.",
  ),
  allowDestructive: flag("Let a run change and delete existing data, change credentials, pay, send and sign out."),
  allowCursor: flag("Let a model move the real pointer on a desktop."),
  exclude: list("PATH|ELEMENT", "A path, with all that lies under it, or an element to keep off."),
  minCoverage: z
    .union([
      z.number().min(0).max(100),
      z.string().regex(/^(\d{1,2}|100|baseline)$/, "must be a percentage, or baseline"),
    ])
    .optional()
    .meta({
      value: "PERCENT",
      description:
        "Exit 2 if a smaller share of the known routes was visited. `baseline` asks for its number of routes.",
    }),
  start: list("PATH", "A page to begin a walk on."),
  sitemap: text("FILE|URL", "Pages to begin walks on: an XML sitemap, one address a line, or a CSV file."),
  workers: z.int().min(1).max(32).default(1).describe("Browser contexts that share the scout's frontier."),
  shard: z
    .string()
    .refine((shard) => shardOf(shard), "must be i/n with i from 1 to n, such as 2/4")
    .optional()
    .meta({ value: "I/N", description: "Make only this share of the walks. `merge` joins the shares." }),
  ...openFlags,
  viewport: list("WxH", "The size of the viewport (1280x800). Each one gets its own walk."),
  device: list("NAME", "A preset with size, scale and touch, such as iphone or pixel. Each one gets its own walk."),
});

export type ExploreInput = z.output<typeof exploreInput>;

export function shardOf(text: string): { index: number; of: number } | undefined {
  const [index = 0, of = 0] = (/^(\d+)\/(\d+)$/.exec(text) ?? []).slice(1).map(Number);
  return index >= 1 && index <= of ? { index, of } : undefined;
}
