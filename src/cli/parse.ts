import { CommanderError, Option, Command as Parser } from "commander";
import type { Command } from "../commands/command.js";
import { argumentText, fieldsOf, flagText, type InputField, usageOf } from "../commands/fields.js";
import { commands } from "../commands/table.js";
import { looksLikeTarget } from "../commands/target/parse.js";
import { rememberedTarget } from "../commands/target/remembered.js";
import { didYouMean, validate } from "../commands/validate.js";
import { usageError } from "../core/errors.js";
import { oneLine, quote } from "../core/text.js";

export interface Invocation {
  command: Command;
  /** Checked, but as it was given: no default is filled in. */
  input: Record<string, unknown>;
}

const namesOf = (command: Command): string[] => [command.name, ...(command.aliases ?? [])];

/** The command that the first one or two words name, and the words after it. */
export function findCommand(words: readonly string[]): { command: Command; rest: string[] } {
  for (const length of [2, 1]) {
    const name = words.slice(0, length).join(" ");
    const command = commands.find((each) => namesOf(each).includes(name));
    if (command) return { command, rest: words.slice(length) };
  }
  const [first = ""] = words;
  const family = commands.filter(({ name }) => name.startsWith(`${first} `)).map(({ name }) => name);
  if (family.length > 0) throw usageError(`${first} needs a second word: ${family.join(", ")}.`);
  const known = commands.flatMap(namesOf).map((name) => name.split(" ")[0] ?? name);
  const advice = /[:/]/.test(first) ? " To explore it, put explore before it." : " See `proofwalk help`.";
  throw usageError(`Unknown command ${quote(first, 60)}.${didYouMean(first, known) || advice}`);
}

/** Put before `-200,0` and its like, so that it is not taken for a flag. No real argument can hold it. */
const NOT_A_FLAG = "\0";
const unmarked = (word: string): string => (word.startsWith(NOT_A_FLAG) ? word.slice(1) : word);

function typed(field: InputField, word: string): string | number {
  const text = unmarked(word);
  return field.type === "number" && text.trim() && Number.isFinite(Number(text)) ? Number(text) : text;
}

/** Positionals have a flag too, which tells them apart where their order alone would not. */
function readFlags(command: Command, words: string[]): { input: Record<string, unknown>; operands: string[] } {
  const input: Record<string, unknown> = {};
  const parser = new Parser(command.name).helpOption(false).exitOverride().allowExcessArguments();
  parser.configureOutput({ outputError: () => {} }).option("--json");
  for (const field of fieldsOf(command)) {
    const { key, flag, type, repeats } = field;
    const option = new Option(
      type === "boolean" || field.optionalValue ? flagText(field) : `--${flag} <${field.value}>`,
    );
    parser.addOption(option).on(`option:${option.name()}`, (word?: string | null) => {
      if (word === "--json") throw usageError(`${command.name}: --${flag} needs a value.`);
      const value = word === undefined || word === null ? !option.negate : typed(field, word);
      input[key] = repeats ? [...((input[key] as unknown[] | undefined) ?? []), value] : value;
    });
  }
  try {
    parser.parse(
      words.map((word) => (/^-(?:[\d.]|[^=]*\s)/.test(word) ? NOT_A_FLAG + word : word)),
      { from: "user" },
    );
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    const reason = oneLine(error.message.replace(/^error: /, "").replace(/\((Did you mean .*)\)/, ". $1")).replace(
      " .",
      ".",
    );
    throw usageError(
      `${command.name}: ${reason}${reason.endsWith("?") ? "" : `. See \`proofwalk help ${command.name}\`.`}`,
    );
  }
  return { input, operands: parser.args };
}

/** A leading target may be left out. The number of arguments tells whether it was, or else their form. */
function startsWithTarget(
  operands: string[],
  others: InputField[],
  input: Record<string, unknown>,
  cwd: string,
): boolean {
  const [first] = operands;
  if (first === undefined) return false;
  const repeats = others.some((field) => field.repeats);
  if (!repeats && operands.length > others.length) return true;
  if (input.udid ?? input.bundle) return false;
  const otherwise = input.session ?? rememberedTarget(cwd);
  if (operands.length <= others.filter((field) => field.required).length) {
    return !otherwise && looksLikeTarget(first, cwd);
  }
  // A mistyped target must be reported as such, and not be taken for a mission.
  if (!repeats && (!(otherwise ?? input.setup) || /^\S+(\.html?|\/)$/.test(first))) return true;
  // A step or a file may look like a host with a port, or like a page.
  if (repeats && otherwise) return /^(@|\w+:\/\/|localhost\b)/.test(first) || looksLikePage(first, cwd);
  return looksLikeTarget(first, cwd);
}

function looksLikePage(text: string, cwd: string): boolean {
  return /^(app|mac|sim|android|webdriver):|^[\d.]+:\d|\.html?$|\/$/.test(text) && looksLikeTarget(text, cwd);
}

export function parseCommandLine(words: readonly string[], cwd: string): Invocation {
  const { command, rest } = findCommand(words[0] === "--json" ? words.slice(1) : words);
  const { input, operands } = readFlags(command, rest);
  const fields = fieldsOf(command);
  let open = fields.filter((field) => field.positional && input[field.key] === undefined);
  const [first, ...others] = open;
  if (first?.key === "target" && !first.required && !startsWithTarget(operands, others, input, cwd)) open = others;
  // An optional argument before a required one is given only when there are enough for both.
  const spare = operands.length - open.filter((field) => field.required).length;
  const lastRequired = open.findLastIndex((field) => field.required);
  const optional = open.filter((field, index) => !field.required && index < lastRequired);
  open = open.filter(
    (field) => optional.indexOf(field) < Math.max(spare, open[0] === first && first?.key === "target" ? 1 : 0),
  );
  for (const field of open) {
    const taken = operands.splice(0, field.repeats ? operands.length : 1).map((word) => typed(field, word));
    if (taken.length > 0) input[field.key] = field.repeats ? taken : taken[0];
  }
  const usage = `Usage: ${usageOf(command)}`;
  if (operands.length > 0) throw usageError(`${command.name}: too many arguments; quote any with spaces. ${usage}`);
  const missing = open.find((field) => field.required && input[field.key] === undefined);
  if (missing) throw usageError(`${command.name}: ${argumentText(missing)} is missing. ${usage}`);
  const name = ([key]: readonly PropertyKey[]): string => {
    const field = fields.find((each) => each.key === key);
    return !field ? "the input" : field.positional ? `the ${field.flag}` : `--${field.flag}`;
  };
  validate(command.input, input, { label: command.name, name });
  return { command, input };
}
