// Cost: all checks on one screen against axe-core's default run on the same page, taking turns.
//   node bench/checks.mjs [--rounds N] [--page small|adminlte|table|dashboard]...
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { launchOffline } from "./browser.mjs";
import { servePages } from "./speed/pages.mjs";

const TARGET = 0.5;
const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

const { values: options } = parseArgs({
  options: {
    rounds: { type: "string", default: "5" },
    page: { type: "string", multiple: true, default: ["small", "adminlte", "table", "dashboard"] },
  },
});

/** The package exports commands only, and those would add a run folder and a report to the time. */
async function internals() {
  const root = fileURLToPath(new URL("..", import.meta.url));
  const outfile = join(root, "dist/chunks/bench-checks.js");
  const contents = ["executors/web/index", "src/gather/screen", "src/checks/judge", "src/step/driver"]
    .map((file) => `export * from "./${file}.js";`)
    .join("");
  const target = { bundle: true, packages: "external", platform: "node", format: "esm" };
  await build({ stdin: { contents, resolveDir: root }, outfile, ...target });
  return import(outfile);
}

const folder = mkdtempSync(join(tmpdir(), "proofwalk-checks-"));

const { urls, close } = await servePages();
// The three pages of speed.mjs, and one with charts and faint text, where there is far more to measure.
urls.dashboard = new URL("/index.html", urls.adminlte).href;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

const { platform, createDriver, probeScreen, judgeScreen } = await internals();
const { browser, page } = await launchOffline({ viewport: { width: 1280, height: 800 } });
for (const name of options.page) {
  const url = urls[name];
  const driver = createDriver(await platform.open({ kind: "web", url }, { offline: true }));
  const times = { ours: [], axe: [] };
  // The first round meets the app for the first time. Each round has a newly loaded document on both sides.
  for (let round = 0; round <= Number(options.rounds); round++) {
    await page.goto(url, { waitUntil: "networkidle" });
    await page.waitForTimeout(1500);
    await page.evaluate(AXE);
    if ((await driver.observe()).dialog) await driver.step({ verb: "dialog", answer: "accept" });
    if (round > 0) await driver.step({ verb: "open", url });
    times.axe.push(await timed(() => page.evaluate(() => window.axe.run().then(() => undefined))));
    const [observation, capture] = [await driver.observe(), await driver.capture()];
    const check = async () => judgeScreen(await probeScreen(driver, { folder, name, observation, capture }));
    times.ours.push(await timed(check));
  }
  const [ours, axe] = [times.ours, times.axe].map((all) => Math.round(median(all.slice(1))));
  const first = (times.ours[0] / times.axe[0]).toFixed(2);
  console.log(`${name}: ${(ours / axe).toFixed(2)}x (${ours} ms against ${axe} ms); ${first}x on a run's first screen`);
  if (name !== "small" && ours > TARGET * axe) process.exitCode = 1;
  await driver.close();
}
close();
await browser.close();
rmSync(folder, { recursive: true });
console.log(`load average: ${loadavg()[0].toFixed(1)}`);
