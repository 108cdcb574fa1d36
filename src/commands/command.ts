import type { z } from "zod";
import type { Context } from "./context.js";

export const GROUPS = {
  explore: "Explore and report",
  look: "Look",
  act: "Act",
  wait: "Wait",
  device: "Devices and windows",
  session: "Sessions",
  proof: "Prove a fix",
  setup: "Set up",
} as const;

/**
 * One command. Its flags, help, MCP input, library method and reference page all derive from this record.
 *
 * Each key of `input` is a flag (`maxSteps` is `--max-steps`): a boolean is a switch (`--no-…` if it defaults to
 * true), and an array is a flag that repeats. `.describe()` is its help, and `.meta({ value: "DIR" })` names its value.
 * `.meta({ flag: "step" })` gives the flag another name than the key.
 */
export interface Command<Name extends string = string, Input extends z.ZodObject = z.ZodObject, Data = unknown> {
  /** One word, or two for a family such as `session open`. */
  name: Name;
  aliases?: readonly string[];
  group: keyof typeof GROUPS;
  summary: string;
  details?: string;
  /** Command lines, without the leading `proofwalk`. */
  examples: readonly string[];
  input: Input;
  /** The keys of `input` that are given by position. A leading `target` may be left out. */
  positionals?: readonly string[];
  /** Set where it only makes sense in the caller's own process, so that MCP and the relay refuse it. */
  local?: boolean;
  /** It starts from a freshly opened target even over MCP, which keeps targets open. So does all of `explore`'s group. */
  fresh?: boolean;
  /** The target, for a command that keeps it elsewhere than in `targetFlags`. A session's commands run in its helper. */
  targetOf?(input: z.output<Input>, context: Context): Promise<string | undefined>;
  /** Returns plain JSON. Every record is loaded at start-up, so heavy modules are imported in here. */
  run(input: z.output<Input>, context: Context): Promise<Data>;
  render(data: Data, input: z.output<Input>): string;
  /** 0 unless told. */
  exit?(data: Data, input: z.output<Input>): number;
}

/** What every command comes to, and what `--json` prints. */
export interface Reply<Data = unknown> {
  exit: number;
  text: string;
  data: Data;
}

export function defineCommand<const Name extends string, Input extends z.ZodObject, Data>(
  command: Command<Name, Input, Data>,
): Command<Name, Input, Data> {
  return command;
}
