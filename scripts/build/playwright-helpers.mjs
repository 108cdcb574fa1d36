// The functions that exported Playwright tests carry with them, as text in TypeScript and in JavaScript.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { transformSync } from "esbuild";

/** Those outside the first folder are what proofwalk's own steps run, so that a test judges as they do. */
const FOLDERS = ["src/findings/export/playwright/helpers", "src/snapshot/shared"];
const PAGE_FUNCTIONS = ["executors/web/page/dom/levelsToCard.ts", "executors/web/page/dom/wrapAsTranslated.ts"];

function helperIn(file) {
  const source = readFileSync(file, "utf8").replaceAll("\r\n", "\n");
  const ts = source.replace(/^import .*\n|^\/\/ biome.*\n|^export /gm, "").trim();
  const comment = /^\/\*\*.*?\*\/\n/s.exec(ts)[0];
  return {
    ts,
    js: comment + transformSync(ts, { loader: "ts" }).code.trim(),
    types: source.match(/\b(BrowserContext|Frame|Locator|Page)\b(?=.*"@playwright)/g) ?? [],
    needs: [...source.matchAll(/from "\.[^"]*\/(\w+)\.js"/g)].map((match) => match[1]),
  };
}

export function buildPlaywrightHelpers() {
  const files = [
    ...FOLDERS.flatMap((folder) => readdirSync(folder).map((file) => join(folder, file))),
    ...PAGE_FUNCTIONS,
  ].filter((file) => file.endsWith(".ts"));
  const helpers = Object.fromEntries(files.map((file) => [basename(file, ".ts"), helperIn(file)]));
  writeFileSync("dist/playwright-helpers.json", JSON.stringify(helpers));
}
