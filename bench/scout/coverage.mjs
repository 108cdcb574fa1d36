// Watches the browser that proofwalk starts through a second client, which gathers V8's function coverage from every page.
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { eachMapping, TraceMap } from "@jridgewell/trace-mapping";
import pRetry from "p-retry";
import { WebSocket } from "ws";
import { freePort } from "../free-port.mjs";

const POLL_MS = 1000;

/** Marks the characters of a script that ran. A function's ranges come outermost first, after those of its parent. */
function mark(scripts, { url, functions }) {
  const length = functions.reduce((end, { ranges }) => Math.max(end, ranges[0].endOffset), 0);
  const now = new Uint8Array(length);
  for (const { count, startOffset, endOffset } of functions.flatMap(({ ranges }) => ranges)) {
    now.fill(count > 0 ? 1 : 0, startOffset, endOffset);
  }
  const before = scripts.get(url) ?? new Uint8Array();
  const [longer, shorter] = before.length >= length ? [before, now] : [now, before];
  for (let at = 0; at < shorter.length; at++) longer[at] |= shorter[at];
  scripts.set(url, longer);
}

async function openCdp(address, onEvent) {
  const { webSocketDebuggerUrl } = await pRetry(async () => (await fetch(`${address}/json/version`)).json(), {
    retries: 2000,
    factor: 1,
    minTimeout: 50,
  });
  const socket = new WebSocket(webSocketDebuggerUrl);
  await once(socket, "open");
  const waiting = new Map();
  let calls = 0;
  socket.on("error", () => {});
  socket.on("message", (data) => {
    const { id, result, method, params } = JSON.parse(data);
    if (!id) return onEvent(method, params);
    waiting.get(id)?.(result);
    waiting.delete(id);
  });
  // A page under a native dialog, or one that is closing, does not answer.
  return (method, params, sessionId) =>
    new Promise((answer) => {
      waiting.set(++calls, answer);
      socket.send(JSON.stringify({ id: calls, method, params, sessionId }));
      setTimeout(answer, 5000);
    });
}

/** Gathers into `scripts` until the signal. */
async function gather(address, scripts, signal) {
  const pages = new Set();
  const send = await openCdp(address, (method, { sessionId }) => {
    if (method === "Target.detachedFromTarget") pages.delete(sessionId);
    if (method !== "Target.attachedToTarget") return;
    pages.add(sessionId);
    send("Profiler.enable", {}, sessionId);
    send("Profiler.startPreciseCoverage", { callCount: false, detailed: false }, sessionId);
    send("Runtime.runIfWaitingForDebugger", {}, sessionId);
  });
  const everyPage = { autoAttach: true, waitForDebuggerOnStart: true, flatten: true, filter: [{ type: "page" }] };
  await send("Target.setAutoAttach", everyPage);
  for (; !signal.aborted; await sleep(POLL_MS)) {
    const answers = await Promise.all([...pages].map((page) => send("Profiler.takePreciseCoverage", {}, page)));
    const taken = answers.flatMap((answer) => answer?.result ?? []);
    for (const script of taken.filter(({ url }) => /^http:.*(\.js|js\.php|jquery\.php)(\?|$)/.test(url))) {
      mark(scripts, { ...script, url: new URL(script.url).pathname });
    }
  }
}

/**
 * Writes a `wrapper` for PROOFWALK_BROWSER that also opens a port on loopback. `finish` gives, for each script file of
 * the app, which of its characters ran.
 */
export async function watchBrowser(path, wrapper) {
  const [port, scripts, stop] = [await freePort(), new Map(), new AbortController()];
  writeFileSync(wrapper, `#!/bin/sh\nexec "${path}" "$@" --remote-debugging-port=${port}\n`, { mode: 0o755 });
  const gathering = gather(`http://127.0.0.1:${port}`, scripts, stop.signal);
  return {
    async finish() {
      stop.abort();
      await gathering;
      return scripts;
    },
  };
}

/** The places in a script that belong to each line of the app's own source. Without a source map, each place is a line. */
async function ownLines(url, length) {
  const [script, map] = await Promise.all([url, `${url}.map`].map(async (each) => (await fetch(each)).text()));
  if (!map.startsWith("{")) return Array.from({ length }, (_, at) => [at]);
  const starts = [0, ...[...script.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const lines = new Map();
  eachMapping(new TraceMap(map), ({ source, originalLine, generatedLine, generatedColumn }) => {
    const key = `${source} ${originalLine}`;
    if (!source || source.includes("node_modules")) return;
    lines.set(key, [...(lines.get(key) ?? []), starts[generatedLine - 1] + generatedColumn]);
  });
  return [...lines.values()];
}

/** The share of the app's own lines that each run executed whole, in all scripts that any of them loaded. */
export async function sharesOf(runs, origin) {
  const ran = runs.map(() => 0);
  let total = 0;
  for (const path of new Set(runs.flatMap((scripts) => [...scripts.keys()]))) {
    const length = Math.max(...runs.map((scripts) => scripts.get(path)?.length ?? 0));
    const lines = await ownLines(new URL(path, origin).href, length);
    total += lines.length;
    for (const [index, scripts] of runs.entries())
      ran[index] += lines.filter((places) => places.every((at) => scripts.get(path)?.[at])).length;
  }
  return ran.map((count) => count / total);
}
