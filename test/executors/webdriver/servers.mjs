// The real programs that the WebDriver tests and bench/webdriver.mjs start. All listen on loopback alone.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { execa } from "execa";
import getPort from "get-port";
import retry from "p-retry";

const APPIUM_HOME = process.env.APPIUM_HOME ?? resolve("node_modules/.cache/proofwalk-appium");

export const appiumHas = (name) => existsSync(join(APPIUM_HOME, "node_modules", name));

const stopper = (child) => async () => {
  child.kill();
  await child;
};

export async function startAppium() {
  const port = await getPort({ host: "127.0.0.1" });
  const url = `http://127.0.0.1:${port}`;
  const args = ["--address=127.0.0.1", `--port=${port}`, "--log-level=error", "--allow-insecure=*:session_discovery"];
  // Appium has no telemetry. npm, which it may run, would look for an update.
  const env = { APPIUM_HOME, npm_config_update_notifier: "false", npm_config_offline: "true" };
  const program = join(APPIUM_HOME, "node_modules/appium/index.js");
  const server = execa(process.execPath, [program, "server", ...args], { cwd: APPIUM_HOME, env, reject: false });
  await retry(() => fetch(`${url}/status`), { retries: 600, factor: 1, minTimeout: 200 });
  return { url, stop: stopper(server) };
}

/** For Appium's Chromium driver, with a browser and a chromedriver that are installed. Nothing is downloaded. */
export const chromiumCapabilities = async (binary, chromedriver) => ({
  platformName: "linux",
  browserName: "chrome",
  "appium:automationName": "Chromium",
  "appium:executable": chromedriver,
  // Appium ends any chromedriver that is on the port which it is about to use.
  "appium:chromedriverPort": await getPort({ host: "127.0.0.1" }),
  "appium:autodownloadEnabled": false,
  "goog:chromeOptions": {
    binary,
    args: [
      ...["--headless", "--disable-gpu", "--disable-component-update", "--no-proxy-server"],
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  },
});

/** WebKitGTK has no headless mode. */
export async function startDisplay() {
  const args = ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1600x1200x24"];
  const xvfb = execa("Xvfb", args, { reject: false });
  const [number] = await once(xvfb.stdout, "data");
  return { env: { DISPLAY: `:${String(number).trim()}`, NO_AT_BRIDGE: "1" }, stop: stopper(xvfb) };
}
