import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { findRotation } from "../../../executors/ios/idb/hit-tests.js";
import { platform } from "../../../executors/ios/index.js";
import { useRig } from "../../support/mobile/rigs.js";
import { IPAD, OPEN_SERVER, SPARE_UDID, UDID, writeWdaPackage } from "../../support/mobile/simulator.js";
import { scratch } from "../../support/scratch.js";

const NOTES = { kind: "ios", device: "booted", bundle: "com.example.Notes" } as const;

describe("the preflight fails with a remedy", () => {
  const [idb, wda] = [{ driver: "idb" }, { driver: "wda" }];
  it.each([
    ["without Xcode", { without: ["xcrun"] }, /needs a Mac with Xcode/],
    ["with no driver", { without: ["idb", "xcodebuild"] }, /brew install facebook\/fb\/idb.*Install Xcode/],
    ["with an idb that would drop input", { mac: { modernIdb: false, xcode: 27 }, options: idb }, /too old.*Upgrade/],
    ["with an old Xcode", { mac: { xcode: 14 }, options: wda }, /Xcode 14 is too old.*Install 15/],
    ["when WebDriverAgent does not build", { mac: { buildFails: true }, options: wda }, /XCTest.*--driver idb/],
    ["with none booted", { states: ["Shutdown", "Shutdown"] }, /No simulator is booted.*device boot/],
    ["with several booted", { states: ["Booted", "Booted"] }, /Several simulators.*Name one.*iPad Air/],
    ["when the named one is off", { device: "iPad Air" }, /not booted.*device boot sim:/],
    ["for an unknown simulator", { device: "Newton" }, /no simulator "Newton".*proofwalk list/],
    ["when the app is not installed", { phone: { installed: false } }, /not installed.*app install/],
    [
      "when the app crashes at launch",
      { phone: { crashesAtLaunch: true }, options: wda },
      /crashed at launch.*No database/,
    ],
    ["in Split View", { mac: { frame: { x: 0, y: 0, width: 320, height: 896 } } }, /not full screen.*Split View/],
    ["with no screenshot", { mac: { failedScreenshots: 3 } }, /screen surfaces.*Boot it again/],
    [
      "when the app does not turn",
      { phone: { rotates: false }, options: { ...wda, conditions: { orientation: "landscape" } } },
      /not in landscape.*leave --orientation out/,
    ],
    [
      "when idb cannot turn it",
      { mac: { modernIdb: false }, options: { conditions: { orientation: "landscape" } } },
      /cannot rotate.*Device > Rotate/,
    ],
  ])("%s", async (_, { without, states = [], device = "booted", options = {}, ...faults }, message) => {
    const { mac, phone } = await useRig("idb", { without });
    Object.assign(mac, faults.mac);
    Object.assign(phone, faults.phone);
    for (const [index, state] of states.entries()) mac.simulators[index].state = state;
    await expect(platform.open({ ...NOTES, device }, options)).rejects.toThrow(message);
    expect(phone.touches).toEqual([]);
    await expect.poll(() => mac.runningAgents, { timeout: 20_000 }).toBe(0);
  });
});

it("takes idb until WebDriverAgent is built, builds that once, and never restarts the app", async () => {
  const { calls, phone } = await useRig("idb");
  const chosen = async (options) => {
    const executor = await platform.open(NOTES, options);
    await executor.close();
    return executor.info.environment.driver;
  };
  expect(await chosen({})).toBe("idb");
  const { pid } = phone;
  expect([await chosen({ driver: "wda" }), await chosen({})]).toEqual(["WebDriverAgent", "WebDriverAgent"]);
  expect(calls.filter(([, verb]) => verb === "build-for-testing")).toHaveLength(1);
  expect(phone.pid).toBe(pid);
});

it.each([true, false])("knows the app in front through idb, with process ids: %s", async (pids) => {
  const { mac, phone } = await useRig("idb");
  mac.pids = pids;
  phone.launch();
  const executor = await platform.open({ kind: "ios", device: "iphone 11" }, {});
  expect(executor.info.target).toBe(`sim:${UDID}/com.example.Notes`);
  phone.leaveFor("browser");
  expect(await executor.observe()).toMatchObject({ presence: "background", nodes: [] });
});

it("finds the tabs that idb does not list", async () => {
  const tabs = ["Notes", "Tags", "More"].map((label, index) => ({
    kind: "button",
    label,
    tab: true,
    box: { x: 20 + 125 * index, y: 813, width: 120, height: 48 },
    press: (phone) => Object.assign(phone.state, { tab: label }),
  }));
  const { phone, drive } = await useRig("idb", { app: { home: () => ({ title: "Notes", items: tabs }) } });
  const { executor, press } = await drive();
  const buttons = (await executor.observe()).nodes.filter(({ actionable }) => actionable);
  expect(buttons.map(({ name }) => name)).toEqual(["Notes", "Tags", "More"]);
  await press("More");
  expect(phone.state.tab).toBe("More");
});

