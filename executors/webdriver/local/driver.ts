// Starts a browser's driver on loopback, and leaves nothing of it behind.
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer, type Server } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ProofwalkError } from "../../../src/core/errors.js";
import type { OpenOptions } from "../../../src/core/target.js";
import { oneLine } from "../../../src/core/text.js";
import { findTool, freePort, start } from "../../shared/process.js";
import { answersAt } from "../../shared/w3c/client.js";
import type { CapabilityMap } from "../session.js";
import type { LocalBrowser } from "./browsers.js";

const START_MS = 60_000;

/**
 * A driver outlives whoever started it, and its browser outlives the driver. So both run under this watchdog, in a
 * process group of their own, which it ends when its input closes: that is, however proofwalk ends.
 */
const WATCHDOG = `
  const [folder, program, ...args] = process.argv.slice(1);
  const { spawn, spawnSync } = require("node:child_process");
  const driver = spawn(program, args, { stdio: ["ignore", 2, 2], detached: process.platform !== "win32" });
  function end() {
    try {
      if (process.platform === "win32") spawnSync("taskkill", ["/pid", driver.pid, "/t", "/f"]);
      else process.kill(-driver.pid, "SIGKILL");
    } catch {}
    require("node:fs").rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
    process.exit();
  }
  driver.on("exit", end).on("error", (error) => end(console.error(error.message)));
  process.stdin.on("end", end).resume();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, end);`;

export interface LocalDriver {
  endpoint: string;
  capabilities: CapabilityMap;
  stop(): Promise<void>;
}

/** Stops what request interception cannot see: sockets, preconnects and the browser's own traffic. */
async function refusingProxy(): Promise<Server> {
  const server = createServer((socket) => socket.destroy()).unref();
  await new Promise<void>((ready) => server.listen(0, "127.0.0.1", ready));
  return server;
}

export async function startDriver(browser: LocalBrowser, options: OpenOptions): Promise<LocalDriver> {
  const program = findTool(browser.driver);
  if (!program) throw new ProofwalkError(`${browser.driver} is not on PATH. ${browser.install}`);
  const ports = await Promise.all([freePort(), freePort()]);
  const proxy = options.offline ? await refusingProxy() : undefined;
  const folder = mkdtempSync(join(tmpdir(), "proofwalk-wd-"));
  const args = ["-e", WATCHDOG, "--", folder, program, ...browser.args(ports, folder)];
  const watchdog = start(process.execPath, args, {
    env: { TMPDIR: folder, MOZ_CRASHREPORTER_DISABLE: "1" },
    detached: true,
  });
  const stop = async (): Promise<void> => {
    proxy?.close();
    await watchdog.stop();
    rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
  };

  const endpoint = `http://127.0.0.1:${ports[0]}`;
  if (!(await answersAt(endpoint, watchdog, { timeoutMs: START_MS, signal: options.signal }))) {
    await stop();
    options.signal?.throwIfAborted();
    const printed = oneLine(watchdog.output().slice(-1000)) || "it said nothing";
    throw new ProofwalkError(`${browser.driver} did not start (${printed}). ${browser.install}`);
  }
  const setup = { ...options, folder, proxyPort: (proxy?.address() as AddressInfo | undefined)?.port };
  return { endpoint, capabilities: browser.capabilities(setup), stop };
}
