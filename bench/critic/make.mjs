// Plants the defects of one app in one half, and has the built command make a run folder of its pages.
import { createHash } from "node:crypto";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { installApp, serveApp } from "../apps.mjs";
import { launchOffline } from "../browser.mjs";
import { explore, shuffled, WIDTHS } from "../explore-cli.mjs";
import { serveGitea, USER } from "../gitea.mjs";
import { CHARTS, PAGES } from "./pages.mjs";
import { plantingProxy } from "./proxy.mjs";
import { isAt } from "./score.mjs";

export const HALVES = ["tune", "report"];
const KINDS = ["wrong-icon", "misaligned", "wrong-language", "stray", "mismatched-style"];
const MAX_ROUNDS = 4;

const read = (name) => readFileSync(new URL(name, import.meta.url), "utf8");
const seedOf = (...parts) => createHash("sha1").update(parts.join(" ")).digest().readUInt32BE();

async function wrongIcons() {
  const folder = join(await installApp("material"), "vendor/@fortawesome/fontawesome-free/svgs/solid");
  return ["trash-alt", "cut", "paw", "plane"].map((name) => {
    const [, viewBox, path] = /viewBox="(.*?)".*(<path.*\/>)/s.exec(readFileSync(join(folder, `${name}.svg`), "utf8"));
    return { name, viewBox, path };
  });
}

async function serve(app) {
  if (app !== "gitea") return serveApp(app);
  const served = await serveGitea();
  const body = new URLSearchParams({ user_name: USER.name, password: USER.password });
  const { headers } = await fetch(`${served.origin}/user/login`, { method: "POST", body, redirect: "manual" });
  const cookies = new Map(headers.getSetCookie().map((line) => line.split(";")[0].split(/=(.*)/s, 2)));
  return { ...served, cookie: [...cookies].map((pair) => pair.join("=")).join("; ") };
}

/** A half's pages of each app, shuffled, with the kind of defect that every other one is to get. Two are in charts. */
export function deal(half, seed) {
  const all = Object.entries(PAGES).flatMap(([app, pages]) => {
    const own = pages.filter((_, index) => index % 2 === HALVES.indexOf(half));
    return shuffled(own, seedOf(seed, app)).map((page) => ({ app, page }));
  });
  const charts = all.filter(({ app, page }) => CHARTS[app]?.includes(page)).slice(0, 2);
  const rest = all.filter((each) => !charts.includes(each));
  const step = rest.length / (all.length / 2 - charts.length);
  for (let index = 0; index < all.length / 2 - charts.length; index++)
    rest[Math.floor(index * step)].kind = KINDS[(index + seedOf(seed, half)) % KINDS.length];
  for (const chart of charts) chart.kind = "cut-chart-label";
  return shuffled(all, seedOf(seed, half));
}

/** The planted place with its surroundings, from the picture that the run itself took. */
async function cropOf(run, { file, box: frame }, { x, y, width, height }) {
  const size = { width: Math.min(480, frame.width), height: Math.min(260, frame.height) };
  const within = (middle, length, most) => Math.round(Math.max(0, Math.min(middle - length / 2, most - length)));
  const left = within(x + Math.min(width, 300) / 2, size.width, frame.width);
  const top = within(y + height / 2, size.height, frame.height);
  return sharp(join(run, file))
    .extract({ left, top, ...size })
    .toBuffer();
}

/** Returns the key: each screen of the run, with its defect if it has one. */
export async function makeRun(app, screens, { run, seed }) {
  const served = await serve(app);
  const proxy = await plantingProxy(served);
  const { browser, page: tab } = await launchOffline({ viewport: WIDTHS.desktop });
  const given = { icons: await wrongIcons(), translations: JSON.parse(read("translations.json")) };
  const used = [];

  /** A page that has no place for its kind gets the next kind. */
  async function plant({ page, kind: wanted }, round) {
    proxy.defects.delete(page);
    await tab.goto(proxy.origin + page, { waitUntil: "load" });
    if (wanted === "cut-chart-label")
      await tab.waitForFunction(() => [...window.chartLabels.keys()].some((name) => /\p{L}{3}/u.test(name)));
    await tab.evaluate(read("../mutations/measures.js") + read("defects.js"));
    for (const kind of [wanted, ...KINDS.toReversed()]) {
      const ask = { ...given, kind, used, seed: seedOf(seed, page, round) };
      const defect = await tab.evaluate((each) => window.planDefect(each), ask);
      if (!defect) continue;
      used.push(defect.about.split(":")[0]);
      return proxy.defects.set(page, { kind, ...defect });
    }
    throw new Error(`${app} ${page} has no place for a defect.`);
  }

  async function inspect(some, out) {
    rmSync(out, { recursive: true, force: true });
    const flags = ["--no-confirm", ...some.flatMap(({ page }) => ["--start", page])];
    const report = await explore(proxy.origin + some[0].page, { out, viewport: WIDTHS.desktop, steps: 0, flags });
    return some.map((planned) => {
      const screen = report.screens.find(({ url }) => url === proxy.origin + planned.page);
      if (!screen) throw new Error(`${out} has no screen for ${planned.page}.`);
      const defect = proxy.defects.get(planned.page);
      // A finding that other pages have too was there before the defect.
      const own = report.findings.filter(({ screens }) => screens.length === 1 && screens[0] === screen.id);
      const looks = own.filter(({ kind }) => !/contrast|unnamed|small-target/.test(kind));
      return { ...planned, screen: screen.id, defect, measured: defect && looks.some((each) => isAt(each, defect)) };
    });
  }

  try {
    let open = screens.filter(({ kind }) => kind);
    for (let round = 0; round < MAX_ROUNDS; round++) {
      for (const screen of open) await plant(screen, round);
      const key = await inspect(screens, run);
      open = key.filter(({ measured }) => measured);
      if (open.length > 0) continue;
      const entryOf = async ({ page, screen, defect }) => {
        if (!defect) return { page, screen };
        const { facts, picture } = JSON.parse(readFileSync(join(run, "screens", `${screen}.json`), "utf8"));
        const { kind, way, about, box } = defect;
        return {
          page,
          screen,
          defect: { kind, way, about, box },
          crop: await cropOf(run, facts.picture ?? picture, box),
        };
      };
      return await Promise.all(key.map(entryOf));
    }
    throw new Error(`A measured check keeps finding the defects of ${open.map(({ page }) => page).join(", ")}.`);
  } finally {
    await browser.close();
    for (const server of [proxy, served]) server.close();
  }
}
