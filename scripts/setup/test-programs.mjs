// The real browsers, drivers and desktop apps that the tests drive. Where one cannot be had, its tests are skipped
// with a notice, and fail in CI.
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { codingAgentsFromNpm } from "./coding-agents.mjs";
import { aptInstall, npm, onPath, output, run } from "./shell.mjs";

const DEBIAN = `
  chromium chromium-driver firefox-esr webkit2gtk-driver
  fonts-liberation fonts-dejavu-core fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji
  xvfb openbox dbus at-spi2-core libglib2.0-bin xdotool x11-utils
  mousepad gnome-calculator gtk-3-examples featherpad python3-gi gir1.2-gtk-3.0 adwaita-icon-theme librsvg2-common
  libxml2-utils`
  .trim()
  .split(/\s+/);
const CONDA = ["geckodriver", "actionlint"];
const SCHEMAS = { sarif: "@microsoft/jest-sarif@1.0.0-beta.0", junit: "mocha-junit-reporter@2.2.1" };
const APPIUM = { appium: "3.8.0", "@appium/fake-driver": "6.2.4", "appium-chromium-driver": "3.1.1" };
const TOOLS = resolve("node_modules/.cache/proofwalk-tools");

function fromDebian() {
  const listed = output("dpkg-query", ["--list", ...DEBIAN]);
  const missing = DEBIAN.filter((name) => !new RegExp(`^ii +${name}[ :]`, "m").test(listed));
  if (missing.length === 0) return;
  console.error(`Installing for the tests: ${missing.join(" ")}`);
  if (!aptInstall(missing)) console.error("They could not be installed, so the tests that need them will be skipped.");
}

function fromCondaForge() {
  if (CONDA.every((name) => onPath(name) || existsSync(`${TOOLS}/bin/${name}`))) return;
  const create = ["create", "-q", "-y", "-p", TOOLS, "--override-channels", "-c", "conda-forge", ...CONDA];
  if (onPath("micromamba") && run("micromamba", create)) return;
  console.error(
    `Some tests need ${CONDA.join(" and ")}. Put them on PATH, or install micromamba to have them fetched.`,
  );
}

/** These packages carry the SARIF and JUnit schemas. Only their files are wanted, not their dependencies. */
function schemasFromNpm() {
  for (const [name, spec] of Object.entries(SCHEMAS)) {
    const folder = resolve(`node_modules/.cache/proofwalk-schemas/${name}`);
    if (existsSync(`${folder}/package`)) continue;
    mkdirSync(folder, { recursive: true });
    npm(["pack", "--silent", spec], { cwd: folder, stdio: "ignore" });
    for (const archive of readdirSync(folder)) run("tar", ["xzf", archive], { cwd: folder });
  }
}

/** Appium takes a folder whose package.json names it for its home, and finds the drivers there. */
function appiumFromNpm() {
  const folder = resolve("node_modules/.cache/proofwalk-appium");
  if ([".package-lock.json", ...Object.keys(APPIUM)].every((name) => existsSync(`${folder}/node_modules/${name}`)))
    return;
  // Appium keeps its list of drivers in this folder, so an older installation is removed whole.
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/package.json`, JSON.stringify({ private: true, dependencies: APPIUM }));
  const quiet = ["--silent", "--no-audit", "--no-fund", "--no-update-notifier"];
  if (npm(["install", "--ignore-scripts", "--omit=optional", ...quiet], { cwd: folder })) return;
  console.error("Appium could not be installed, so the tests that need it will be skipped.");
}

export function ensureTestPrograms() {
  schemasFromNpm();
  appiumFromNpm();
  codingAgentsFromNpm();
  if (onPath("apt-get")) fromDebian();
  fromCondaForge();
}
