// A server that the user's command starts, together with every process that it starts in turn.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { printable } from "../../core/text.js";

const KEPT_CHARACTERS = 20_000;

/**
 * Stops the process group `$1` once its own input closes. That happens however proofwalk ends, even by SIGKILL.
 * The group gets three seconds to end by itself.
 */
const WATCHDOG = `read _; kill -TERM -"$1" || exit 0; n=0
while [ $n -lt 30 ] && kill -0 -"$1"; do sleep 0.1; n=$((n+1)); done; kill -KILL -"$1"`;

export interface ServerProcess {
  /** The end of what it has printed. */
  output(): string;
  /** Set once the command has ended: its exit code, or the signal that ended it. */
  ended?: number | string;
  stop(): Promise<void>;
}

export function startServer(command: string, cwd: string): ServerProcess {
  const isWindows = process.platform === "win32";
  // Its input stays open, since some servers stop when that ends. BROWSER keeps them from opening a window.
  const env = { ...process.env, BROWSER: "none" };
  const child = spawn(command, { cwd, env, shell: true, detached: !isWindows, windowsHide: true });
  const watchdog =
    isWindows || !child.pid
      ? undefined
      : spawn("sh", ["-c", WATCHDOG, "sh", `${child.pid}`], { detached: true, stdio: ["pipe", "ignore", "ignore"] });
  const watchdogEnded = watchdog && once(watchdog, "exit").catch(() => {});
  let output = "";
  const server: ServerProcess = {
    output: () => printable(output),
    async stop() {
      watchdog?.stdin.destroy();
      await watchdogEnded;
      if (isWindows && server.ended === undefined)
        await once(spawn("taskkill", ["/pid", `${child.pid}`, "/T", "/F"], { stdio: "ignore" }), "exit");
      for (const stream of child.stdio) stream?.destroy();
    },
  };
  const keep = (text: string): void => {
    output = (output + text).slice(-KEPT_CHARACTERS);
  };
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding("utf8").on("data", keep);
  child.on("exit", (code, signal) => {
    server.ended = code ?? signal ?? 1;
  });
  child.on("error", (error) => {
    keep(error.message);
    server.ended = 1;
  });
  return server;
}
