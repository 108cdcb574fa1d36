// Tries input past each limit, under a cap on memory and time: `node bench/limits.mjs [part of a case's name...]`.
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import pRetry from "p-retry";
import { CLI } from "./explore-cli.mjs";
import { freePort } from "./free-port.mjs";
import { CASES } from "./limits/cases.mjs";

const CAP = { heapMb: 512, seconds: 120 };
const NODE = [`--max-old-space-size=${CAP.heapMb}`, "--import", new URL("scale/usage.mjs", import.meta.url).href];

const read = (file) => (existsSync(file) ? readFileSync(file, "utf8") : "");

async function perform({ page, steps, file, args, request }, home) {
  const env = { PROOFWALK_HOME: home, USAGE_FILE: join(home, "usage.json") };
  const options = { cwd: home, env, all: true, reject: false, timeout: CAP.seconds * 1000, killSignal: "SIGKILL" };
  const proofwalk = (words) => execa(process.execPath, [...NODE, CLI, ...words], options);
  if (request) {
    const port = await freePort();
    const server = proofwalk(["mcp", "--http", port]);
    const post = { method: "POST", headers: { "content-type": "application/json" }, body: request() };
    const response = await pRetry(() => fetch(`http://127.0.0.1:${port}/mcp`, post), { factor: 1, minTimeout: 300 });
    const answer = { exit: response.status, said: await response.text() };
    await Promise.all([server.kill(), server]);
    return answer;
  }
  writeFileSync(join(home, "page.html"), page?.() ?? "<h1>Small</h1>");
  if (file) writeFileSync(join(home, "input"), file());
  const exploring = ["explore", "page.html", "--model", "scout", "--offline", "--max-steps", steps, "--out", "run"];
  const { exitCode, signal, all } = await proofwalk(args ?? exploring);
  return { exit: exitCode ?? signal, said: all + read(join(home, "run/report.json")) };
}

const wanted = process.argv.slice(2);
console.log("| Input | Exit | Seconds | Own peak memory, MB | As stated |\n|---|---|---|---|---|");
for (const [name, trial] of Object.entries(CASES)) {
  if (wanted.length > 0 && !wanted.some((part) => name.includes(part))) continue;
  const home = mkdtempSync(join(tmpdir(), "proofwalk-limits-"));
  const started = performance.now();
  const { exit, said } = await perform(trial, home);
  const seconds = ((performance.now() - started) / 1000).toFixed(1);
  const { maxRSS } = JSON.parse(read(join(home, "usage.json")) || "{}");
  const right = exit === trial.exit && trial.says.test(said);
  console.log(
    `| ${[name, exit, seconds, maxRSS ? Math.round(maxRSS / 1024) : "", right ? "yes" : "NO"].join(" | ")} |`,
  );
  if (right) rmSync(home, { recursive: true });
  else console.error(`${said.slice(0, 600)}\nIts files are in ${home}.`);
  if (!right) process.exitCode = 1;
}
