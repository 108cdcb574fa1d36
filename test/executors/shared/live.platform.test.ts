// `doctor --live` on the stand-ins, and the replay of what it records.
// To replay a user's recording: RECORDING=android.json npx vitest run test/executors/shared/live.platform.test.ts
import { spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { expect, it, onTestFinished, vi } from "vitest";
import { platform as android } from "../../../executors/android/index.js";
import { tryCalculator } from "../../../executors/desktop/live.js";
import { macos } from "../../../executors/desktop/systems/macos/index.js";
import { platform as ios } from "../../../executors/ios/index.js";
import { concurrentRigs, useRig } from "../../support/mobile/rigs.js";
import { UDID } from "../../support/mobile/simulator.js";
import { replayRecording } from "../../support/replay-recording.js";
import { scratch } from "../../support/scratch.js";
import { ax, fakeMac, listedWindow } from "../desktop/fake-mac.js";

const sideBySide = concurrentRigs();

const SERIAL = "adb-R5CT31AB4FV (2)._adb-tls-connect._tcp";
const rows = Array.from({ length: 24 }, (_, index) => ({ kind: "row", label: `Setting ${index}` }));
const items = [
  { kind: "field", label: "Find", id: "search" },
  { kind: "row", label: "Kari Nordmann, 91234567" },
  ...rows,
];
const SETTINGS = {
  app: { home: () => ({ title: "Settings", items }) },
  bundle: "com.apple.Preferences",
  name: "com.android.settings",
};

async function expectReplay(lines, hidden: string[]) {
  expect(lines.filter(({ status }) => status === "problem")).toEqual([]);
  const path = lines.at(-1).detail;
  const text = readFileSync(path, "utf8");
  expect([...hidden, "iVBOR", "IHDR"].filter((secret) => text.includes(secret))).toEqual([]);
  const { recorded, replayed, details } = await replayRecording(path);
  expect(replayed, JSON.stringify(details)).toEqual(recorded);
  return { replayed };
}

it.concurrent.each(["wda", "idb", "adb"] as const)("tries, puts back, redacts and replays through %s", async (tool) => {
  const rig = await sideBySide(tool, { ...SETTINGS, without: tool === "wda" ? ["idb"] : [] });
  // Only WebDriverAgent's build has paths in the home folder, which Node reads from the real environment.
  if (tool === "wda") vi.stubEnv("HOME", rig.env.HOME);
  if (rig.emulator) rig.emulator.devices = [{ serial: SERIAL, state: "device", avd: "" }];
  const lines = await rig.within(() => (rig.mac ? ios : android).doctor({ live: true }));
  expect([rig.phone.turn, rig.phone.dark]).toEqual([0, false]);
  const hidden = ["Kari", "Nordmann", "91234567", "R5CT31AB4FV", UDID, "com.long.ago", "Notes started", rig.env.HOME];
  const { replayed } = await rig.within(() => expectReplay(lines, hidden));
  expect(replayed.join()).toMatch(/^(ok \w+ (tree|capture|input|rotation|typing|lifecycle|settings),?){7}$/);
});

it("replays a failure, and refuses a recording of another version", async () => {
  const { emulator } = await useRig("adb", SETTINGS);
  emulator.unreachable = "pidof";
  const [failure, recording] = (await android.doctor({ live: true })).slice(-2);
  expect(recording.remedy).toContain("attach it to an issue");
  expect((await replayRecording(recording.detail)).details).toEqual([failure]);
  writeFileSync(recording.detail, JSON.stringify({ schema_version: 2 }));
  await expect(replayRecording(recording.detail)).rejects.toThrow("has version 2");
});

it("records a Mac's calculator without the other windows or the last sum, and replays it", async () => {
  const child = spawn("sleep", ["600"]);
  onTestFinished(() => void [child.kill(), vi.unstubAllEnvs()]);
  const folder = scratch();
  const menuBar = {
    kCGWindowNumber: 2,
    kCGWindowOwnerPID: 1,
    kCGWindowLayer: 24,
    kCGWindowBounds: { X: 0, Y: 0, Width: 900, Height: 24 },
  };
  writeFileSync(`${folder}/osascript`, `#!/bin/sh\necho '${JSON.stringify([menuBar])}'\n`, { mode: 0o755 });
  vi.stubEnv("PATH", `${folder}:${process.env.PATH}`);
  vi.stubEnv("PROOFWALK_HOME", folder);
  const display = ax("static_text", "AXStaticText", [10, 10, 100, 20], { name: "73105" });
  const keys = ["7", "×", "6", "="].map((name, index) =>
    ax("button", "AXButton", [40 * index, 50, 30, 30], { name, actions: ["press"] }),
  );
  const mac = fakeMac(
    child.pid,
    ax("window", "AXWindow", [0, 0, 200, 300], { name: "Notes", children: [display, ...keys] }),
  );
  mac.windows.push(listedWindow(9, 1, "Letter to the bank", [500, 0, 300, 300], 0));
  Object.defineProperty(display, "name", {
    enumerable: true,
    get: () => ["73105", "7", "7 ×", "6", "42", "5"][mac.sent.length],
  });
  const lines = await tryCalculator({ ...macos, calculators: ["com.example.notes"] }, () => mac.bridge);
  const { replayed } = await expectReplay(lines, ["Letter", "73105", "Check for Updates"]);
  expect(replayed).toEqual(["tree", "input", "capture", "keys", "panels"].map((part) => `ok Desktop ${part}`));
});

it.runIf(process.env.RECORDING)("replays the recording that RECORDING names", async () => {
  const { recorded, replayed, details } = await replayRecording(process.env.RECORDING);
  console.log(details);
  expect(replayed).toEqual(recorded);
});
