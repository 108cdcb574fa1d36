// The functions that exported Playwright tests carry with them, as text in TypeScript and in JavaScript.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";

const FOLDER = "src/findings/export/playwright/helpers";

function helperIn(file) {
  const source = readFileSync(join(FOLDER, file), "utf8").replaceAll("\r\n", "\n");
  const ts = source.replace(/^import .*\n|^export /gm, "").trim();
  const comment = /^\/\*\*.*?\*\/\n/s.exec(ts)[0];
  return {
    ts,
    js: comment + transformSync(ts, { loader: "ts" }).code.trim(),
    types: source.match(/\b(BrowserContext|Frame|Locator|Page)\b(?=.*"@playwright)/g) ?? [],
    needs: [...source.matchAll(/from "\.\/(\w+)\.js"/g)].map((match) => match[1]),
  };
}

export function buildPlaywrightHelpers() {
  const files = readdirSync(FOLDER).filter((file) => file.endsWith(".ts"));
  const helpers = Object.fromEntries(files.map((file) => [file.slice(0, -3), helperIn(file)]));
  writeFileSync("dist/playwright-helpers.json", JSON.stringify(helpers));
}
