import { chmodSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { freePort } from "../../../executors/shared/process.js";
import { platform } from "../../../executors/webdriver/index.js";
import { withoutPassword } from "../../../src/commands/target/credentials.js";
import { parseTarget } from "../../../src/commands/target/parse.js";
import { proofwalk } from "../../support/cli.js";
import { notesApp } from "../../support/mobile/notes-app.js";
import { scratch } from "../../support/scratch.js";
import { openWebDriver } from "./endpoint.js";
import { xcuitest } from "./stand-in/mobile.js";
import { refuse, serveDriver } from "./stand-in/server.js";

async function cloud(login?: string, routes = {}) {
  const played = xcuitest(notesApp());
  const server = await serveDriver({ ...played, routes: { ...played.routes, ...routes } }, login);
  onTestFinished(async () => void (await server.close()));
  return { ...server, asks: played.asks };
}

function onlyOnPath(programs: Record<string, string>) {
  const folder = scratch();
  for (const [name, script] of Object.entries(programs)) {
    writeFileSync(join(folder, name), `#!/bin/sh\n${script}`);
    chmodSync(join(folder, name), 0o755);
  }
  vi.stubEnv("PATH", folder);
  onTestFinished(() => void vi.unstubAllEnvs());
}

const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "latin1"));

describe("a local driver", () => {
  it("is listed where it is on PATH, and is a hint and a plain error where it is not", async () => {
    onlyOnPath({ chromedriver: "" });
    expect(await platform.list({})).toMatchObject({
      found: [{ kind: "browser", target: "webdriver:chrome" }],
      hints: [expect.stringContaining("geckodriver")],
    });
    await expect(openWebDriver("firefox")).rejects.toThrow(/^geckodriver is not on PATH\. Install/);
  });

  it("is quoted when it does not start", async () => {
    onlyOnPath({ geckodriver: "echo 'no libgtk' >&2; exit 1" });
    await expect(openWebDriver("firefox")).rejects.toThrow("geckodriver did not start (no libgtk)");
  });
});

describe("another's driver", () => {
  it("says what to mend in the address, the login or the options", async () => {
    const { url, asks, state } = await cloud("kari:100%");
    const known = url.replace("//", "//kari:100%@");
    const refusals = [
      ["netscape", {}, /one of firefox, chrome, safari/],
      [`http://kari:k3y@127.0.0.1:${await freePort()}`, {}, /^Nothing listens at http:\/\/127.*Start the driver/],
      [url, {}, /refuses the user and password.*\{\{KEY\}\}/],
      [`${known}/hub`, {}, /\/wd\/hub/],
      [known, { capabilities: { deviceName: "x" } }, /vendor prefix: deviceName.*Check --capabilities/],
      [known, { capabilities: { firstMatch: [{}, {}] } }, /Keep one/],
      [known, { offline: true }, /--offline cannot be enforced/],
      [known, { capabilities: asks, url }, /--url needs a browser/],
    ] as const;
    for (const [endpoint, options, message] of refusals)
      await expect(openWebDriver(endpoint, options)).rejects.toThrow(message);
    expect(state.sessions).toBe(0);
  });

  it("is never quoted with a credential, though its refusal holds them", async () => {
    const quoting = (body) => refuse("session not created", `No node for pear-41-vole ${JSON.stringify(body)}`);
    const { url } = await cloud("kari:pear-41-vole", { "POST /session": quoting });
    const [cwd, out] = [scratch(), scratch()];
    writeFileSync(join(cwd, "caps.json"), JSON.stringify({ "cloud:options": { accessKey: "fig-77-stoat" } }));
    const target = `webdriver:${url.replace("//", "//kari:pear-41-vole@")}`;
    const args = ["explore", target, "--capabilities", "caps.json", "--out", out];
    const { exit, stdout, stderr } = await proofwalk(args, { cwd });
    expect([exit, stderr]).toEqual([1, expect.stringContaining("No node for")]);
    expect([stdout, stderr, ...filesIn(out)].join()).not.toMatch(/pear-41|fig-77/);
  });

  it("is held as a session, whose password is shown nowhere", async () => {
    const { url, asks, state } = await cloud("kari:pear-41-vole");
    const [cwd, out] = [scratch(), scratch()];
    writeFileSync(join(cwd, "caps.json"), JSON.stringify({ ...asks, "appium:udid": "{{UDID}}" }));
    const target = `webdriver:${url.replace("//", "//kari:pear-41-vole@")}`;
    const said: string[] = [];
    for (const args of [
      ["session", "open", target, "--as", "farm", "--capabilities", "caps.json", "--out", out, "--no-checks"],
      ["session", "list"],
      ["session", "close", "farm"],
    ]) {
      const { exit, stdout, stderr } = await proofwalk([...args, "--json"], { cwd, env: { UDID: "A-1234" } });
      expect(exit, stdout).toBe(0);
      said.push(stdout, stderr);
    }
    expect([...said, ...filesIn(out)].join()).not.toContain("pear-41");
    expect(state).toMatchObject({ sessions: 0, asked: { "appium:udid": "A-1234" } });
  });
});

describe("a webdriver: target", () => {
  it("may end in its first page", () => {
    const target = { kind: "webdriver", endpoint: "http://grid:4444", url: "http://localhost:3000/#/a@b" };
    expect(parseTarget("webdriver:grid:4444#localhost:3000/#/a@b", "/")).toEqual(target);
  });

  it.each(["ab/cd", "12/cd", "ab#cd", "ab?cd"])("does not show the password %s, which is not encoded", (password) => {
    const written = `webdriver:http://kari:${password}@localhost/wd/hub`;
    expect(() => parseTarget(written, "/")).toThrow(/^The driver's password .* Percent-encode it/);
    expect(withoutPassword(written)).toBe("webdriver:http://kari@localhost/wd/hub");
  });

  it.each(["webdriver:http://localhost:4444#http://localhost/@kari", "webdriver:http://u:{{KEY}}@localhost"])(
    "shows %s whole",
    (written) => expect(withoutPassword(written)).toBe(written),
  );
});
