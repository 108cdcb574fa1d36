// Scores a browser behind WebDriver: `node bench/webdriver.mjs webkit|appium [actions] [shop] [--cases DIR] [--out DIR] [--max-time T]`.
// It needs what `npm run test:platform` installs. --cases names the folder of the action cases and their run.mjs.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { execa } from "execa";
import { startShop } from "../examples/shop/server.mjs";
import { chromiumCapabilities, startAppium, startDisplay } from "../test/executors/webdriver/servers.mjs";
import { CLI } from "./explore-cli.mjs";

const options = { cases: { type: "string" }, out: { type: "string" }, "max-time": { type: "string" } };
const { values, positionals } = parseArgs({ allowPositionals: true, options });
const [browser, ...parts] = positionals;
if (!["webkit", "appium"].includes(browser)) throw new Error("Name the browser: webkit or appium.");

const folder = mkdtempSync(join(tmpdir(), "proofwalk-webdriver-"));
const server = await (browser === "webkit" ? startDisplay() : startAppium());
const capabilities = join(folder, "capabilities.json");
writeFileSync(capabilities, JSON.stringify(await chromiumCapabilities("/usr/bin/chromium", "/usr/bin/chromedriver")));
const target =
  browser === "webkit" ? ["webdriver:webkit"] : [`webdriver:${server.url}`, "--capabilities", capabilities];
const node = (args) => execa(process.execPath, args, { cwd: folder, env: server.env, stdio: "inherit", reject: false });

/** The cases call the `proofwalk` of their folder with a page's URL. This one puts the WebDriver target before it. */
async function actions() {
  const wrapper = `process.argv.splice(3, 0, ...${JSON.stringify([...target, "--url"])}); require(${JSON.stringify(CLI)});`;
  writeFileSync(join(folder, "cli.cjs"), wrapper);
  writeFileSync(join(folder, "package.json"), JSON.stringify({ bin: { proofwalk: "cli.cjs" } }));
  const { failed } = await node([resolve(values.cases ?? "../shared/actions", "run.mjs")]);
  if (failed) process.exitCode = 1;
}

async function shop() {
  const [site, out] = [await startShop(), resolve(values.out ?? join(folder, "run"))];
  const limit = values["max-time"] ? ["--max-time", values["max-time"]] : [];
  await node([CLI, "explore", ...target, "--url", site.url, "--model", "scout", "--out", out, ...limit]);
  await site.close();
  const { findings, steps, status } = JSON.parse(readFileSync(join(out, "report.json"), "utf8"));
  const planted = JSON.parse(readFileSync("examples/shop/defects.json", "utf8"));
  const others = findings.map(({ kind }) => kind);
  const missed = planted.filter(({ kind }) => !(others.includes(kind) && others.splice(others.indexOf(kind), 1)));
  console.log(
    `${planted.length - missed.length} of ${planted.length} planted defects, by kind, in ${steps.length} steps (${status})`,
  );
  for (const { kind, what } of missed) console.log(`missed ${kind}: ${what}`);
  for (const kind of others) console.log(`not planted: ${kind}`);
}

try {
  for (const [name, score] of Object.entries({ actions, shop }))
    if (parts.length === 0 || parts.includes(name)) await score();
} finally {
  await server.stop();
  rmSync(folder, { recursive: true, force: true });
}
