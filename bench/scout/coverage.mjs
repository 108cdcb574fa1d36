// A browser for `--connect`, watched by a second client that gathers V8's block coverage from every page.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { WebSocket } from "ws";
import { freePort } from "../free-port.mjs";

const POLL_MS = 500;
const LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";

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
  const { webSocketDebuggerUrl } = await (await fetch(`${address}/json/version`)).json();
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
      setTimeout(answer, 10_000).unref();
    });
}

/** `finish` ends the browser, and gives for each script file of the app which of its characters ran. */
export async function watchedBrowser(executablePath) {
  const port = await freePort();
  const args = [`--remote-debugging-port=${port}`, "--disable-gpu", LOOPBACK_ONLY];
  const server = await chromium.launchServer({ executablePath, args, host: "127.0.0.1" });
  const address = `http://127.0.0.1:${port}`;
  const [pages, scripts] = [new Set(), new Map()];
  const send = await openCdp(address, (method, { sessionId }) => {
    if (method === "Target.detachedFromTarget") pages.delete(sessionId);
    if (method !== "Target.attachedToTarget") return;
    pages.add(sessionId);
    send("Profiler.enable", {}, sessionId);
    send("Profiler.startPreciseCoverage", { callCount: false, detailed: true }, sessionId);
    send("Runtime.runIfWaitingForDebugger", {}, sessionId);
  });
  const everyPage = { autoAttach: true, waitForDebuggerOnStart: true, flatten: true, filter: [{ type: "page" }] };
  await send("Target.setAutoAttach", everyPage);
  let watching = true;
  const polling = (async () => {
    for (; watching; await sleep(POLL_MS)) {
      const answers = await Promise.all([...pages].map((page) => send("Profiler.takePreciseCoverage", {}, page)));
      const taken = answers.flatMap((answer) => answer?.result ?? []);
      for (const script of taken.filter(({ url }) => /^http:.*(\.js|js\.php)(\?|$)/.test(url))) {
        mark(scripts, { ...script, url: new URL(script.url).pathname });
      }
    }
  })();
  return {
    address,
    async finish() {
      watching = false;
      await polling;
      await server.close();
      return scripts;
    },
  };
}

/** The share of characters that each run covered, of all scripts that any of them loaded. */
export function sharesOf(runs) {
  const paths = new Set(runs.flatMap((scripts) => [...scripts.keys()]));
  const lengthOf = (path) => Math.max(...runs.map((scripts) => scripts.get(path)?.length ?? 0));
  const total = [...paths].reduce((sum, path) => sum + lengthOf(path), 0);
  const ran = (scripts) => [...scripts.values()].reduce((sum, marks) => sum + marks.reduce((a, b) => a + b, 0), 0);
  return runs.map((scripts) => ran(scripts) / total);
}
