import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { execa } from "execa";
import { CLI } from "../support/cli.js";
import { scratch } from "../support/scratch.js";

/** `proofwalk mcp --http` on a free port. */
export async function httpServer(flags: string[] = [], env: Record<string, string> = {}) {
  const child = execa(process.execPath, [CLI, "mcp", "--http", "0", ...flags], { cwd: scratch(), env, reject: false });
  const url = await new Promise<string>((ready, failed) => {
    child.stderr.on("data", (text) => /http:\S+/.exec(String(text))?.forEach(ready));
    child.then(({ stderr }) => failed(new Error(stderr)));
  });
  const stop = async () => {
    child.kill();
    return (await child).exitCode;
  };
  return { url, pid: child.pid as number, stop };
}

/** The SDK's own client, on a server of its own. Listing the tools makes it check each result against its schema. */
export async function connect(kind: "stdio" | "http", flags: string[] = [], more: Record<string, string> = {}) {
  // On a busy machine a call must not turn into a job.
  const env = { PROOFWALK_MCP_WAIT: "120", ...more };
  const server = kind === "http" ? await httpServer(flags, env) : undefined;
  const args = [CLI, "mcp", ...flags];
  const transport = server
    ? new StreamableHTTPClientTransport(new URL(server.url))
    : new StdioClientTransport({ command: process.execPath, args, cwd: scratch(), env: { ...process.env, ...env } });
  const client = new Client({ name: "test", version: "1" });
  await client.connect(transport);
  const { tools } = await client.listTools();
  return {
    tools,
    pid: server?.pid ?? transport.pid,
    call: (name: string, input: object, options = {}) =>
      client.callTool({ name, arguments: input }, undefined, { timeout: 120_000, ...options }),
    async close() {
      await client.close();
      await server?.stop();
    },
  };
}
