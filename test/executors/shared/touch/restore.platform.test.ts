// Whatever a run changes on a device is put back.
import { once } from "node:events";
import { execa } from "execa";
import { describe, expect, it } from "vitest";
import { CLI } from "../../../support/cli.js";
import { concurrentRigs, TOOLS } from "../../../support/mobile/rigs.js";
import { eventually } from "../../../support/processes.js";

const useRig = concurrentRigs();

const settingsOf = ({ phone, mac, emulator }) =>
  structuredClone([
    [phone.turn, phone.dark],
    mac
      ? [mac.contentSize, mac.privacy, mac.location, mac.pasteboard]
      : [emulator.settings, emulator.night, emulator.grants, emulator.fixed, emulator.location, emulator.locale],
  ]);

describe.concurrent.each(TOOLS)("through %s", (tool) => {
  it("puts back what options and steps have set, as it was before the first change", async () => {
    const rig = await useRig(tool);
    if (rig.mac)
      Object.assign(rig.mac, { privacy: { kTCCServicePhotos: 2 }, pasteboard: "mine", contentSize: "small" });
    else Object.assign(rig.emulator, { night: "auto", fixed: new Set(["android.permission.CAMERA"]) });
    const before = settingsOf(rig);
    const conditions = { appearance: "dark", orientation: "landscape", locale: "nb-NO" };
    const { executor, perform, spot } = await rig.drive({ conditions });
    const permissions = rig.mac ? ["photos=revoke", "microphone=grant", "all=reset"] : ["camera=reset", "camera=grant"];
    for (const action of [
      ...(tool === "idb" ? [{ verb: "set", target: await spot("name"), value: "blåbær" }] : []),
      ...["130%", "200%"].map((size) => ({ verb: "textsize", size })),
      ...permissions.map((each) => ({ verb: "permission", name: each.split("=")[0], state: each.split("=")[1] })),
      { verb: "location", latitude: 59.9, longitude: 10.7 },
    ])
      expect(await perform(action)).toMatchObject({ status: "delivered" });
    expect(settingsOf(rig)).not.toEqual(before);
    await executor.close();
    expect(settingsOf(rig)).toEqual(before);
  });

  it("puts back an option, and keeps a step, where setting it is the command's purpose", async () => {
    const { phone, drive } = await useRig(tool);
    const { executor, perform } = await drive({ keepSettings: true, conditions: { orientation: "landscape" } });
    await perform({ verb: "appearance", mode: "dark" });
    await executor.close();
    expect([phone.turn, phone.dark]).toEqual([0, true]);
  });
});

it.concurrent("puts back a real iPhone's location, and the landscape that it was in", async () => {
  const { mac, phone, drive } = await useRig("wda", { without: ["xcrun"] });
  phone.turn = 90;
  const { executor, perform } = await drive({ conditions: { orientation: "portrait" } });
  await perform({ verb: "location", latitude: 59.9, longitude: 10.7 });
  expect([phone.turn, mac.location]).toEqual([0, { latitude: 59.9, longitude: 10.7 }]);
  await executor.close();
  expect([phone.turn, mac.location]).toEqual([90, undefined]);
});

it.concurrent("says what it could not put back, and goes on with the rest", async () => {
  const { emulator, phone, drive } = await useRig("adb");
  const lines = [];
  const conditions = { appearance: "dark", textScale: 2 };
  const { executor } = await drive({ conditions, progress: (line) => lines.push(line) });
  emulator.unreachable = "settings";
  await executor.close();
  expect([lines.at(-1), phone.dark]).toEqual([expect.stringMatching(/text size was not put back/), false]);
});

it.concurrent.each([
  ["wda", 1],
  ["adb", 2],
] as const)("puts them back through %s after Ctrl-C, pressed %i times", async (tool, times) => {
  const rig = await useRig(tool);
  const before = settingsOf(rig);
  const flags = ["--dark", "--orientation", "landscape", ...(rig.mac ? ["--driver", "wda"] : [])];
  const args = [CLI, "act", rig.target, ...flags, "press:Add one", "wait:Never@100"];
  const run = execa(process.execPath, args, { env: rig.env, detached: true, reject: false });
  await eventually(() => expect(rig.phone.state.presses).toBe(1));
  expect([rig.phone.turn % 180, rig.phone.dark]).toEqual([90, true]);
  const ended = once(run, "exit");
  let puts = 0;
  // The second Ctrl-C comes while the first setting is being put back.
  if (times > 1) rig.emulator.hangsOn = (words) => words.includes("put") && puts++ === 0;
  // A terminal signals the whole process group, and so every tool that is running.
  process.kill(-run.pid, "SIGINT");
  if (times > 1) {
    await eventually(() => expect(puts).toBe(1));
    process.kill(-run.pid, "SIGINT");
  }
  await ended;
  expect(settingsOf(rig)).toEqual(before);
});
