import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { afterAll, describe, expect, it, vi } from "vitest";
import { findCommand } from "../../src/cli/parse.js";
import { checkAccess } from "../../src/mcp/http-access.js";
import { relay } from "../../src/mcp/relay/client.js";
import { proofwalk, proofwalkJson } from "../support/cli.js";
import { eventually, familyOf, untilGone } from "../support/processes.js";
import { scratch } from "../support/scratch.js";
import { serveSite } from "../support/site.js";
import { httpServer } from "./clients.js";

const TOKEN = "sixteen-or-more-letters";
const server = await httpServer([], { PROOFWALK_TOKEN: TOKEN });
const site = await serveSite();
afterAll(() => Promise.all([server.stop(), site.close()]));

function statusOf(path: string, headers: Record<string, string>): Promise<number | undefined> {
  const params = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  const usual = { "content-type": "application/json", accept: "application/json, text/event-stream" };
  const options = { method: "POST", headers: { ...usual, authorization: `Bearer ${TOKEN}`, ...headers } };
  return new Promise((answered, failed) =>
    request(new URL(path, server.url), options, (response) => answered(response.resume().statusCode))
      .on("error", failed)
      .end(JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params })),
  );
}

it.each([
  [{}, 200],
  [{ origin: "http://localhost:3000" }, 403],
  [{ origin: "null" }, 403],
  [{ host: "other.example" }, 403],
  [{ host: "localhost.other.example" }, 403],
  [{ "content-type": "text/plain" }, 415],
  [{ authorization: "Bearer wrong" }, 401],
])("answers %j with %i, for MCP and the relay alike", async (headers, status) => {
  expect([await statusOf("/mcp", headers), await statusOf("/relay", headers)]).toEqual([status, status]);
});

it("beyond loopback it needs a token, and still refuses a foreign name", async () => {
  const { exit, stderr } = await proofwalk(["mcp", "--http", "0", "--host", "0.0.0.0"]);
  expect([exit, stderr]).toEqual([64, expect.stringContaining("needs a token")]);
  const rules = { host: "0.0.0.0", allowHost: ["mac.example"], token: TOKEN };
  const from = (host: string) => () =>
    checkAccess({ method: "GET", headers: { host, authorization: `Bearer ${TOKEN}` } }, rules);
  for (const host of ["192.0.2.7:7331", "mac.example"]) expect(from(host)).not.toThrow();
  expect(from("other.example")).toThrow(/--allow-host/);
});

describe("with PROOFWALK_HOST", () => {
  const cwd = scratch();
  const env = {
    PROOFWALK_HOST: server.url,
    PROOFWALK_TOKEN: TOKEN,
    PROOFWALK_HOME: scratch(),
    SHOP_TOKEN: "plum-marmot",
  };
  const relayed = (...line: string[]) => proofwalk(line, { cwd, env });
  const page = site.page(`<label>Token <input onchange="hit(value)"></label> <button>Dead</button>`);

  it("the CLI drives a session in the server, and gets its files back", async () => {
    await relayed("session", "open", page, "--as", "far", "--no-checks");
    expect(familyOf(server.pid).length).toBeGreaterThan(2);
    writeFileSync(join(cwd, "j.json"), JSON.stringify({ steps: ["set:Token={{SHOP_TOKEN}}", "press:Dead"] }));
    const { exit, data } = await proofwalkJson(["run", "j.json", "--session", "far", "--out", "steps"], { cwd, env });
    expect([exit, data.steps.map((step) => step.verdict)]).toEqual([3, ["changed", "no_effect"]]);
    expect(data.steps[0].artifacts.filter(existsSync)).toEqual([join(cwd, "steps", "step-01.png")]);
    await eventually(() => expect(site.hits).toEqual(["plum-marmot"]));

    expect((await relayed("capture", "@far", "--out", "a/b.png")).stdout).toContain(`Saved ${join(cwd, "a/b.png")}`);
    const { folder } = (await proofwalkJson(["report", "@far"], { cwd, env })).data;
    expect(folder.startsWith(join(cwd, "runs"))).toBe(true);
    expect(readFileSync(join(folder, "report.md"), "utf8")).toContain("{{SHOP_TOKEN}}");
  });

  it("it says when a command cannot be relayed", async () => {
    const [upload, use] = await Promise.all([relayed("upload", "@far", "j.json"), relayed("use", "--clear")]);
    expect(upload).toMatchObject({ exit: 1, stderr: expect.stringMatching(/cannot be relayed.*j.json/) });
    expect(use).toMatchObject({ exit: 0, stderr: expect.stringMatching(/cannot be relayed.*runs here/) });
  });

  it("a secret is not sent over plain HTTP beyond loopback", async () => {
    // Already aborted, so that no connection could be made even if the guard failed.
    const caller = { cwd, signal: AbortSignal.abort(), progress: vi.fn(), variables: async () => () => "plum" };
    const sending = relay(
      "http://host.invalid",
      findCommand(["type"]).command,
      { target: "@far", text: "{{A}}" },
      caller,
    );
    await expect(sending).rejects.toThrow(/only to loopback or over https/);
  });

  it("the server closes its browsers when it is stopped, and the CLI then says that it is gone", async () => {
    const family = familyOf(server.pid);
    expect(await server.stop()).toBe(0);
    await untilGone(family);
    expect(await relayed("snapshot", "@far")).toMatchObject({ exit: 1, stderr: expect.stringMatching(/Cannot reach/) });
  });
});
