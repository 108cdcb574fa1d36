import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { ProofwalkError, usageError } from "../../core/errors.js";
import { oneLine } from "../../core/text.js";
import { defineCommand } from "../command.js";
import { limitFlag } from "../limit.js";
import { withoutPassword } from "../target/credentials.js";
import { nameSchema, openFlags, openFlagsIn, requireTarget, targetFlags } from "../target/flags.js";
import { portableTarget } from "../target/parse.js";
import { rememberTarget } from "../target/remember.js";
import { rememberedTarget } from "../target/remembered.js";
import { confirm, frontier } from "./driving.js";
import { newRunFolder } from "./pool.js";
import { requireSession, type SessionRecord } from "./records.js";

const DEFAULT_NAME = "default";
const FIRST_SCREEN_CHARS = 7900;
const { target, udid, bundle } = targetFlags;
const handleOf = ({ name, target }: SessionRecord): string =>
  nameSchema.safeParse(name).success ? `@${name}` : withoutPassword(target);

const sessionOpen = defineCommand({
  name: "session open",
  group: "session",
  summary: "Keep a target open between commands as @NAME, and print its first screen.",
  details:
    "Its steps are journalled for `report @NAME`. After 15 idle minutes it ends; the next command opens it again.",
  examples: ["session open localhost:3000 --as shop", "session open localhost:3000 --as admin --profile admin"],
  input: z.object({
    target,
    udid,
    bundle,
    as: z
      .preprocess((name) => (typeof name === "string" ? name.replace(/^@/, "") : name), nameSchema)
      .default(DEFAULT_NAME)
      .meta({ value: "NAME", description: `Its name (${DEFAULT_NAME}).` }),
    mission: z.string().optional().meta({ value: "TEXT", description: "What it is for, for its report." }),
    out: z.string().min(1).optional().meta({ value: "DIR", description: "Its run folder (under PROOFWALK_HOME)." }),
    checks: z.boolean().default(true).describe("Check a screen only on check, note and report."),
    ...openFlags,
    ...limitFlag,
  }),
  positionals: ["target"],
  async run(input, context) {
    const { as: name, mission, out } = input;
    const written = requireTarget(input, context);
    if (written.startsWith("@")) throw usageError("session open needs the app itself as its target, not a session.");
    const wanted = { target: portableTarget(written, context.cwd), flags: openFlagsIn(input) };
    const { sessions } = context;
    const maxChars = input.maxChars ?? FIRST_SCREEN_CHARS;
    const earlier = sessions.find(name);
    if (earlier && !isDeepStrictEqual(wanted, { target: earlier.target, flags: earlier.flags })) {
      const how = `Close it with \`proofwalk session close ${name}\`, or choose another name with --as.`;
      throw new ProofwalkError(
        `@${name} is already open on ${oneLine(withoutPassword(earlier.target))} with its own flags. ${how}`,
      );
    }
    const found = earlier && (await sessions.look(name, maxChars));
    if (earlier && found?.exit === 0)
      return {
        name,
        target: withoutPassword(earlier.target),
        folder: earlier.folder,
        already: true,
        screen: found.text,
      };
    if (earlier) await sessions.end(name);
    const folder = out ? resolve(context.cwd, out) : newRunFolder(name);
    if (existsSync(join(folder, "journal.jsonl"))) {
      throw new ProofwalkError(`${folder} already holds a run, which is never overwritten. Choose another with --out.`);
    }
    const checks = input.checks ? "each" : "asked";
    const record: SessionRecord = { schema_version: 1, name, ...wanted, cwd: context.cwd, folder, mission, checks };
    return {
      name,
      target: withoutPassword(wanted.target),
      folder,
      already: false,
      screen: (await sessions.start(record, maxChars)).text,
    };
  },
  render: ({ name, already, screen }) => `@${name} ${already ? "was open already" : "is open"}.\n${screen}`,
});

const sessionList = defineCommand({
  name: "session list",
  group: "session",
  summary: "List the open sessions.",
  examples: ["session list"],
  input: z.object({}),
  async run(_, context) {
    const sessions = (await context.sessions.all()).map(({ record, pid }) => {
      const { name, target, folder } = record;
      return { name, handle: handleOf(record), target: withoutPassword(target), folder, pid };
    });
    return { sessions };
  },
  render: ({ sessions }) =>
    sessions
      .map(
        ({ handle, target, pid }) =>
          `${oneLine(handle)}  ${oneLine(target)}  ${pid ? `running, pid ${pid}` : "ended; opens again when used"}`,
      )
      .join("\n") || "No session is open. Open one with `proofwalk session open TARGET --as NAME`.",
});

const sessionClose = defineCommand({
  name: "session close",
  group: "session",
  summary: "Close a session. Its journal stays, for `report @NAME`.",
  examples: ["session close shop", "session close --all"],
  input: z.object({
    name: z.string().min(1).optional().describe("Its name. It may be left out when only one is open."),
    all: z.boolean().optional().describe("Close every session."),
  }),
  positionals: ["name"],
  async run({ name, all }, context) {
    const names = name ? [name.replace(/^@/, "")] : (await context.sessions.all()).map(({ record }) => record.name);
    if (names.length > 1 && !all) throw usageError(`Say which to close (${oneLine(names.join(", "))}), or give --all.`);
    const records = await Promise.all(names.map((each) => context.sessions.end(each)));
    return {
      closed: records.map((record) => ({ name: record.name, handle: handleOf(record), folder: record.folder })),
    };
  },
  render: ({ closed }) =>
    closed
      .map(({ handle }) => `Closed ${oneLine(handle)}. For its report: proofwalk report ${oneLine(handle)}`)
      .join("\n") || "No session is open.",
});

const use = defineCommand({
  name: "use",
  group: "session",
  summary: "Remember a target for this folder, so that commands can leave it out.",
  examples: ["use @shop", "use sim:booted/com.example.App", "use --clear"],
  local: true,
  input: z.object({ target, clear: z.boolean().optional().describe("Forget it.") }),
  positionals: ["target"],
  async run(input, { cwd }) {
    if (input.clear && input.target) throw usageError("Give either a target or --clear, not both.");
    if (input.clear) rememberTarget(rememberedTarget(cwd)?.folder ?? cwd, undefined);
    if (input.target?.startsWith("@") && !process.env.PROOFWALK_HOST) requireSession(input.target.slice(1));
    if (input.target) rememberTarget(cwd, portableTarget(input.target, cwd));
    const { target = null, folder = cwd } = rememberedTarget(cwd) ?? {};
    return { target: target && withoutPassword(target), folder };
  },
  render({ target, folder }) {
    if (!target) return "No target is remembered for this folder.";
    const afresh = /^(https?|file):/.test(target)
      ? "\nEach command opens the page afresh. To keep its state, use a session."
      : "";
    return `Commands in ${oneLine(folder, 300)} go to ${oneLine(target, 300)}.${afresh}`;
  },
});

export const sessionCommands = [sessionOpen, sessionList, sessionClose, frontier, confirm, use] as const;
