import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { ProofwalkError } from "../../../src/core/errors.js";
import { isProgram } from "../../shared/is-program.js";

export interface FoundBrowser {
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

function placesOf(command: string, env: NodeJS.ProcessEnv): string[] {
  if (/[/\\]/.test(command)) return [command];
  return (env.PATH ?? "").split(delimiter).flatMap((folder) => (folder ? join(folder, command) : []));
}

/** Where a browser may be on a system, most likely first. */
export function candidates(system: NodeJS.Platform, env: NodeJS.ProcessEnv): FoundBrowser[] {
  return BROWSERS.flatMap(({ name, commands, windows }) => {
    const roots = [env.LOCALAPPDATA, env.PROGRAMFILES, env["PROGRAMFILES(X86)"]];
    const bundles = ["/", homedir()].map((root) => join(root, "Applications", `${name}.app/Contents/MacOS/${name}`));
    const paths =
      system === "win32"
        ? roots.flatMap((root) => (root ? join(root, windows) : []))
        : [...(system === "darwin" ? bundles : []), ...commands.flatMap((command) => placesOf(command, env))];
    return paths.map((path) => ({ name, path }));
  });
}

/** Loading Playwright takes a while, so this comes last. */
async function playwrightDownload(): Promise<FoundBrowser[]> {
  const { chromium } = await import("playwright-core");
  const path = chromium.executablePath();
  return isProgram(path) ? [{ name: "Playwright's Chromium", path }] : [];
}

/** The browsers that can be used, the one that will be first. */
export async function installedBrowsers(env = process.env): Promise<FoundBrowser[]> {
  const chosen = env.PROOFWALK_BROWSER;
  if (chosen) {
    const path = placesOf(chosen, env).find(isProgram);
    if (path) return [{ name: "PROOFWALK_BROWSER", path }];
    throw new ProofwalkError(`PROOFWALK_BROWSER is ${chosen}, which is not a program. Correct it, or unset it.`);
  }
  const found = candidates(process.platform, env).filter(({ path }) => isProgram(path));
  const distinct = found.filter(
    (each, index) => found.findIndex(({ path }) => realpathSync(path) === realpathSync(each.path)) === index,
  );
  return distinct.length > 0 ? distinct : playwrightDownload();
}

export async function findBrowser(env = process.env): Promise<FoundBrowser> {
  const [first] = await installedBrowsers(env);
  if (!first) throw new ProofwalkError(`No browser was found. ${INSTALL_HINT}`);
  return first;
}
