// Node-RED's editor on loopback, with no flows. It can run code, so it never runs as root.
import { spawn } from "node:child_process";
import { chownSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pRetry from "p-retry";
import { freePort } from "./free-port.mjs";

const NOBODY = 65534;

/** It calls nobody: no telemetry, update check, catalogue or installing. */
const SETTINGS = {
  uiHost: "127.0.0.1",
  flowFile: "flows.json",
  telemetry: { enabled: false, updateNotification: false },
  externalModules: { autoInstall: false, palette: { allowInstall: false }, modules: { allowInstall: false } },
  editorTheme: { palette: { catalogues: [] } },
};

export async function serveNodeRed(root) {
  const [home, port] = [mkdtempSync(join(tmpdir(), "proofwalk-node-red-")), await freePort()];
  const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (user.uid) chownSync(home, NOBODY, NOBODY);
  writeFileSync(join(home, "settings.js"), `module.exports = ${JSON.stringify({ ...SETTINGS, uiPort: port })};`);
  const options = { ...user, cwd: home, env: { HOME: home }, stdio: "ignore" };
  const server = spawn(process.execPath, [join(root, "red.js"), "--userDir", home, "--no-telemetry"], options);
  const close = () => {
    server.kill("SIGKILL");
    rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  };
  process.once("exit", close);
  const origin = `http://127.0.0.1:${port}`;
  await pRetry(() => fetch(origin), { retries: 200, factor: 1, minTimeout: 300 });
  return { origin, url: `${origin}/`, close };
}
