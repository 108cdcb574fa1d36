import { resolve } from "node:path";
import { execa } from "execa";
import { scratch } from "./scratch.js";

export const CLI = resolve("dist/cli.cjs");

/** Runs the built CLI as a user would, in a scratch folder unless told. */
export async function proofwalk(
  args: string[],
  options: { env?: Record<string, string>; cwd?: string; input?: string } = {},
) {
  const result = await execa(process.execPath, [CLI, ...args], {
    cwd: scratch(),
    reject: false,
    timeout: 280_000,
    ...options,
  });
  return { exit: result.exitCode, stdout: result.stdout, stderr: result.stderr };
}

/** The `{exit, text, data}` reply of a command. */
export async function proofwalkJson(args: string[], options?: Parameters<typeof proofwalk>[1]) {
  const { stdout, stderr } = await proofwalk([...args, "--json"], options);
  if (!stdout.startsWith("{")) throw new Error(`no JSON reply: ${stdout}${stderr}`);
  return JSON.parse(stdout);
}
