import { aptInstall, fail, onPath, output, run, runAsRoot } from "./shell.mjs";

const SYSTEM_INSTALLS = {
  "apt-get": () => aptInstall(["chromium", "fonts-liberation"], { ask: true }),
  dnf: () => runAsRoot(["dnf", "install", "-y", "chromium"], { ask: true }),
  pacman: () => runAsRoot(["pacman", "-S", "--noconfirm", "chromium"], { ask: true }),
  apk: () => runAsRoot(["apk", "add", "chromium", "font-liberation"], { ask: true }),
  brew: () => run("brew", ["install", "--cask", "google-chrome"]),
};

/** proofwalk's own search decides, and the browser must also start: a download can lack system libraries. */
function browserWorks() {
  const reply = output(process.execPath, ["dist/cli.cjs", "snapshot", "scripts/setup/ready.html", "--json"]);
  return reply.startsWith("{") && JSON.parse(reply).exit === 0;
}

export function ensureBrowser() {
  if (browserWorks()) return;
  console.error("No working Chrome, Edge or Chromium was found. Trying Playwright's download.");
  const download = ["node_modules/playwright-core/cli.js", "install", "chromium", "--no-shell"];
  if (run(process.execPath, download, { timeout: 300_000, stdio: "ignore" }) && browserWorks()) return;
  const manager = Object.keys(SYSTEM_INSTALLS).find(onPath);
  if (manager) console.error(`That did not work. Trying ${manager}.`);
  if (manager && SYSTEM_INSTALLS[manager]() && browserWorks()) return;
  fail("No browser could be set up. Install Chrome, Edge or Chromium, or set PROOFWALK_BROWSER to its path.");
}
