// proofwalk and its peers behind one shape. Each is used as its own README says, with telemetry and update checks off.
import { chmodSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { execa } from "execa";
import { SCRATCH } from "../apps.mjs";

export const PEERS = {
  "@playwright/mcp": "0.0.86",
  "@playwright/cli": "0.1.22",
  "chrome-devtools-mcp": "1.13.0",
  "agent-browser": "0.41.2",
};
const FOLDER = join(SCRATCH, "peers");
const CLI = fileURLToPath(new URL("../../dist/cli.cjs", import.meta.url));
const bin = (name) => join(FOLDER, "node_modules/.bin", name);
const AGENT_BROWSER = join(FOLDER, `node_modules/agent-browser/bin/agent-browser-${process.platform}-${process.arch}`);

export async function installPeers() {
  const ready = join(FOLDER, `ready-${Object.values(PEERS).join("-")}`);
  if (existsSync(ready)) return;
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(join(FOLDER, "package.json"), JSON.stringify({ dependencies: PEERS }));
  await execa("npm", ["install", "--ignore-scripts", "--no-audit", "--no-fund"], { cwd: FOLDER });
  chmodSync(AGENT_BROWSER, 0o755);
  writeFileSync(ready, "");
}

/** `home` is a scratch folder for all that they write. */
export async function createDrivers(home) {
  // Extra certificates add the same delay to every start of Node, which would flatter the ratio to bare Node.
  const { NODE_EXTRA_CA_CERTS: _certificates, ...inherited } = process.env;
  const listed = await execa(process.execPath, [CLI, "list", "--json"]);
  const browser =
    process.env.PROOFWALK_BROWSER ?? JSON.parse(listed.stdout).data.found.find(({ kind }) => kind === "browser").detail;
  const env = {
    ...inherited,
    HOME: home,
    PROOFWALK_HOME: join(home, "proofwalk"),
    PROOFWALK_BROWSER: browser,
    NO_UPDATE_NOTIFIER: "1",
    CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS: "1",
    CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: "1",
    PLAYWRIGHT_MCP_EXECUTABLE_PATH: browser,
    PLAYWRIGHT_MCP_SANDBOX: "false",
    PLAYWRIGHT_MCP_VIEWPORT_SIZE: "1280x800",
    AGENT_BROWSER_EXECUTABLE_PATH: browser,
    AGENT_BROWSER_ARGS: "--no-sandbox",
    AGENT_BROWSER_DEFAULT_TIMEOUT: "120000",
  };
  const run = async (file, ...args) => (await execa(file, args, { cwd: home, env, extendEnv: false })).stdout;
  const node = (...args) => run(process.execPath, ...args);

  async function connect(...args) {
    const client = new Client({ name: "bench", version: "1" });
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args, env, cwd: home, stderr: "ignore" }),
    );
    const call = async (name, input = {}) => {
      const { content } = await client.callTool({ name, arguments: input }, undefined, { timeout: 300_000 });
      return content.map(({ text }) => text ?? "").join("\n");
    };
    return { call, close: () => client.close() };
  }

  /** Each opens a page, and gives what it can do there. `snapshot` returns its text. */
  return {
    async proofwalk(target) {
      const { call, close } = await connect(CLI, "mcp");
      const snapshot = () => call("snapshot", { target });
      const ref = /(e\d+) button "Count up"/.exec(await snapshot())[1];
      return {
        click: () => call("act", { target, steps: [`press:${ref}`] }),
        dead: () => call("act", { target, steps: ["press:id:dead"] }),
        annotate: () => call("capture", { target, annotate: true }),
        // The checks of a new screen would otherwise run during a peer's turn.
        rest: () => call("check", { target }),
        snapshot,
        close,
      };
    },

    async "Playwright MCP"(url) {
      const { call, close } = await connect(bin("playwright-mcp"), "--headless", "--isolated", "--no-sandbox");
      await call("browser_navigate", { url });
      const snapshot = () => call("browser_snapshot");
      const target = /button "Count up".*?\[ref=(\w+)\]/.exec(await snapshot())[1];
      return { click: () => call("browser_click", { target }), snapshot, close };
    },

    async "DevTools MCP"(url) {
      const flags = [
        "--headless",
        "--isolated",
        "--no-usage-statistics",
        "--no-performance-crux",
        "--no-page-id-routing",
      ];
      const launch = ["--executablePath", browser, "--chromeArg=--no-sandbox", "--viewport", "1280x800"];
      const { call, close } = await connect(bin("chrome-devtools-mcp"), ...flags, ...launch);
      await call("navigate_page", { url, timeout: 120_000 });
      let uid = "";
      const reading = async (reply) => {
        const text = await reply;
        uid = /uid=(\S+) button "Count up"/.exec(text)[1];
        return text;
      };
      const snapshot = () => reading(call("take_snapshot"));
      await snapshot();
      return { click: () => reading(call("click", { uid, includeSnapshot: true })), snapshot, close };
    },

    async "agent-browser"(url) {
      const call = (...args) => run(AGENT_BROWSER, ...args);
      await call("open", url);
      const snapshot = () => call("snapshot");
      await snapshot();
      return {
        // It gives no verdict and no diff, so its click is made only to change the page.
        change: () => call("click", "#count"),
        annotate: () => call("screenshot", "--annotate", join(home, "annotated.png")),
        snapshot,
        close: () => call("close"),
      };
    },

    async "proofwalk CLI"(url) {
      await node(CLI, "session", "open", url, "--as", "bench");
      return { command: () => node(CLI, "snapshot", "@bench"), close: () => node(CLI, "session", "close", "bench") };
    },

    async "Playwright CLI"(url) {
      const call = (...args) => node(bin("playwright-cli"), ...args);
      await call("open", url);
      return { command: () => call("snapshot"), close: () => call("close") };
    },

    "bare Node": async () => ({ command: () => node("-e", "0"), close() {} }),
  };
}
