import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { helpFor } from "../../src/cli/help.js";
import { parseCommandLine } from "../../src/cli/parse.js";
import { parseSteps } from "../../src/commands/steps/parse.js";
import { commands } from "../../src/commands/table.js";
import { rememberTarget } from "../../src/commands/target/remember.js";
import { proofwalk } from "../support/cli.js";
import { scratch } from "../support/scratch.js";

/** The words that a shell would make of a line, up to a comment, a pipe or a redirection. */
function wordsOf(line: string): string[] {
  const words = line.match(/(?:'[^']*'|"[^"]*"|\S)+/g) ?? [];
  const end = words.findIndex((word) => /^([#<>|]|&&)/.test(word));
  return words.slice(0, end < 0 ? undefined : end).map((word) => word.replace(/^(['"])(.*)\1$/, "$2"));
}

const plain = scratch();
const remembering = scratch();
rememberTarget(remembering, "@shop");

it.each([
  ["press localhost:3000 Save --double", { target: "localhost:3000", element: "Save", double: true }],
  ["scroll @a -200,0", { target: "@a", amount: "-200,0" }],
  ["set @a Amount -5", { target: "@a", element: "Amount", value: "-5" }],
  ["set @a Name ''", { target: "@a", element: "Name", value: "" }],
  ["type @a -- --json", { target: "@a", text: "--json" }],
  ["note @a 'It is slow'", { target: "@a", summary: "It is slow" }],
  ["note @a e4 'It is slow'", { target: "@a", element: "e4", summary: "It is slow" }],
  ["act @a --step back --step press:B", { target: "@a", steps: ["back", "press:B"] }],
  ["explore nofile", { target: "nofile" }],
  ["explore --udid U --bundle B example.com", { udid: "U", bundle: "B", mission: "example.com" }],
])("reads %s", (line, input) => expect(parseCommandLine(wordsOf(line), plain).input).toEqual(input));

it.each([
  ["press example.com", { element: "example.com" }],
  ["press localhost:3000 Save", { target: "localhost:3000", element: "Save" }],
  ["act pause:2 back", { steps: ["pause:2", "back"] }],
  ["act localhost:3000 back", { target: "localhost:3000", steps: ["back"] }],
  ["open localhost:3000/cart", { address: "localhost:3000/cart" }],
  ["explore checkout", { mission: "checkout" }],
  ["explore nofile.html", { target: "nofile.html" }],
  ["scroll down", { amount: "down" }],
  ["expect Error absent", { element: "Error", state: "absent" }],
  ["state get local theme", { area: "local", key: "theme" }],
])("after `use`, reads %s", (line, input) => expect(parseCommandLine(wordsOf(line), remembering).input).toEqual(input));

it.each([
  ["snapshoot", /Did you mean "snapshot"/],
  ["localhost:3000", /put explore before it/],
  ["session", /session open, session list, session close/],
  ["press localhost:3000", /ELEMENT is missing/],
  ["press @a Sign in", /quote any with spaces/],
  ["snapshot @a --filtr x", /Did you mean --filter/],
  ["snapshot @a --depth deep", /--depth must be a/],
  ["logs @a --level loud", /one of debug, info, warn, error/],
])("explains %s", (line, message) => expect(() => parseCommandLine(wordsOf(line), plain)).toThrow(message));

it.each(commands)("$name has help, and examples that it accepts", (command) => {
  const help = helpFor([...command.name.split(" "), "--help"]);
  expect(help).toContain(command.summary);
  expect(help).toContain("--json");
  expect(command.examples.length).toBeGreaterThan(0);
  for (const example of command.examples) expect(parseCommandLine(wordsOf(example), plain).command).toBe(command);
});

it.each(["skills/proofwalk/SKILL.md", "docs/driving.md", "docs/mcp.md"])("accepts each command line of %s", (file) => {
  const lines = readFileSync(file, "utf8").match(/(?<=^proofwalk ).*/gm) ?? [];
  expect(lines.length).toBeGreaterThan(1);
  for (const line of lines) parseSteps((parseCommandLine(wordsOf(line), plain).input.steps as string[]) ?? []);
});

it("prints a mistake as one line on standard error, or as JSON, and exits 64", async () => {
  const line = ["act", "localhost:1", "--step", "pres:\x1b[2JSave"];
  const [text, json] = await Promise.all([proofwalk(line), proofwalk([...line, "--json"])]);
  const message = 'step 1: unknown verb "pres". Did you mean "press"?';
  expect(text).toEqual({ exit: 64, stdout: "", stderr: `proofwalk: ${message}` });
  expect([json.exit, JSON.parse(json.stdout)]).toEqual([64, { exit: 64, text: message, data: { error: message } }]);
});
