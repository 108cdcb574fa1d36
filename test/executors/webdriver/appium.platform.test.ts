// A real Appium server, with the fake driver that Appium tests itself with.
import { existsSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { freePort } from "../../../executors/shared/process.js";
import { createDriver } from "../../../src/step/driver.js";
import { proofwalkJson } from "../../support/cli.js";
import { needs } from "../../support/needs.js";
import { eventually } from "../../support/processes.js";
import { scratch } from "../../support/scratch.js";
import { openWebDriver } from "./endpoint.js";

const HOME = resolve("node_modules/.cache/proofwalk-appium");
const PROGRAM = join(HOME, "node_modules/appium/index.js");
// The driver's one screenshot is of this size.
const APP = `<app width="400" height="852">
  <MockText left="20" top="40" width="200" height="30" text="Welcome"/>
  <MockButton id="go" left="20" top="100" width="120" height="44" text="Sign in"/>
</app>`;

describe.runIf(needs("Appium", existsSync(PROGRAM)))("a real Appium server", () => {
  const folder = scratch();
  const capabilities = { platformName: "Fake", "appium:automationName": "Fake", "appium:app": join(folder, "app.xml") };
  let server: ReturnType<typeof execa>;
  let url: string;
  const sessions = async () => (await (await fetch(`${url}/appium/sessions`)).json()).value;

  beforeAll(async () => {
    writeFileSync(capabilities["appium:app"], APP);
    const port = await freePort();
    url = `http://127.0.0.1:${port}`;
    const args = ["--address=127.0.0.1", `--port=${port}`, "--log-level=error", "--allow-insecure=*:session_discovery"];
    // Appium has no telemetry. npm, which it may run, would look for an update.
    const env = { APPIUM_HOME: HOME, npm_config_update_notifier: "false", npm_config_offline: "true" };
    server = execa(process.execPath, [PROGRAM, "server", ...args], { cwd: folder, env, reject: false });
    await eventually(() => fetch(`${url}/status`));
  });
  afterAll(async () => {
    server.kill();
    await server;
  });

  it("holds a session, takes a press and raw actions, and ends it", async () => {
    const driver = createDriver(await openWebDriver(url, { capabilities }));
    expect(await sessions()).toMatchObject([{ capabilities: { newCommandTimeout: 3600 } }]);
    expect((await driver.observe()).nodes.map(({ name }) => name)).toEqual(["Welcome", "Sign in"]);
    expect(await driver.capture()).toMatchObject({ scale: 1 });
    // This app records input and never changes.
    expect((await driver.step({ verb: "press", target: "Sign in" })).verdict).toBe("no_effect");
    const key = { type: "key", id: "k", actions: [{ type: "keyDown", value: "q" }] };
    expect((await driver.step({ verb: "native", command: "actions", args: [key] })).verdict).toBe("unverified");
    expect((await driver.step({ verb: "native", command: "fake: nothing" })).verdict).toBe("not_delivered");
    const [{ id }] = await sessions();
    const request = { method: "POST", headers: { "content-type": "application/json" }, body: '{"type":"actions"}' };
    const { value: log } = await (await fetch(`${url}/session/${id}/se/log`, request)).json();
    expect(log).toHaveLength(2);
    expect([log[0][0].actions[0], log[1]]).toMatchObject([{ x: 80, y: 122 }, [key]]);
    await driver.close();
    expect(await sessions()).toEqual([]);
  });

  it("runs a driver's own command from the CLI, with capabilities from a file", async () => {
    writeFileSync(join(folder, "caps.json"), JSON.stringify({ capabilities: { firstMatch: [capabilities] } }));
    const steps = ["native:GET /orientation", 'native:fake: addition={"num1":40,"num2":2}'];
    const args = ["act", `webdriver:${url}`, "--capabilities", "caps.json", ...steps];
    const { data } = await proofwalkJson(args, { cwd: folder });
    expect(data.steps).toMatchObject([
      { verdict: "satisfied", summary: expect.stringContaining("PORTRAIT") },
      { verdict: "unverified", summary: expect.stringContaining('answered "42"') },
    ]);
    expect(await sessions()).toEqual([]);
  });

  it("passes on why capabilities were refused", async () => {
    const asked = { capabilities: { ...capabilities, "appium:automationName": "Espresso" } };
    await expect(openWebDriver(url, asked)).rejects.toThrow(/gave no session.*Espresso.*Check --capabilities/);
  });
});
