// Speed beside other drivers, taking turns in one run. It prints medians and ratios, and exits 1 if one misses its aim.
//   node bench/speed.mjs [--rounds N] [--page small|adminlte|table]...
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { createDrivers, installPeers, PEERS } from "./speed/drivers.mjs";
import { servePages } from "./speed/pages.mjs";

const { values: options } = parseArgs({
  options: {
    rounds: { type: "string", default: "9" },
    page: { type: "string", multiple: true, default: ["small", "adminlte", "table"] },
  },
});

/** The highest ratio aimed at, by work and peer, for the small page, AdminLTE and the table. */
const AIMS = [
  ["click", "Playwright MCP", [0.25, 0.25, 0.15]],
  ["click", "DevTools MCP", [1, 1, 1]],
  ["snapshot", "best peer", [1, 0.5, 0.2]],
  ["annotate", "agent-browser", [1, 1, 0.05]],
  ["command", "bare Node", [1.7]],
  ["command", "Playwright CLI", [1]],
  ["cold start", "Playwright MCP", [1]],
  ["cold start", "agent-browser", [undefined]],
  ["dead", "1 s", [1, 1, 1]],
];
const PAGES = ["small", "adminlte", "table"];
const SERVERS = ["proofwalk", "Playwright MCP", "DevTools MCP", "agent-browser"];

const times = new Map();
const median = (key) => times.get(key)?.toSorted((a, b) => a - b)[times.get(key).length >> 1];

async function timed(key, work) {
  const started = performance.now();
  const result = await work();
  if (key) times.set(key, [...(times.get(key) ?? []), performance.now() - started]);
  return result;
}

function demand(holds, what, reply) {
  if (!holds) throw new Error(`${what}: ${reply.slice(0, 400)}`);
}

/** Round 0 warms up. Every press must show in the next snapshot, and each of our verdicts must be right. */
async function turn(page, name, driver, round) {
  const time = (work) => timed(round > 0 && `${page} ${work} ${name}`, driver[work]);
  const clicked = driver.click ? await time("click") : await driver.change();
  const shown = await time("snapshot");
  demand(shown.includes(`Pressed ${round + 1}`), `${name} did not press`, shown);
  if (driver.annotate) await time("annotate");
  if (!driver.dead) return;
  demand(clicked.startsWith("changed") && clicked.includes(`Pressed ${round + 1}`), "a wrong verdict", clicked);
  const dead = await time("dead");
  demand(dead.startsWith("no_effect"), "a wrong verdict", dead);
  if (round === 0) await driver.rest();
}

async function takingTurns(names, url, rounds, play) {
  const open = [];
  try {
    for (const name of names) open.push([name, await drivers[name](url)]);
    for (let round = 0; round <= rounds; round++) for (const [name, driver] of open) await play(name, driver, round);
  } finally {
    for (const [, driver] of open) await driver.close();
  }
}

function cell(page, work, peer, aim) {
  const ours = median(`${page} ${work} ${work === "command" ? "proofwalk CLI" : "proofwalk"}`);
  if (!ours) return "";
  const best = Math.min(...SERVERS.slice(1).map((name) => median(`${page} ${work} ${name}`) ?? Infinity));
  const theirs = { "best peer": best, "1 s": 1000 }[peer] ?? median(`${page} ${work} ${peer}`);
  const missed = ours / theirs > aim;
  if (missed) process.exitCode = 1;
  return `${(ours / theirs).toFixed(2)} (${Math.round(ours)} / ${Math.round(theirs)})${missed ? `, aim ${aim}` : ""}`;
}

await installPeers();
const home = mkdtempSync(join(tmpdir(), "pw-speed-"));
const drivers = await createDrivers(home);
const { urls, close } = await servePages();
const rounds = Number(options.rounds);
try {
  for (const page of options.page) {
    console.error(`Timing on the ${page} page`);
    // One round on the table takes the peers a minute.
    const these = page === "table" ? Math.ceil(rounds / 3) : rounds;
    await takingTurns(SERVERS, urls[page], these, (name, driver, round) => turn(page, name, driver, round));
  }
  if (options.page.includes("small")) {
    await takingTurns(["proofwalk CLI", "Playwright CLI", "bare Node"], urls.small, 2 * rounds, (name, driver, round) =>
      timed(round > 0 && `small command ${name}`, driver.command),
    );
    for (let round = 0; round < Math.ceil(rounds / 2); round++) {
      for (const name of ["proofwalk", "Playwright MCP", "agent-browser"])
        await (await timed(`small cold start ${name}`, () => drivers[name](urls.small))).close();
    }
  }
} finally {
  close();
  rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}

console.log("| Work | Against | Small page | AdminLTE | 5,000 rows |\n|---|---|---|---|---|");
for (const [work, peer, aims] of AIMS)
  console.log(`| ${work} | ${peer} | ${PAGES.map((page, index) => cell(page, work, peer, aims[index])).join(" | ")} |`);
const versions = Object.entries(PEERS).map((peer) => peer.join(" "));
console.log(`\nRatio (our ms / their ms). ${versions.join(", ")}.`);
console.log(`${cpus().length} cores, Node ${process.version}, load ${loadavg()[0].toFixed(1)}.`);
