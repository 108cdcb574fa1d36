// Makes a fresh clone ready: packages, the build and a browser. With --tests, also the programs that the tests drive.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { ensureBrowser } from "./setup/browser.mjs";
import { fail, npm, run } from "./setup/shell.mjs";
import { ensureTestPrograms } from "./setup/test-programs.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const [major, minor] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 20))
  fail(`proofwalk needs Node 20.20 or later, and this is ${process.version}.`);

const STAMP = "node_modules/.proofwalk-lock";
const lock = createHash("sha256").update(readFileSync("package-lock.json")).digest("hex");
if (!existsSync(STAMP) || readFileSync(STAMP, "utf8") !== lock) {
  const flags = ["--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"];
  if (!npm(["ci", ...flags])) fail("npm ci failed. Its output is above.");
  writeFileSync(STAMP, lock);
}
if (!run(process.execPath, ["scripts/build.mjs"])) fail("The build failed. Its output is above.");

if (process.argv.includes("--tests")) ensureTestPrograms();
ensureBrowser();