it("says what idb cannot type, and keeps a secret off the clipboard", async () => {
  const { mac, phone, drive } = await useRig("idb");
  for (const [modernIdb, id] of [
    [true, "password"],
    [false, "name"],
  ] as const) {
    mac.modernIdb = modernIdb;
    const { perform, spot } = await drive();
    const delivery = await perform({ verb: "set", target: await spot(id), value: "blåbær" });
    expect(delivery).toMatchObject({ status: "not_delivered", detail: expect.stringContaining("only ASCII") });
  }
  expect([mac.pasteboard, phone.touches]).toEqual(["", []]);
});

it("does not guess how a landscape screen with no tree is turned", async () => {
  const turnAfter = (last) => findRotation({ width: 896, height: 414 }, undefined, async () => undefined, last);
  expect(await Promise.all([undefined, 0, 90, 270].map(turnAfter))).toEqual([undefined, undefined, 90, 270]);
});

it("keeps an iPad's margins in both orientations", async () => {
  const { phone, drive } = await useRig("idb", { hardware: IPAD });
  const { executor } = await drive();
  for (const turn of [0, 90] as const) {
    phone.turn = turn;
    const insets = { top: 24, bottom: 20, left: 0, right: 0 };
    expect(await executor.observe()).toMatchObject({ viewport: phone.size, scale: 2, insets });
  }
});

it("drives an iPad that only WebDriverAgent reaches, with Apple's audit and chords", async () => {
  const { mac, drive, calls } = await useRig("wda", { hardware: IPAD, without: ["xcrun", "idb", "xcodebuild"] });
  const { executor, perform } = await drive();
  expect(await executor.queries.audit({})).toMatchObject([{ rule: "DynamicType", tool: "Apple's audit" }]);
  for (const keys of ["Meta+A", "Shift+ArrowLeft"]) await perform({ verb: "key", keys });
  const sent = ['[{"key":"a","modifierFlags":16}]', '[{"key":"XCUIKeyboardKeyLeftArrow","modifierFlags":2}]'];
  expect([mac.told, calls]).toEqual([sent, []]);
});

it("refuses a named key with a modifier where WebDriverAgent would type its name", async () => {
  const { mac, drive } = await useRig("wda", { hardware: IPAD });
  mac.wdaVersion = "16.9.0";
  const { perform } = await drive();
  expect(await perform({ verb: "key", keys: "Shift+ArrowLeft" })).toMatchObject({ guard: "unsupported" });
});

it("refuses the keys that WebDriverAgent drops on an iPhone", async () => {
  const { perform, press } = await (await useRig("wda")).drive();
  await press("name");
  for (const keys of ["Escape", "ArrowLeft", "Meta+A"])
    expect(await perform({ verb: "key", keys })).toMatchObject({
      guard: "unsupported",
      detail: expect.stringContaining("iPhone"),
    });
  expect(await perform({ verb: "key", keys: "Enter" })).toMatchObject({ status: "delivered" });
});

it.each([
  [false, "rejected"],
  [true, "delivered"],
])("has volume buttons only on a real device: %s", async (physical, status) => {
  const { mac, drive } = await useRig("wda");
  mac.physical = physical;
  expect(await (await drive()).perform({ verb: "button", name: "volume-up" })).toMatchObject({ status });
});

it.each([
  ["no copy", undefined, true],
  ["a copy", OPEN_SERVER, false],
  ["a copy that cannot be kept on loopback", "[self initScreenshotsBroadcaster];", true],
])(
  "builds WebDriverAgent closed to the network and to web pages, where the project has %s",
  async (_, server, fetches) => {
    const { mac, calls } = await useRig("idb");
    const project = scratch();
    const own = join(project, "node_modules/appium-webdriveragent");
    if (server) writeWdaPackage(own, "16.1.0", server);
    const cwd = vi.spyOn(process, "cwd").mockReturnValue(project);
    onTestFinished(() => cwd.mockRestore());
    await (await platform.open(NOTES, { driver: "wda" })).close();
    expect([mac.exposed, calls.some(([name]) => name === "npm")]).toEqual([false, fetches]);
    if (server) expect(readFileSync(join(own, "WebDriverAgentLib/Routing/FBWebServer.m"), "utf8")).toBe(server);
  },
);

it("sets and reads the app's defaults, and passes a language at launch", async () => {
  const { mac, drive } = await useRig("wda");
  const { executor, perform } = await drive({ conditions: { locale: "nb-NO" } });
  expect(mac.launchArguments).toEqual(["-AppleLanguages", "(nb-NO)", "-AppleLocale", "nb_NO"]);
  await perform({ verb: "state", area: "app", key: "theme", value: "sepia tone" });
  expect(await executor.queries.state({ area: "app" })).toEqual({ theme: "sepia tone" });
});

it("boots and shuts down", async () => {
  const { mac } = await useRig("idb");
  const power = (op) => platform.power({ kind: "ios", device: SPARE_UDID }, op);
  expect([await power("boot"), await power("boot")].join()).toMatch(/is booted.*already booted/);
  await power("shutdown");
  expect(mac.simulators[1].state).toBe("Shutdown");
});

it("doctor finds input that is dropped", async () => {
  const { phone } = await useRig("idb", { bundle: "com.apple.Preferences" });
  phone.dropsInput = true;
  const problems = (await platform.doctor({ live: true })).filter(({ status }) => status === "problem");
  expect(problems.map(({ name }) => name)).toEqual(["iOS input", "iOS rotation"]);
});
