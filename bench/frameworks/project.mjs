// Makes a project as a user would: the framework's generator, then proofwalk from its packed file.
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { freePort } from "../free-port.mjs";

const env = { NEXT_TELEMETRY_DISABLED: "1", DO_NOT_TRACK: "1", NO_UPDATE_NOTIFIER: "1", CI: "1" };
const npmEnv = { npm_config_audit: "false", npm_config_fund: "false", npm_config_update_notifier: "false" };

export const run = (cwd, program, args, more = {}) =>
  execa(program, args, { cwd, env: { ...env, ...npmEnv, ...more }, stdin: "ignore" });

export function writeFiles(folder, files) {
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), text);
  }
}

export async function pack(folder) {
  mkdirSync(folder, { recursive: true });
  const root = fileURLToPath(new URL("../..", import.meta.url));
  const { stdout } = await run(root, "npm", ["pack", "--pack-destination", folder]);
  return join(folder, stdout.split("\n").at(-1));
}

/** A project that is there from an earlier run only gets a newer packed file. */
export async function makeProject(parent, { create, files, mount, packages = [], devFlags = "" }, packed) {
  const folder = join(parent, "app");
  if (!existsSync(join(folder, "node_modules"))) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(parent, { recursive: true });
    await run(parent, "npx", ["--yes", ...create]);
    writeFiles(folder, files);
    if (mount) writeFiles(folder, { [mount[0]]: mount[1](readFileSync(join(folder, mount[0]), "utf8")) });
    // Another app may have the usual port, and explore would then take that one for this.
    const { dev } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8")).scripts;
    await run(folder, "npm", ["pkg", "set", `scripts.dev=${`${dev} --port ${await freePort()} ${devFlags}`.trim()}`]);
    if (packages.length > 0) await run(folder, "npm", ["install", ...packages]);
  }
  const installedAt = statSync(join(folder, "node_modules", "proofwalk"), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (installedAt < statSync(packed).mtimeMs) await run(folder, "npm", ["install", "--save-dev", packed]);
  for (const made of ["runs", "proofwalk.config.json"]) rmSync(join(folder, made), { recursive: true, force: true });
  return folder;
}

export const proofwalk = (folder, ...args) =>
  run(folder, "npx", ["--no", "proofwalk", ...args], {
    PROOFWALK_HOME: join(folder, "..", "home"),
    NODE_OPTIONS: `--import ${new URL("loopback-only.mjs", import.meta.url)}`,
  });

/** Explores with no target and no command, so both come from what `init` wrote. */
export async function explore(folder, name, ...flags) {
  const out = join("runs", name);
  const { durationMs } = await proofwalk(folder, "explore", "--model", "scout", "--offline", "--out", out, ...flags);
  return { report: JSON.parse(readFileSync(join(folder, out, "report.json"), "utf8")), seconds: durationMs / 1000 };
}

export const lineOf = (folder, file, text) =>
  readFileSync(join(folder, file), "utf8")
    .split("\n")
    .findIndex((line) => line.includes(text)) + 1;
