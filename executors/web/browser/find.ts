import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import which from "which";
import { ProofwalkError } from "../../../src/core/errors.js";

interface FoundBrowser {
  name: string;
  path: string;
}

const BROWSERS = [
  {
    name: "Google Chrome",
    commands: ["google-chrome-stable", "google-chrome", "/opt/google/chrome/chrome"],
    windows: "Google/Chrome/Application/chrome.exe",
  },
  {
    name: "Microsoft Edge",
    commands: ["microsoft-edge-stable", "microsoft-edge", "/opt/microsoft/msedge/msedge"],
    windows: "Microsoft/Edge/Application/msedge.exe",
  },
  {
    name: "Chromium",
    commands: ["chromium", "chromium-browser", "/snap/bin/chromium"],
    windows: "Chromium/Application/chrome.exe",
  },
];

export const INSTALL_HINT =
  "Install Chrome, Edge or Chromium, run `npx playwright-core install chromium`, or set PROOFWALK_BROWSER to a browser's path.";

/** The names and places that a browser may have on this system, most likely first. */
function candidates({ name, commands, windows }: (typeof BROWSERS)[number]): string[] {
  const { platform, env } = process;
  const roots = [env.LOCALAPPDATA, env.PROGRAMFILES, env["PROGRAMFILES(X86)"]];
  if (platform === "win32") return roots.flatMap((root) => (root ? join(root, windows) : []));
  const bundles = ["/", homedir()].map((root) => join(root, "Applications", `${name}.app/Contents/MacOS/${name}`));
  return [...(platform === "darwin" ? bundles : []), ...commands];
}

function programsCalled(name: string, command: string): FoundBrowser[] {
  return (which.sync(command, { all: true, nothrow: true }) ?? []).map((path) => ({ name, path }));
}

/** Loading Playwright takes a while, so this comes last. */
async function playwrightDownload(): Promise<FoundBrowser[]> {
  const { chromium } = await import("playwright-core");
  return programsCalled("Playwright's Chromium", chromium.executablePath());
}

/** The browsers that can be used, the one that will be first. */
export async function installedBrowsers(): Promise<FoundBrowser[]> {
  const chosen = process.env.PROOFWALK_BROWSER;
  if (chosen) {
    const [found] = programsCalled("PROOFWALK_BROWSER", chosen);
    if (found) return [found];
    throw new ProofwalkError(`PROOFWALK_BROWSER is ${chosen}, which is not a program. Correct it, or unset it.`);
  }
  const found = BROWSERS.flatMap((each) => candidates(each).flatMap((command) => programsCalled(each.name, command)));
  const distinct = found.filter(
    (each, index) => found.findIndex(({ path }) => realpathSync(path) === realpathSync(each.path)) === index,
  );
  return distinct.length > 0 ? distinct : playwrightDownload();
}

export async function findBrowser(): Promise<FoundBrowser> {
  const [first] = await installedBrowsers();
  if (!first) throw new ProofwalkError(`No browser was found. ${INSTALL_HINT}`);
  return first;
}
