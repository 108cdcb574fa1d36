import { existsSync } from "node:fs";
import { execa } from "execa";
import sharp from "sharp";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { CLI } from "../support/cli.js";
import { eventually, familyOf, untilGone } from "../support/processes.js";
import { serveSite } from "../support/site.js";
import { connect, httpServer } from "./clients.js";

const site = await serveSite();
afterAll(() => site.close());
const target = site.page(`<label>Token <input id="token"></label> <p id="out">Idle</p>
  <button onclick="out.textContent += ' ' + token.value; hit('sent ' + token.value)">Send</button>
  <button onclick="hit('too far')">Next</button>`);

describe.each(["stdio", "http"] as const)("the SDK's client on %s", (kind) => {
  let client: Awaited<ReturnType<typeof connect>>;
  beforeAll(async () => {
    client = await connect(kind, ["--allow-env", "SHOP_*"], { SHOP_TOKEN: "plum-marmot", OTHER: "walrus" });
  });
  afterAll(() => client.close());

  it("lists at most 8 annotated tools in 9,000 characters", () => {
    expect(client.tools.length).toBeLessThanOrEqual(8);
    expect(JSON.stringify({ tools: client.tools }).length).toBeLessThanOrEqual(9000);
    for (const tool of client.tools) {
      expect(tool.annotations.readOnlyHint).toEqual(expect.any(Boolean));
      expect(tool.outputSchema?.type).toBe("inline" in tool.inputSchema.properties ? undefined : "object");
      // Gemini takes no list of types and no union.
      expect(JSON.stringify(tool.inputSchema)).not.toMatch(/"type":\[|anyOf|oneOf|"const"/);
    }
  });

  it.each([
    ["act", { target, steps: ["pres:Send"] }, /Did you mean "press"/],
    ["act", { target, step: ["press:Send"] }, /Did you mean "steps"/],
    ["command", { args: ["skill", "install"] }, /not served/],
    ["explore", { target, model: "openai", baseUrl: site.url }, /--base-url is not taken/],
    ["command", { args: ["run", "-"] }, /no standard input/],
  ])("answers bad input to %s as an error that a model can read", async (tool, input, message) => {
    expect(await client.call(tool, input)).toMatchObject({
      isError: true,
      content: [{ text: expect.stringMatching(message) }],
    });
  });

  it("refuses a request over the limit, and goes on", async () => {
    await expect(client.call("act", { target, steps: ["x".repeat(8_100_000)] })).rejects.toThrow(/limit of 8 MB/);
    expect((await client.call("command", { args: ["help", "steps"] })).content[0].text).toContain("drag:FROM->TO");
  });

  it("reads only the variables that were allowed, and sends rising progress", async () => {
    site.hits.length = 0;
    const refused = await client.call("act", {
      target,
      steps: ["press:Send", "set:Token={{OTHER}}"],
      viewport: "1600x900",
    });
    expect(refused).toMatchObject({ isError: true, content: [{ text: expect.stringContaining("--allow-env OTHER") }] });
    const seen: number[] = [];
    const onprogress = ({ progress }) => seen.push(progress);
    const sent = await client.call(
      "act",
      { target, steps: ["set:Token={{SHOP_TOKEN}}", "press:Send"] },
      { onprogress },
    );
    expect(sent.content).toEqual([{ type: "text", text: expect.stringContaining("Idle {{SHOP_TOKEN}}") }]);
    expect(JSON.stringify(sent)).not.toContain("marmot");
    expect(seen.slice(0, 2)).toEqual([1, 2]);
    await eventually(() => expect(site.hits).toEqual(["sent plum-marmot"]));
  });

  it("gives a picture inline only when asked, and downscaled", async () => {
    const saved = await client.call("capture", { target });
    expect([saved.content.length, existsSync(saved.structuredContent.data.picture)]).toEqual([1, true]);
    const shown = await client.call("capture", { target, annotate: true, inline: true });
    // Clients drop the picture of a result that has structured content.
    expect([shown.structuredContent, shown._meta["proofwalk/result"].exit]).toEqual([undefined, 0]);
    const [, image] = shown.content;
    expect(await sharp(Buffer.from(image.data, "base64")).metadata()).toMatchObject({ width: 1280, height: 720 });
  });

  it("sends no further step after a cancellation", async () => {
    const stop = new AbortController();
    const options = { signal: stop.signal, onprogress: () => stop.abort() };
    await expect(client.call("act", { target, steps: ["wait:Never@600", "press:Next"] }, options)).rejects.toThrow();
    expect((await client.call("snapshot", { target })).content[0].text).toContain("Idle {{SHOP_TOKEN}}");
    expect(site.hits).not.toContain("too far");
  });

  it("writes the report of what was driven", async () => {
    await client.call("note", { target, element: "Send", summary: "It gives no receipt" });
    const { data } = (await client.call("report", { run: target })).structuredContent;
    expect(data.findings).toContainEqual(expect.objectContaining({ summary: "It gives no receipt" }));
  });
});

const CLIENT = `
  import { Client } from "@modelcontextprotocol/sdk/client/index.js";
  import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
  import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
  const [target, cli, url] = process.argv.slice(1);
  const client = new Client({ name: "doomed", version: "1" });
  const stdio = { command: process.execPath, args: [cli, "mcp"], env: process.env };
  await client.connect(url ? new StreamableHTTPClientTransport(new URL(url)) : new StdioClientTransport(stdio));
  await client.callTool({ name: "act", arguments: { target, steps: ["press:Send", "wait:Never@600"] } });`;

it.each(["stdio", "http"])("no browser outlives a client on %s that is killed in mid-call", async (kind) => {
  const server = kind === "http" ? await httpServer() : undefined;
  onTestFinished(() => server?.stop());
  site.hits.length = 0;
  const args = ["--input-type=module", "-e", CLIENT, target, CLI, server?.url ?? ""];
  const client = execa(process.execPath, args, { reject: false, stdio: "ignore" });
  await eventually(() => expect(site.hits).toHaveLength(1));
  const started = familyOf(server?.pid ?? client.pid).slice(1);
  expect(started.length).toBeGreaterThan(2);
  client.kill("SIGKILL");
  await untilGone(started);
});
