// Starts a browser's driver on loopback, and leaves nothing of it behind.
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer, type Server } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { ProofwalkError } from "../../../src/core/errors.js";
import type { OpenOptions } from "../../../src/core/target.js";
import { oneLine } from "../../../src/core/text.js";
import { freePort } from "../../shared/free-port.js";
import { poll } from "../../shared/poll.js";
import { findTool } from "../../shared/process.js";
import { W3cClient } from "../../shared/w3c/client.js";
import type { CapabilityMap } from "../session.js";
import type { LocalBrowser } from "./browsers.js";

const START_MS = 60_000;
const LIFE_MS = 86_400_000;

/**
 * A driver outlives whoever started it, and its browser outlives the driver. So both run under this keeper, in a
 * process group of their own, which it ends when its input closes: that is, however proofwalk ends.
 */
const KEEPER = `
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
  const wall = options.offline ? await refusingProxy() : undefined;
  const folder = mkdtempSync(join(tmpdir(), "proofwalk-wd-"));
  const keeper = execa(process.execPath, ["-e", KEEPER, "--", folder, program, ...browser.args(ports, folder)], {
    env: { TMPDIR: folder, MOZ_CRASHREPORTER_DISABLE: "1" },
    timeout: LIFE_MS,
    detached: true,
    stdout: "ignore",
    buffer: false,
    reject: false,
  });
  let said = "";
  let running = true;
  keeper.stderr.on("data", (chunk) => (said = (said + chunk).slice(-1000)));
  const ended = new Promise((resolve) => keeper.once("exit", resolve).once("error", resolve)).then(
    () => (running = false),
  );
  const stop = async (): Promise<void> => {
    keeper.stdin.end();
    wall?.close();
    await ended;
    keeper.stderr.destroy();
    rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
  };

  const endpoint = `http://127.0.0.1:${ports[0]}`;
  const answers = () =>
    new W3cClient(endpoint).server("GET", "/status", undefined, 5000).then(
      () => true,
      () => !running,
    );
  const ready = await poll(answers, { timeoutMs: START_MS, everyMs: 50, signal: options.signal }).catch(() => false);
  if (!ready || !running) {
    await stop();
    options.signal?.throwIfAborted();
    throw new ProofwalkError(
      `${browser.driver} did not start (${oneLine(said) || "it said nothing"}). ${browser.install}`,
    );
  }
  const setting = { ...options, folder, wall: (wall?.address() as AddressInfo | undefined)?.port };
  return { endpoint, capabilities: browser.capabilities(setting), stop };
}
