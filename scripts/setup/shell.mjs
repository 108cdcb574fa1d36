import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

export function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Says whether it succeeded. Its output goes to standard error, which leaves standard output to the main job. */
export const run = (program, args, options) =>
  spawnSync(program, args, { stdio: ["inherit", 2, 2], ...options }).status === 0;

/** On Windows npm is a batch file, which only a shell can start. */
export const npm = (args, options) => run("npm", args, { shell: process.platform === "win32", ...options });

export const output = (program, args) => spawnSync(program, args, { encoding: "utf8" }).stdout ?? "";

export const onPath = (program) =>
  (process.env.PATH ?? "").split(delimiter).some((folder) => existsSync(join(folder, program)));

/** Runs a command as root. sudo may ask for a password only where `ask` is set and there is a terminal. */
export function runAsRoot(command, { ask = false } = {}) {
  if (process.getuid?.() === 0) return run(command[0], command.slice(1));
  return onPath("sudo") && run("sudo", [...(ask && process.stdin.isTTY ? [] : ["-n"]), ...command]);
}

export function aptInstall(packages, options) {
  const apt = [
    "env",
    "DEBIAN_FRONTEND=noninteractive",
    "apt-get",
    "-qq",
    "-o",
    "DPkg::Lock::Timeout=120",
    "-o",
    "Dpkg::Use-Pty=0",
  ];
  runAsRoot([...apt, "update"], options);
  return runAsRoot([...apt, "install", "-y", "--no-install-recommends", ...packages], options);
}
