import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { proofwalk, proofwalkJson } from "../../../support/cli.js";
import { concurrentRigs } from "../../../support/mobile/rigs.js";
import { UDID } from "../../../support/mobile/simulator.js";
import { scratch } from "../../../support/scratch.js";

const useRig = concurrentRigs();

const SMALL_APP = {
  home: () => ({
    title: "Notes",
    items: [{ kind: "button", label: "Innstillinger", press: (phone) => phone.push("more") }],
  }),
  more: () => ({
    title: "More",
    items: [{ kind: "button", label: "Sync", press: (phone) => phone.crash("No index") }],
  }),
};

async function explore({ env }, ...args: string[]) {
  const out = join(scratch(), "run");
  const { exit } = await proofwalk(["explore", ...args, "--out", out], { env });
  expect(existsSync(join(out, "report.md"))).toBe(true);
  return { exit, out, ...JSON.parse(readFileSync(join(out, "report.json"), "utf8")) };
}

it.concurrent.each([
  ["wda", 0, /EXC_BREAKPOINT.*Sync.swift:42.*No index/],
  ["idb", 90, /EXC_BREAKPOINT.*Sync.swift:42.*No index/],
  ["adb", 270, /IllegalStateException: No index.*Sync.kt:42/],
] as const)("explores through %s, turned by %i, up to a crash", async (tool, turn, reason) => {
  const rig = await useRig(tool, { app: SMALL_APP });
  rig.phone.turn = turn;
  const target = tool === "adb" ? [rig.target] : ["--udid", UDID, "--bundle", rig.mac.bundle];
  const report = await explore(rig, ...target, "utforsk innstillinger", ...rig.flags);
  expect(report).toMatchObject({ exit: 5, status: "app_left_foreground", mission: "utforsk innstillinger" });
  expect(report.reason).toMatch(reason);
  expect(report.steps.at(-1).verdict).toBe("crashed");
  expect(report.findings).toMatchObject([{ kind: "crash", viewport: rig.phone.size }]);
  expect(existsSync(join(report.out, report.findings[0].evidence))).toBe(true);
});

it.concurrent.each([
  [
    "an app that is not installed",
    { installed: false },
    ["--bundle", "com.example.Notes"],
    /not installed.*app install/,
  ],
  ["no app to be identified", {}, [], /no way to identify the app.*--bundle/],
])("writes a report with the remedy for %s", async (_, faults, flags, reason) => {
  const rig = await useRig("idb");
  Object.assign(rig.phone, faults);
  const report = await explore(rig, "--udid", UDID, ...flags, "look");
  expect(report).toMatchObject({ exit: 1, status: "error", reason: expect.stringMatching(reason), steps: [] });
});

it.concurrent.each([
  ["sim:booted", /^proofwalk: A sim: target needs a Mac with Xcode.*$/],
  ["android:emulator-5554", /^proofwalk: An android: target needs adb.*$/],
])("says in one line what %s needs", async (target, line) => {
  const env = { PATH: scratch(), HOME: scratch(), ANDROID_HOME: "", ANDROID_SDK_ROOT: "" };
  expect(await proofwalk(["snapshot", target], { env })).toMatchObject({
    exit: 1,
    stderr: expect.stringMatching(line),
  });
});

describe.concurrent.each([
  {
    tool: "wda",
    setup: { bundle: "com.apple.Preferences" },
    listed: [/simulator +"iPhone 11"/, /device +"Test phone"/, /Hint: Android devices need adb/],
    file: "Notes.app",
    steps: ["permission:photos", 'push:{"aps":{"alert":"Hei"}}'],
    told: ["grant photos", "push Hei", "at 59.9,10.7"],
  },
  {
    tool: "adb",
    setup: { name: "com.android.settings" },
    listed: [/emulator +"Pixel_8" android:emulator-5554/, /"Tablet".*shut down/, /Hint: iOS simulators need/],
    file: "notes.apk",
    steps: ["permission:camera", "permission:camera=revoke"],
    told: ["geo fix 10.7 59.9"],
  },
] as const)("the commands through $tool", ({ tool, setup, listed, file, steps, told }) => {
  it("list the devices, and test one live", async () => {
    const { env, phone } = await useRig(tool, setup);
    const { exit, stdout } = await proofwalk(["list"], { env });
    expect(exit).toBe(0);
    for (const line of listed) expect(stdout).toMatch(line);
    const doctor = await proofwalk(["doctor", "--live", "--only", tool === "adb" ? "android" : "ios"], { env });
    expect(doctor.stdout).toMatch(/ok +\w+ tree.*\nok +\w+ capture.*\nok +\w+ input/);
    expect(phone.state).toEqual({});
  });

  it("install, launch, set the device up, and read the log of an app that has crashed", async () => {
    const { env, phone, target, flags, mac, emulator } = await useRig(tool);
    const run = (...args: string[]) => proofwalkJson([...args, ...flags], { env });
    const path = join(scratch(), file);
    mkdirSync(path);
    phone.installed = false;
    expect(await run("app", "install", target, path)).toMatchObject({ exit: 0 });

    const all = ["launch:", ...steps, "location:59.9,10.7", "appearance:dark", "textsize:130%", "open:notes://about"];
    all.push("back", "orientation:landscape", "swipe:up", "button:home", "launch:", "terminate:");
    const acted = await run("act", target, ...all.flatMap((step) => ["--step", step]));
    expect(
      acted.data.steps.map(({ verdict }) => verdict),
      acted.text,
    ).toEqual(all.map(() => "changed"));
    expect([phone.dark, phone.turn % 180, phone.pid, (mac ?? emulator).told]).toEqual([true, 90, undefined, told]);

    phone.launch();
    phone.crash("No index");
    expect((await run("logs", target)).text).toContain("Syncing 3 notes");
    expect(phone.pid).toBeUndefined();
  });
});
