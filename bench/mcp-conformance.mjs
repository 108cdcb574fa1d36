// Runs the server scenarios of the MCP conformance suite against `proofwalk mcp --http`. The suite needs Node 22.
//   node bench/mcp-conformance.mjs
import { mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import pRetry from "p-retry";
import { CLI } from "./explore-cli.mjs";
import { freePort } from "./free-port.mjs";

const SUITE = "@modelcontextprotocol/conformance@0.1.16";
/** These call a tool of the suite's own sample server, or a feature that proofwalk does not advertise. */
const NOT_APPLICABLE = /^(tools-call|json-schema|elicitation|resources|prompts|logging|completion|server-sse-polling)/;

if (Number.parseInt(process.versions.node, 10) < 22) throw new Error(`${SUITE} needs Node 22 or later.`);
const out = mkdtempSync(join(tmpdir(), "proofwalk-conformance-"));
const port = await freePort();
const url = `http://127.0.0.1:${port}/mcp`;
const server = execa(process.execPath, [CLI, "mcp", "--http", port], { reject: false });
try {
  await pRetry(() => fetch(url), { retries: 100, factor: 1, minTimeout: 200 });
  await execa("npx", ["--yes", SUITE, "server", "--url", url, "--suite", "all", "-o", out], { reject: false });
} finally {
  server.kill();
}

const scenarios = readdirSync(out).map((folder) => ({
  name: folder.replace(/^server-|-\d{4}-\d\d-\d\dT.*$/g, ""),
  checks: JSON.parse(readFileSync(join(out, folder, "checks.json"), "utf8")),
}));
const applicable = scenarios.filter(({ name }) => !NOT_APPLICABLE.test(name));
const failed = applicable.filter(({ checks }) => checks.some(({ status }) => status === "FAILURE"));
for (const each of applicable) console.log(`${failed.includes(each) ? "FAILED" : "passed"} ${each.name}`);
console.log(`${scenarios.length - applicable.length} of ${scenarios.length} scenarios do not apply. Details: ${out}`);
process.exitCode = applicable.length > 0 && failed.length === 0 ? 0 : 1;
