// The critic's prompts, on 40 screens of real apps with one planted visual defect each, and 40 screens with none.
//   node bench/critic.mjs make  --runs DIR --key DIR [--half tune|report] [--app NAME]... [--seed N]
//   node bench/critic.mjs score --runs DIR --key DIR [--half tune|report]
// `make` writes a run folder for each half and app. Have each judged with `proofwalk review` by someone who cannot see
// the key, then `score` them. The key's folder also gets a sheet of the planted places, to check that each one shows.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { deal, HALVES, makeRun } from "./critic/make.mjs";
import { PAGES } from "./critic/pages.mjs";
import { scoreRun } from "./critic/score.mjs";
import { writeSheet } from "./sheet.mjs";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: "string" },
    key: { type: "string" },
    half: { type: "string", multiple: true, default: HALVES },
    app: { type: "string", multiple: true, default: Object.keys(PAGES) },
    seed: { type: "string", default: "1" },
  },
});
const runOf = (half, app) => join(options.runs, half, app);
const keyOf = (half, app, type = "json") => join(options.key, `${half}-${app}.${type}`);

async function make(half) {
  mkdirSync(options.key, { recursive: true });
  for (const app of options.app.filter((each) => !existsSync(keyOf(half, each)))) {
    const screens = deal(half, options.seed).filter((screen) => screen.app === app);
    const key = await makeRun(app, screens, { run: runOf(half, app), seed: options.seed });
    const planted = key.filter(({ defect }) => defect);
    const cell = ({ screen, defect, crop }) => ({
      caption: `${screen} ${defect.way}: ${defect.about}`.replace(/[<&]/g, ""),
      picture: crop,
    });
    await writeSheet(planted.map(cell), keyOf(half, app, "png"));
    const entries = key.map(({ crop: _crop, ...entry }) => entry);
    writeFileSync(keyOf(half, app), JSON.stringify(entries, null, 2));
    console.log(`${runOf(half, app)}: ${key.length} screens`);
  }
}

function score(half) {
  const screens = options.app.flatMap((app) =>
    scoreRun(runOf(half, app), JSON.parse(readFileSync(keyOf(half, app), "utf8"))).map((each) => ({ app, ...each })),
  );
  for (const { app, screen, page, defect, hits, others } of screens) {
    const place = `${app} ${screen} ${page}`;
    const planted = defect && `${defect.kind}, ${defect.way}, on ${JSON.stringify(defect.about)}`;
    if (!hits) console.log(`NOT JUDGED ${place}`);
    else if (defect) console.log(`${hits[0] ? "found" : "MISSED"} ${place}: ${planted}`);
    for (const { summary } of hits ?? []) console.log(`    ${summary}`);
    for (const { summary } of others ?? []) console.log(`other ${place}: ${summary}`);
  }
  const [planted, sound] = [screens.filter(({ defect }) => defect), screens.filter(({ defect }) => !defect)];
  const found = planted.filter(({ hits }) => hits?.length).length;
  const others = screens.flatMap((each) => each.others ?? []).length;
  console.log(`${half}: ${found} of ${planted.length} planted defects found.`);
  console.log(
    `${sound.filter((each) => each.others?.length === 0).length} of ${sound.length} sound screens had no claim.`,
  );
  console.log(`${others} claims are about something else. Look at each: the apps have defects of their own.`);
}

const command = { make, score }[positionals[0]];
if (!command || !options.runs || !options.key) throw new Error("Give make or score, with --runs DIR and --key DIR.");
for (const half of options.half) await command(half);
