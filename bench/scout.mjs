// A default run against a seeded random clicker that gets as much time: how much of the app's code each makes run.
//   node bench/scout.mjs [--apps MODULE] [--out DIR] APP...
// An APP is a name from bench/apps.mjs, or a number for MODULE, which gives `serveApp(number)` and `source(number)`.
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { createProofwalk } from "../dist/index.js";
import { serveApp } from "./apps.mjs";
import { sharesOf, watchBrowser } from "./scout/coverage.mjs";
import { clickAtRandom } from "./scout/random-clicker.mjs";

const text = { type: "string" };
const { values, positionals } = parseArgs({ allowPositionals: true, options: { apps: text, out: text } });
const numbered = values.apps && (await import(pathToFileURL(values.apps)));
const home = mkdtempSync(join(tmpdir(), "proofwalk-scout-"));
process.env.PROOFWALK_HOME = home;
const client = createProofwalk();
const browser = (await client.list()).data.found.find(({ kind }) => kind === "browser");
process.env.PROOFWALK_BROWSER = join(home, "browser");

async function contest(app, out, walk) {
  const watched = await watchBrowser(browser.detail, process.env.PROOFWALK_BROWSER);
  const began = Date.now();
  const { steps, status, reason } = await walk(app.url, { offline: true, out });
  if (status === "error" || status === "app_left_foreground") console.error(`${out}: ${reason}`);
  return { steps, seconds: (Date.now() - began) / 1000, scripts: await watched.finish() };
}

/** How many of the `<Route>` paths in an app's source the run has visited. */
function routesOf(folder, { screens }) {
  const files = readdirSync(join(folder, "src"), { recursive: true }).filter((file) => /\.[jt]sx$/.test(file));
  const code = files.map((file) => readFileSync(join(folder, "src", file), "utf8")).join("\n");
  const paths = [...new Set([...code.matchAll(/<Route\s[^>]*?path="([^"*]+)"/g)].map(([, path]) => path))];
  const seen = screens.map(({ url }) => new URL(url).pathname);
  const isVisited = (path) =>
    seen.some((each) => new RegExp(`(^|/)${path.replace(/^\//, "").replace(/:\w+/g, "[^/]+")}$`).test(each));
  return `${paths.filter(isVisited).length} of ${paths.length}`;
}

const row = (cells) => console.log(`| ${cells.join(" | ")} |`);
const head = ["App", "Seconds", "Steps: scout", "random", "Code run: scout", "random", "Routes"];
row(head);
row(head.map(() => "---"));
try {
  for (const name of positionals) {
    const number = numbered && Number(name);
    const app = await (number ? numbered.serveApp(number) : serveApp(name));
    const out = join(values.out ?? home, name);
    const scout = await contest(app, out, async (target, flags) => (await client.explore({ target, ...flags })).data);
    const random = await contest(app, join(home, `${name}-random`), (url, flags) =>
      clickAtRandom(client, { url, seconds: scout.seconds, seed: 1, ...flags }),
    );
    const shares = await sharesOf([scout.scripts, random.scripts], app.url);
    app.close();
    const report = join(out, "report.json");
    const routes =
      number && existsSync(report) ? routesOf(numbered.source(number), JSON.parse(readFileSync(report))) : "";
    row([
      name,
      scout.seconds.toFixed(0),
      scout.steps,
      random.steps,
      ...shares.map((share) => `${(100 * share).toFixed(1)}%`),
      routes,
    ]);
  }
} finally {
  await client.close();
  rmSync(home, { recursive: true, force: true });
}
process.exit(0);
