import { readdir, readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { z } from "zod";
import { codeOf, messageOf, ProofwalkError, usageError } from "../../core/errors.js";
import { packageFile } from "../../core/paths.js";
import { quote } from "../../core/text.js";
import { defineCommand } from "../command.js";
import { saveFile } from "../look/picture.js";

/** Where each agent looks for skills, in a project or in the home folder. */
const SKILL_FOLDERS = new Map([
  ["claude", ".claude/skills"],
  ["codex", ".agents/skills"],
  ["cursor", ".agents/skills"],
]);

const BEGIN = "<!-- proofwalk:begin (replaced by `proofwalk skill install`) -->";
const END = "<!-- proofwalk:end -->";
/** From the last opening mark before a closing one, so that a stray mark never swallows the user's text. */
const SECTION = /<!-- proofwalk:begin[^>]*-->(?:(?!<!-- proofwalk:begin).)*?<!-- proofwalk:end -->/s;

const agentsSection = (skill: string): string => `## Checking the running app

After changing anything that a user sees, check it with \`proofwalk\`: \`proofwalk explore <url> "<mission>"\` for a
report, or \`proofwalk session open <url> --as app\` and then verbs such as \`press\` and \`set\` to drive by hand. Go by
each step's verdict, and attach \`report.md\` to your result. Read \`${skill}\` first.`;

/** Puts `body` between our marks, and keeps everything outside them as it is, line ends included. */
function withSection(existing: string, body: string): string {
  const eol = existing.includes("\r\n") ? "\r\n" : "\n";
  const section = [BEGIN, body.trim(), END].join("\n").replaceAll("\n", eol);
  if (SECTION.test(existing)) return existing.replace(SECTION, () => section);
  const gap = existing.trim() === "" ? "" : existing.endsWith("\n") ? eol : eol + eol;
  return existing + gap + section + eol;
}

/** Rewrites a file in the encoding that it has. As Latin-1, any 8-bit text keeps its bytes, and ours is ASCII. */
export async function updateFile(file: string, change: (existing: string) => string) {
  const before = await readFile(file).catch((error: unknown) => {
    if (codeOf(error) === "ENOENT") return undefined;
    throw new ProofwalkError(`Cannot read ${file}: ${messageOf(error)}.`);
  });
  const { getBOMEncoding } = await import("@exodus/bytes/encoding-lite.js");
  const mark = before && getBOMEncoding(before);
  if (mark === "utf-16be") throw new ProofwalkError(`${file} is big-endian UTF-16. Save it as UTF-8.`);
  const encoding = mark === "utf-16le" ? "utf16le" : "latin1";
  const after = Buffer.from(change(before?.toString(encoding) ?? ""), encoding);
  if (before?.equals(after)) return { file, change: "unchanged" };
  await saveFile(after, file, { cwd: file });
  return { file, change: before ? "updated" : "written" };
}

const readSkillFile = async (...path: string[]): Promise<string> =>
  (await readFile(packageFile("skills", "proofwalk", ...path), "latin1")).replaceAll("\r\n", "\n");

export const skillInstall = defineCommand({
  name: "skill install",
  group: "setup",
  summary: "Teach coding agents to use proofwalk: write its skill, and a section of AGENTS.md.",
  details: "It can be run again after an upgrade. Your own text, outside its marks, is kept in every file.",
  examples: ["skill install --agents claude,codex,cursor", "skill install --agents claude --global"],
  local: true,
  input: z.object({
    agents: z
      .array(z.string())
      .default([...SKILL_FOLDERS.keys()])
      .meta({ value: "LIST", description: "Some of claude, codex and cursor, with commas (all)." }),
    global: z.boolean().optional().describe("Install in the home folder, and leave AGENTS.md alone."),
    dir: z.string().min(1).optional().meta({ value: "DIR", description: "The project (the present folder)." }),
  }),
  async run(input, { cwd }) {
    const root = input.global ? homedir() : resolve(cwd, input.dir ?? ".");
    const folders = input.agents
      .flatMap((list) => list.split(","))
      .map((agent) => {
        const folder = SKILL_FOLDERS.get(agent.trim().toLowerCase());
        if (folder) return `${folder}/proofwalk/SKILL.md`;
        throw usageError(`There is no agent ${quote(agent)}. Use ${[...SKILL_FOLDERS.keys()].join(", ")}.`);
      });
    const skill = await readSkillFile("SKILL.md");
    const [, head = "", body = ""] = /^(---\n.*?\n---\n)(.*)$/s.exec(skill) ?? [];
    const files = [];
    for (const path of new Set(folders)) {
      // A plain copy of the skill holds nothing of the user's.
      files.push(
        await updateFile(join(root, path), (old) => withSection(old.trim() && old !== skill ? old : head, body)),
      );
      for (const name of await readdir(packageFile("skills", "proofwalk", "references"))) {
        const reference = await readSkillFile("references", name);
        const merged = (old: string) => withSection(old === reference ? "" : old, reference);
        files.push(await updateFile(join(root, dirname(path), "references", name), merged));
      }
    }
    if (!input.global)
      files.push(
        await updateFile(join(root, "AGENTS.md"), (old) => withSection(old, agentsSection(folders.at(-1) ?? ""))),
      );
    return { files };
  },
  render: ({ files }) => files.map(({ file, change }) => `${change.padEnd(9)} ${file}`).join("\n"),
});
