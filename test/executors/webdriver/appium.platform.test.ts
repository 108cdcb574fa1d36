// A real Appium server, with its Chromium driver and with the fake driver that Appium tests itself with.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { createDriver } from "../../../src/step/driver.js";
import { proofwalkJson } from "../../support/cli.js";
import { needs, programPath } from "../../support/needs.js";
import { scratch } from "../../support/scratch.js";
import { openWebDriver } from "./endpoint.js";
import { expectHardCases } from "./hard-cases.js";
import { hasChrome } from "./rig.js";
import { appiumHas, chromiumCapabilities, startAppium } from "./servers.mjs";

// The driver's one screenshot is of this size.
const APP = `<app width="400" height="852">
  <MockText left="20" top="40" width="200" height="30" text="Welcome"/>
  <MockButton id="go" left="20" top="100" width="120" height="44" text="Sign in"/>
</app>`;

describe.concurrent.runIf(needs("Appium", appiumHas("appium")))("a real Appium server", () => {
  const folder = scratch();
  const capabilities = { platformName: "Fake", "appium:automationName": "Fake", "appium:app": join(folder, "app.xml") };
  let server: Awaited<ReturnType<typeof startAppium>>;
  let url: string;
  const sessions = async () =>
    (await (await fetch(`${url}/appium/sessions`)).json()).value.filter(
      (it) => it.capabilities.platformName === "Fake",
    );

  beforeAll(async () => {
    writeFileSync(capabilities["appium:app"], APP);
    server = await startAppium();
    url = server.url;
  });
  afterAll(() => server.stop());

  it.runIf(hasChrome && needs("Appium's Chromium driver", appiumHas("appium-chromium-driver")))(
    "drives Chromium",
    async () => {
      const capabilities = await chromiumCapabilities(programPath("chromium"), programPath("chromedriver"));
      await expectHardCases((page) => openWebDriver(url, { url: page, capabilities }));
    },
  );

  describe.sequential("with its fake driver", () => {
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
});
