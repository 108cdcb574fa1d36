import { existsSync } from "node:fs";
import { join } from "node:path";
import { applyEdits, modify } from "jsonc-parser";
import { decodeText } from "../../core/decode.js";
import { quote } from "../../core/text.js";
import { repositoryRoot } from "../../report/repository.js";
import type { Context } from "../context.js";
import { CONFIG_FILE } from "../files/config.js";
import { consentsTo } from "../files/consent.js";
import { readInput } from "../files/json-file.js";
import { workflowText } from "../github/workflow.js";
import { saveFile } from "../look/picture.js";
import { parseTarget } from "../target/parse.js";
import { type Project, readProject } from "./project.js";
import { skillInstall, updateFile } from "./skill.js";

type InitInput = { target?: string; serve?: string; workflow?: boolean; skill?: boolean };
type Written = { file: string; change: string };

/** Sets keys, and leaves the rest of the file and its comments as they are. */
async function writeConfig(folder: string, keys: Record<string, string | undefined>): Promise<Written> {
  const file = join(folder, CONFIG_FILE);
  const before = existsSync(file) ? await decodeText(await readInput(file, "a JSON file"), file) : undefined;
  let text = before ?? '{\n  "schema_version": 1\n}\n';
  for (const [key, value] of Object.entries(keys).filter(([, value]) => value !== undefined))
    text = applyEdits(text, modify(text, [key], value, { formattingOptions: { insertSpaces: true, tabSize: 2 } }));
  if (text === before) return { file, change: "unchanged" };
  await saveFile(text, file, { cwd: folder });
  return { file, change: before === undefined ? "written" : "updated" };
}

/** Anchored, so that a source folder called `runs` stays in git. */
function withRunsIgnored(existing: string): string {
  if (/^\/?runs\/?\s*$/m.test(existing)) return existing;
  const eol = existing.includes("\r\n") ? "\r\n" : "\n";
  return `${existing}${existing === "" || existing.endsWith("\n") ? "" : eol}/runs/${eol}`;
}

export async function runInit(input: InitInput, context: Context): Promise<{ summary: string; files: Written[] }> {
  const { cwd } = context;
  if (input.target) parseTarget(input.target, cwd);
  const found = await context.config();
  const config = found.folder === cwd ? found : undefined;
  const isTold = Boolean(input.target ?? input.serve ?? config?.target ?? config?.serve);
  const project = await readProject(cwd).catch((error): Project => {
    if (isTold) return { kind: "web", packageManager: "npm" };
    throw error;
  });
  const target = input.target ?? (config?.target || input.serve ? undefined : project.target);
  const serve = input.serve ?? (config?.serve ? undefined : project.serve);
  const files = [await writeConfig(cwd, { target, serve }), await updateFile(join(cwd, ".gitignore"), withRunsIgnored)];
  // The user asked for the command that init writes, and sees it. One that was in the config already is not covered.
  const agreed = serve ?? (config?.serve === project.serve ? project.serve : undefined);
  if (agreed) await consentsTo(agreed, cwd, { ...context, confirm: async () => true });
  const command = serve ?? config?.serve;
  if (input.workflow) {
    const file = join(repositoryRoot(cwd), ".github", "workflows", "proofwalk.yml");
    const isThere = existsSync(file);
    if (!isThere) await saveFile(await workflowText(cwd, project.packageManager, command), file, context);
    files.push({ file, change: isThere ? "kept" : "written" });
  }
  if (input.skill) files.push(...(await skillInstall.run(skillInstall.input.parse({}), context)).files);
  const opens = target ?? config?.target ?? "the address that it prints";
  return {
    summary: `Project: ${project.kind}. explore will ${command ? `run ${quote(command, 300)} and ` : ""}open ${opens}.`,
    files,
  };
}
