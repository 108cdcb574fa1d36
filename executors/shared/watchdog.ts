import { type BackgroundProcess, start } from "./process.js";

/**
 * A driver outlives whoever started it, and its children outlive the driver. So they run under this watchdog, in a
 * process group of their own, which it ends when its input closes: that is, however proofwalk ends.
 */
const WATCHDOG = `
  const [folder, graceMs, program, ...args] = process.argv.slice(1);
  const { spawn, spawnSync } = require("node:child_process");
  const driver = spawn(program, args, { stdio: ["ignore", 2, 2], detached: process.platform !== "win32" });
  function signalAll(signal) {
    try {
      if (process.platform === "win32") spawnSync("taskkill", ["/pid", driver.pid, "/t", "/f"]);
      else process.kill(-driver.pid, signal);
    } catch {}
  }
  function end() {
    signalAll("SIGKILL");
    if (folder) require("node:fs").rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
    process.exit();
  }
  function stop() {
    if (graceMs === "0") end();
    signalAll("SIGTERM");
    setTimeout(end, Number(graceMs));
  }
  driver.on("exit", end).on("error", (error) => end(console.error(error.message)));
  process.stdin.on("end", stop).resume();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, stop);`;

interface ApartOptions {
  env?: Record<string, string>;
  /** Removed when the program has ended. */
  folder?: string;
  /** How long it has to end by itself before it is killed. */
  graceMs?: number;
}

/** Starts a program that Ctrl-C does not reach, and that still ends when this process does. */
export function startApart(program: string, args: readonly string[], options: ApartOptions): BackgroundProcess {
  const { env, folder = "", graceMs = 0 } = options;
  const watched = ["-e", WATCHDOG, "--", folder, String(graceMs), program, ...args];
  return start(process.execPath, watched, { env, detached: true });
}
