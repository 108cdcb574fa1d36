// Actions a second on an animated app: proofwalk with its verdicts, Bombadil, and bare CDP as the floor.
// It exits 1 unless ours is ahead of Bombadil and within three times the floor.
//   node bench/speed-actions.mjs [--seconds N] [--rounds N]
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { cpus, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { execa } from "execa";
import getPort from "get-port";
import { chromium } from "playwright-core";
import { createProofwalk } from "../dist/index.js";
import { SCRATCH, serveFolder } from "./apps.mjs";
import { ANIMATED_APP, CONTROLS } from "./speed/animated-app.mjs";

const BOMBADIL = "@antithesishq/bombadil@0.7.0";
const MOST_TIMES_THE_FLOOR = 3;
/** Its default properties, and clicks as its only action, so that all three do the same work. */
const SPECIFICATION = `export * from "@antithesishq/bombadil/browser/defaults/properties";
export { clicks } from "@antithesishq/bombadil/browser/defaults/actions";`;

const { values: options } = parseArgs({
  options: { seconds: { type: "string", default: "10" }, rounds: { type: "string", default: "3" } },
});
const seconds = Number(options.seconds);

/** Calls `work`, which gives the number of actions that it made, until the time is up. The first call warms up. */
async function rateOf(work) {
  await work();
  const started = performance.now();
  let actions = 0;
  while (performance.now() - started < seconds * 1000) actions += await work();
  return (actions * 1000) / (performance.now() - started);
}

async function withBrowser(args, use) {
  const browser = await chromium.launch({
    executablePath: process.env.PROOFWALK_BROWSER ?? "/usr/bin/chromium",
    args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", ...args],
  });
  return use(browser).finally(() => browser.close());
}

async function proofwalk(target, home) {
  const client = createProofwalk({ cwd: home });
  const steps = [...CONTROLS, ...CONTROLS, ...CONTROLS].map((name) => `press:${name}`);
  return rateOf(async () => {
    const { data } = await client.act({ target, steps });
    const changed = data.steps.filter(({ verdict }) => verdict === "changed");
    if (changed.length < steps.length) throw new Error(`A wrong verdict: ${data.steps.at(-1).summary}`);
    return steps.length;
  }).finally(() => client.close());
}

/** The least that any driver does: move, press, release, and wait for the frame that shows the result. */
const bareCdp = (url) =>
  withBrowser([], async (browser) => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    await page.goto(url);
    const boxes = await Promise.all(CONTROLS.map((name) => page.getByRole("button", { name }).boundingBox()));
    const session = await page.context().newCDPSession(page);
    const mouse = (type, { x, y }, more) =>
      session.send("Input.dispatchMouseEvent", { type, x: x + 9, y: y + 9, ...more });
    const click = { button: "left", clickCount: 1 };
    return rateOf(async () => {
      for (const box of boxes) {
        await mouse("mouseMoved", box);
        await Promise.all([mouse("mousePressed", box, click), mouse("mouseReleased", box, click)]);
        await session.send("Runtime.evaluate", {
          expression: "new Promise(requestAnimationFrame)",
          awaitPromise: true,
        });
      }
      return boxes.length;
    });
  });

/** Its rate is taken from its own trace, between its first action and its last, so its start is not counted. */
async function bombadil(url, home) {
  const folder = join(SCRATCH, "bombadil");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), "{}");
  writeFileSync(join(folder, "specification.ts"), SPECIFICATION);
  await execa("npm", ["install", "--ignore-scripts", "--no-audit", "--no-fund", BOMBADIL], { cwd: folder });
  const port = await getPort();
  const browser = ["--remote-debugger", `http://127.0.0.1:${port}`, "--create-target", "--width=1280", "--height=800"];
  const output = ["--output-path", join(home, "trace"), "--output-path-overwrite", "--time-limit", `${seconds}s`];
  const command = ["browser", "test-external", url, "specification.ts", ...browser, ...output];
  await withBrowser([`--remote-debugging-port=${port}`], () =>
    execa("bombadil", command, { cwd: folder, preferLocal: true }),
  );
  const entries = readFileSync(join(home, "trace/trace.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const times = entries.filter(({ action }) => action).map(({ timestamp }) => timestamp / 1e6);
  if (times.length < 2) throw new Error("Bombadil made too few actions to be timed. Raise --seconds.");
  return (times.length - 1) / (times.at(-1) - times[0]);
}

const DRIVERS = { proofwalk, Bombadil: bombadil, "bare CDP": bareCdp };
const rates = Object.fromEntries(Object.keys(DRIVERS).map((name) => [name, []]));
const home = mkdtempSync(join(tmpdir(), "pw-actions-"));
process.env.PROOFWALK_HOME = home;
writeFileSync(join(home, "index.html"), ANIMATED_APP);
const { origin, close } = await serveFolder(home);
try {
  for (let round = 0; round < Number(options.rounds); round++) {
    for (const [name, drive] of Object.entries(DRIVERS)) rates[name].push(await drive(`${origin}/`, home));
  }
} finally {
  close();
  rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}

const median = (name) => rates[name].toSorted((a, b) => a - b)[rates[name].length >> 1];
const timesTheFloor = (name) => median("bare CDP") / median(name);
console.log("| Driver | Actions a second | Time, as a multiple of the floor |\n|---|---|---|");
for (const name of Object.keys(DRIVERS))
  console.log(`| ${name} | ${median(name).toFixed(1)} | ${timesTheFloor(name).toFixed(1)} |`);
console.log(`\n${BOMBADIL}. ${cpus().length} cores, Node ${process.version}, load ${loadavg()[0].toFixed(1)}.`);
if (!(median("proofwalk") > median("Bombadil") && timesTheFloor("proofwalk") <= MOST_TIMES_THE_FLOOR))
  process.exitCode = 1;
