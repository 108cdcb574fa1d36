// Starts a browser's driver on loopback, and leaves nothing of it behind.
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer, type Server } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ProofwalkError } from "../../../src/core/errors.js";
import type { OpenOptions } from "../../../src/core/target.js";
import { oneLine } from "../../../src/core/text.js";
import { findTool, freePort } from "../../shared/process.js";
import { answersAt } from "../../shared/w3c/client.js";
import { startApart } from "../../shared/watchdog.js";
import type { CapabilityMap } from "../session.js";
import { hasDisplay, type LocalBrowser } from "./browsers.js";

const START_MS = 60_000;

interface LocalDriver {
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
  if (browser.needsDisplay && !hasDisplay())
    throw new ProofwalkError(`${browser.title} needs a display. Run proofwalk in a desktop session, or with xvfb-run.`);
  const ports = await Promise.all([freePort(), freePort()]);
  const proxy = options.offline ? await refusingProxy() : undefined;
  const folder = mkdtempSync(join(tmpdir(), "proofwalk-wd-"));
  const env = { TMPDIR: folder, MOZ_CRASHREPORTER_DISABLE: "1" };
  const watchdog = startApart(program, browser.args(ports, folder), { env, folder });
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
