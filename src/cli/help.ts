import { type Command, GROUPS } from "../commands/command.js";
import { argumentText, fieldsOf, flagText, usageOf } from "../commands/fields.js";
import { formText } from "../commands/steps/parse.js";
import { verbs } from "../commands/steps/verbs/index.js";
import { commands } from "../commands/table.js";
import { findCommand } from "./parse.js";
import { type HelpRow, topics } from "./topics.js";

/** A longer term does not widen its column, or one flag would push every description to the right. */
const WIDEST_TERM = 30;

function columns(rows: readonly HelpRow[]): string {
  const width = Math.max(0, ...rows.map(([term]) => term.length).filter((length) => length <= WIDEST_TERM));
  return rows.map(([term, meaning]) => `  ${term.padEnd(width)}  ${meaning}`.trimEnd()).join("\n");
}

const paragraphs = (parts: (string | false | undefined)[]): string => parts.filter(Boolean).join("\n\n");

export const grouped = () =>
  Object.entries(GROUPS)
    .map(([group, title]) => ({ title, members: commands.filter((command) => command.group === group) }))
    .filter(({ members }) => members.length > 0);

/** A command's own arguments and flags. */
export function inputRows(command: Command): HelpRow[] {
  return fieldsOf(command)
    .filter((field) => !field.shared)
    .map((field) => {
      const repeats = field.repeats && !field.positional ? " May be repeated." : "";
      const list = field.repeats && field.flag !== field.key ? `, ${flagText(field)}` : "";
      return [field.positional ? argumentText(field) + list : flagText(field), field.description + repeats];
    });
}

export const stepFormsOf = (command: Command): string[] =>
  verbs.find((verb) => verb.name === command.name)?.steps.map(formText) ?? [];

export const sharedFlagsOf = (command: Command) =>
  [
    { kind: "target", title: "Target flags", topic: "targets" },
    { kind: "step", title: "Step flags", topic: "steps" },
  ]
    .map((set) => ({ ...set, flags: fieldsOf(command).filter(({ shared }) => shared === set.kind) }))
    .filter(({ flags }) => flags.length > 0);

function commandHelp(command: Command): string {
  const forms = stepFormsOf(command);
  return paragraphs([
    `Usage: ${usageOf(command)} [flags]${command.aliases ? `\nAlso: ${command.aliases.join(", ")}` : ""}`,
    [command.summary, command.details].filter(Boolean).join("\n"),
    columns([...inputRows(command), ["--json", "Print {exit, text, data}."]]),
    sharedFlagsOf(command)
      .map(
        ({ title, topic, flags }) =>
          `${title} (proofwalk help ${topic}): ${flags.map(({ flag }) => `--${flag}`).join(" ")}`,
      )
      .join("\n"),
    forms.length > 0 && `As a step: ${forms.join("  ")}`,
    `Examples:\n${command.examples.map((example) => `  proofwalk ${example}`).join("\n")}`,
  ]);
}

const listing = (members: readonly Command[]): string => columns(members.map(({ name, summary }) => [name, summary]));

function overview(): string {
  return paragraphs([
    "proofwalk explores a running app and reports what is broken, with proof.",
    'Usage: proofwalk COMMAND [TARGET] [flags]\nExample: proofwalk explore localhost:3000 "check the checkout"',
    ...grouped().map(({ title, members }) => `${title}\n${listing(members)}`),
    `Every command takes --json. More: proofwalk help COMMAND|${topics.map(({ name }) => name).join("|")}`,
  ]);
}

/** The help that a command line asks for, if it asks for any. */
export function helpFor(line: readonly string[]): string | undefined {
  const options = line.slice(0, line.includes("--") ? line.indexOf("--") : undefined);
  const words = options.filter((word) => !word.startsWith("-"));
  const flagged = options.includes("--help") || options.includes("-h");
  if (!flagged && words[0] !== "help" && line.some((word) => word !== "--json")) return undefined;
  const asked = words[0] === "help" ? words.slice(1) : words;
  if (asked.length === 0) return overview();
  const topic = topics.find(({ name }) => name === asked[0]);
  if (topic) {
    return paragraphs(
      topic.sections.map(({ title, text, rows }) => [title, text, columns(rows)].filter(Boolean).join("\n")),
    );
  }
  const family = commands.filter(({ name }) => `${name} `.startsWith(`${asked.join(" ")} `));
  return family.length > 0 ? paragraphs(family.map(commandHelp)) : commandHelp(findCommand(asked).command);
}
