// Writes the command reference and the JSON Schemas from the command table. With --check it only says what is stale.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { z } from "zod";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const { values } = parseArgs({ options: { check: { type: "boolean" }, docs: { type: "string", default: "docs" } } });

const SOURCES = [
  "checks/registry",
  "cli/help",
  "cli/topics",
  "commands/fields",
  "commands/files/config",
  "commands/files/journey",
  "commands/steps/parse",
  "commands/steps/verbs/index",
  "core/action",
  "heuristics/thresholds",
];
const bundle = resolve("dist", `reference-${process.pid}`);
await build({
  stdin: { contents: SOURCES.map((file) => `export * from "./src/${file}.js";`).join("\n"), resolveDir: "." },
  outdir: bundle,
  bundle: true,
  splitting: true,
  packages: "external",
  platform: "node",
  format: "esm",
  logLevel: "warning",
});
const source = await import(pathToFileURL(resolve(bundle, "stdin.js")));
rmSync(bundle, { recursive: true });

const cell = (text) => text.replaceAll("|", "\\|");
const prose = (text) => text.replace(/(`[^`]*`)|[<*]/g, (sign, code) => code ?? `\\${sign}`);
const paragraphs = (parts) => parts.filter(Boolean).join("\n\n");
const anchor = (name) => `[${name}](#${name.toLowerCase().replaceAll(" ", "-")})`;

function table(rows, heading = "Written") {
  if (rows.length === 0) return "";
  const lines = rows.map(([term, meaning]) => `| \`${cell(term)}\` | ${cell(prose(meaning))} |`);
  return [`| ${heading} | Meaning |`, "|---|---|", ...lines].join("\n");
}

function commandSection(command) {
  const forms = source.stepFormsOf(command).map((form) => `\`${form}\``);
  const shared = source.sharedFlagsOf(command).map(({ title }) => anchor(title.toLowerCase()));
  return paragraphs([
    `### ${command.name}`,
    prose([command.summary, command.details].filter(Boolean).join(" ")),
    `\`${source.usageOf(command)}\`${command.aliases ? ` (also ${command.aliases.join(", ")})` : ""}`,
    table(source.inputRows(command)),
    [
      shared.length > 0 && `It takes the ${shared.join(" and the ")}.`,
      forms.length > 0 && `As a step: ${forms.join(", ")}.`,
    ]
      .filter(Boolean)
      .join(" "),
    `\`\`\`sh\n${command.examples.map((example) => `proofwalk ${example}`).join("\n")}\n\`\`\``,
  ]);
}

function reference() {
  const groups = source.grouped();
  const index = groups.map(
    ({ title, members }) => `| ${title} | ${members.map(({ name }) => anchor(name)).join(", ")} |`,
  );
  const sections = source.topics.flatMap((topic) => topic.sections);
  return `${paragraphs([
    "# Commands",
    "<!-- Written by `node scripts/generate-docs.mjs` from the records in src/commands. -->",
    "`proofwalk help COMMAND` prints the same text. With `--json`, every command prints `{exit, text, data}`.",
    [
      "| Group | Commands |",
      "|---|---|",
      ...index,
      `| Shared | ${sections.map(({ title }) => anchor(title)).join(", ")} |`,
    ].join("\n"),
    ...groups.flatMap(({ title, members }) => [`## ${title} commands`, ...members.map(commandSection)]),
    ...sections.flatMap(({ title, text, rows }) => [`## ${title}`, text && prose(text), table(rows)]),
  ])}\n`;
}

function kinds() {
  const section = ({ kind, sort, severity, means, exemptions = [] }) =>
    paragraphs([
      `## ${kind}`,
      `${prose(means)} ${sort === "stated" ? "Nothing measures it." : `It is a ${sort} check, by default of ${severity} severity.`}`,
      table(
        exemptions.map((exemption) => [exemption.name, exemption.means]),
        "Exemption",
      ),
    ]);
  const limits = Object.entries(source.ADJUSTABLE).map(([name, { value, min, max, means }]) => [
    name,
    `${means} By default ${value}; from ${min} to ${max}.`,
  ]);
  return `${paragraphs([
    "# Kinds of finding",
    "<!-- Written by `node scripts/generate-docs.mjs` from the records in src/checks. -->",
    "An exemption is a case that looks like a defect and is not one. The report's coverage counts each by its name.",
    table(limits, "Threshold in the config"),
    ...source.CHECKS.toSorted((a, b) => a.kind.localeCompare(b.kind)).map(section),
  ])}\n`;
}

function jsonSchema(schema, title) {
  const { $schema, ...rest } = z.toJSONSchema(schema, { io: "input", target: "draft-7" });
  return `${JSON.stringify({ $schema, title, ...rest }, null, 2)}\n`;
}

z.globalRegistry.add(source.locatorSchema, { id: "element" });
const words = source.stepForms.flatMap((form) => form.words);
const step = z.union([
  z
    .string()
    .regex(new RegExp(`^\\??(\\d+\\*)?(${words.join("|")}|form)(:|$)`))
    .describe("verb:argument, as `proofwalk help steps` lists them."),
  source.actionSchema,
  z.strictObject({ form: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])) }),
  z
    .partialRecord(z.enum(words), z.string())
    .meta({ minProperties: 1, maxProperties: 1, description: '{"verb": "argument"}.' }),
]);

const files = {
  "commands.md": reference(),
  "kinds.md": kinds(),
  "schemas/journey.schema.json": jsonSchema(
    source.journeySchema.extend({ steps: z.array(step).max(source.MAX_STEPS) }),
    "proofwalk journey",
  ),
  "schemas/config.schema.json": jsonSchema(source.configSchema, "proofwalk.config.json"),
};

for (const [name, content] of Object.entries(files)) {
  const file = join(values.docs, name);
  if (existsSync(file) && readFileSync(file, "utf8").replaceAll("\r\n", "\n") === content) continue;
  if (values.check) {
    console.error(`${file} is stale. Run: node scripts/generate-docs.mjs`);
    process.exitCode = 1;
  } else {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
    console.log(`Wrote ${file}`);
  }
}
