// The scout against a seeded random clicker: `node bench/scout.mjs [app...] [--steps 150] [--seeds 1] [--out DIR]`.
// The clicker gets as many steps as the scout took, and each gets a fresh copy of the app and a fresh browser.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { createProofwalk } from "../dist/index.js";
import { APP_NAMES, serveApp } from "./apps.mjs";
import { sharesOf, watchBrowser } from "./scout/coverage.mjs";
import { clickAtRandom } from "./scout/random-clicker.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    steps: { type: "string", default: "150" },
    seeds: { type: "string", default: "1" },
    out: { type: "string" },
  },
});
const home = mkdtempSync(join(tmpdir(), "proofwalk-scout-"));
process.env.PROOFWALK_HOME = home;
const client = createProofwalk();
const browser = (await client.list()).data.found.find(({ kind }) => kind === "browser");

process.env.PROOFWALK_BROWSER = join(home, "browser");
/** The first load comes before the coverage is switched on. */
const AFRESH = ["pause:1", "restart"];
writeFileSync(join(home, "setup.json"), JSON.stringify({ schema_version: 1, steps: AFRESH }));

async function contest(name, walk) {
  const [app, watched] = [await serveApp(name), await watchBrowser(browser.detail, process.env.PROOFWALK_BROWSER)];
  const out = mkdtempSync(join(values.out ?? home, `${name}-`));
  const { steps, screens, status, reason } = await walk(app.url, { offline: true, out }).finally(app.close);
  if (status === "error" || status === "app_left_foreground") throw new Error(`${name}: ${reason}`);
  return { steps, screens, scripts: await watched.finish() };
}

const mean = (numbers) => numbers.reduce((a, b) => a + b) / numbers.length;
const percent = (share) => `${(100 * share).toFixed(1)}%`;

console.log(
  "| App | Steps | Screens: scout | random | Ratio | JavaScript run: scout | random |\n|---|---|---|---|---|---|---|",
);
try {
  for (const name of positionals.length > 0 ? positionals : APP_NAMES) {
    const how = { model: "scout", confirm: false, setup: join(home, "setup.json"), maxSteps: Number(values.steps) };
    const scout = await contest(
      name,
      async (target, flags) => (await client.explore({ target, ...how, ...flags })).data,
    );
    const randoms = [];
    for (let seed = 1; seed <= Number(values.seeds); seed++) {
      randoms.push(
        await contest(name, (url, flags) =>
          clickAtRandom(client, { url, setup: AFRESH, steps: scout.steps, seed, ...flags }),
        ),
      );
    }
    const [own, ...others] = sharesOf([scout, ...randoms].map(({ scripts }) => scripts));
    const screens = randoms.map((random) => random.screens);
    const ratio = `${(scout.screens / mean(screens)).toFixed(2)}x`;
    console.log(
      `| ${[name, scout.steps, scout.screens, screens.join(", "), ratio, percent(own), percent(mean(others))].join(" | ")} |`,
    );
  }
} finally {
  await client.close();
  rmSync(home, { recursive: true, force: true });
}
