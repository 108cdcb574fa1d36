import { describe, expect, it } from "vitest";
import { platform } from "../../../executors/android/index.js";
import { SERIAL } from "../../support/mobile/emulator.js";
import { useRig } from "../../support/mobile/rigs.js";

const NOTES = { kind: "android", serial: "booted", package: "com.example.notes" } as const;

describe("the preflight fails with a remedy", () => {
  const ready = (serial: string) => ({ serial, state: "device" });
  it.each([
    ["with no device", { emulator: { devices: [] } }, /No Android device is connected.*proofwalk list/],
    ["with several", { emulator: { devices: [ready("A1"), ready("B2")] } }, /Several.*android:A1, android:B2/],
    ["before debugging is allowed", { emulator: { devices: [{ serial: "A1", state: "unauthorized" }] } }, /allow USB/],
    ["for an emulator that is off", { serial: "Tablet" }, /not booted.*device boot android:Tablet/],
    ["on an old system", { emulator: { api: 23 } }, /too old.*Android 7/],
    ["when it is locked", { emulator: { locked: true } }, /locked.*Unlock it/],
    ["when the app is not installed", { phone: { installed: false } }, /not installed.*app install/],
    ["when the app crashes at launch", { phone: { crashesAtLaunch: true } }, /crashed at launch.*No database/],
  ])("%s", async (_, { serial = "booted", ...faults }, message) => {
    const { emulator, phone } = await useRig("adb");
    Object.assign(emulator, faults.emulator);
    Object.assign(phone, faults.phone);
    await expect(platform.open({ ...NOTES, serial }, {})).rejects.toThrow(message);
  });
});

it("reports an ANR with its reason", async () => {
  const { executor, press } = await (await useRig("adb")).drive();
  await press("Settings");
  await press("Hang");
  const presenceDetail = expect.stringContaining("Input dispatching timed out");
  expect(await executor.observe()).toMatchObject({ presence: "frozen", presenceDetail });
});

it("sees a crash after which the app came straight back, and not one from before the run", async () => {
  const { phone, drive } = await useRig("adb");
  const crashAndReturn = (message: string) => [phone.crash(message), phone.launch()];
  phone.launch();
  crashAndReturn("Yesterday");
  const { executor } = await drive();
  expect((await executor.observe()).presence).toBe("running");
  crashAndReturn("Today");
  expect(await executor.observe()).toMatchObject({
    presence: "crashed",
    presenceDetail: expect.stringMatching(/Today/),
  });
});

it("copes with an old device: no dump to a terminal, and hints as text", async () => {
  const { emulator, phone, drive } = await useRig("adb");
  Object.assign(emulator, { dumpsToTerminal: false, hints: false });
  const { perform, spot } = await drive();
  for (const value of ["Kari", ""]) {
    const delivery = await perform({ verb: "set", target: await spot("name"), value });
    expect([delivery.readBack.matches, phone.state.name]).toEqual([true, value]);
  }
  expect(emulator.files.size).toBe(0);
});

it("keeps a password off the command line, and types beyond ASCII through ADBKeyBoard", async () => {
  const { emulator, phone, calls, drive } = await useRig("adb");
  emulator.settings.default_input_method = "com.android.adbkeyboard/.AdbIME";
  const { perform, spot } = await drive();
  await perform({ verb: "set", target: await spot("password"), value: "tr0ub4dor" });
  await perform({ verb: "set", target: await spot("name"), value: "blåbær" });
  expect(phone.state).toMatchObject({ password: "tr0ub4dor", name: "blåbær" });
  expect(calls.join()).not.toContain("tr0ub4dor");
});

it("takes an exception that came with exit 0 for a failure", async () => {
  const { emulator, drive } = await useRig("adb");
  emulator.forbidsInput = true;
  const delivery = await (await drive()).press("Add one");
  expect(delivery).toMatchObject({ status: "not_delivered", hint: expect.stringContaining("Security settings") });
});

it("boots an AVD by name, and shuts it down", async () => {
  const { emulator } = await useRig("adb");
  const power = (op) => platform.power({ kind: "android", serial: "Tablet" }, op);
  expect(await power("boot")).toBe("Tablet is booted as android:emulator-5556.");
  await power("shutdown");
  expect(emulator.devices.map(({ serial }) => serial)).toEqual([SERIAL]);
});

it.each([[["leakcanary.internal.activity.LeakLauncherActivity", ".Main"]], [["com.library.DebugMenu", ".Main"]]])(
  "starts and restarts the app's own activity among %j",
  async (launchers) => {
    const { emulator, phone, drive } = await useRig("adb");
    emulator.launchers = launchers;
    const { perform } = await drive();
    const { pid } = phone;
    await perform({ verb: "restart" });
    expect([phone.front, phone.pid]).toEqual(["app", pid + 1]);
  },
);

it("sees a wireless device whose serial has a space", async () => {
  const { emulator } = await useRig("adb");
  const serial = "adb-R5CT31 (2)._adb-tls-connect._tcp";
  emulator.devices = [{ serial, state: "device", avd: "" }];
  const executor = await platform.open(NOTES, {});
  expect(executor.info.target).toBe(`android:${serial}/com.example.notes`);
});

it("stays in landscape after reading a screen that is for portrait only", async () => {
  const { emulator, phone, drive } = await useRig("adb");
  const { executor } = await drive({ conditions: { orientation: "landscape" } });
  Object.assign(phone, { turn: 0, rotates: false });
  await executor.observe();
  expect(emulator.settings.user_rotation).toBe("1");
});

it("does not take a failure of adb for the end of the app", async () => {
  const { emulator, drive } = await useRig("adb");
  const { executor } = await drive();
  emulator.unreachable = "pidof";
  await expect(executor.observe()).rejects.toThrow(/does not answer.*still connected/);
});
