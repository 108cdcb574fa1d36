import { describe, expect, it } from "vitest";
import { parseDevices } from "../../../../executors/android/devices.js";
import { parseWindows } from "../../../../executors/android/windows.js";
import { parseConnected, parseSimulators } from "../../../../executors/ios/devices.js";
import { parseIdbTree } from "../../../../executors/ios/idb/tree.js";
import { parseCrashReport } from "../../../../executors/shared/apple-crash.js";
import { judgeScreen } from "../../../../src/checks/judge.js";
import { probeScreen } from "../../../../src/gather/screen.js";
import { outline } from "../../../../src/snapshot/outline.js";
import { recordedScreen, recording } from "../../../support/mobile/recorded.js";
import { needsShared } from "../../../support/needs.js";
import { scratch } from "../../../support/scratch.js";

/** Lines that each outline has to have. */
const STOCK = {
  "ios/wda-settings.xml": ['"Settings" (390x844)', 'listitem "General"', 'listitem "Developer" [clickable, offscreen]'],
  "ios/wda-settings-switches.xml": ['switch "Auto-Correction" [unchecked]', 'switch "Check Spelling" [checked]'],
  "ios/wda-calendar-ja.xml": ['"カレンダー" (390x844)', 'button "今日"', 'text "0:00" [offscreen]'],
  "ios/idb-flat-home.authored.json": ['button "Settings"'],
  "android/uia2-settings.xml": ['listitem "Battery"', 'button "Search settings"'],
  "android/uia2-network.xml": ['"Network & internet" (', 'switch "Airplane mode" [unchecked]'],
  "android/uia2-clock.xml": ['tab "Alarm" [selected]', 'button "Add alarm"'],
  "android/uia2-datetime-ja.xml": ['switch "日時を自動的に設定" [checked]', 'listitem "日付" [disabled'],
  "android/uia2-anr-dialog.xml": ["[modal]", 'button "Wait"'],
  "android/uia2-store.xml": ['button "Games" [selected]', 'button "Voice Search"'],
  "android/uiautomator-launcher-api27.xml": ['button "Chrome"', 'group (unnamed, "search_container_workspace")'],
  "android/uiautomator-launcher-old.xml": ['"Apps" [selected]'],
};
const KEYBOARD = ["The keyboard is up.", "searchbox", 'button "閉じる"'];
const OTHERS = {
  "ios/wda-signup-form.edited.xml": ['button "Register" [disabled, offscreen]'],
  "ios/idb-nested-controls.json": ['"the-switch") [checked]', 'textbox "Search query" = "typed text"'],
  "ios/ax-nested-account-settings.json": ['"アカウント" (402x874)', 'button "戻る"'],
  "ios/ax-nested-keyboard-qwerty.json": KEYBOARD,
  "ios/ax-nested-keyboard-kana.json": KEYBOARD,
  "ios/ax-nested-keyboard-emoji.json": KEYBOARD,
  "android/pairs/opt-in.json": ['button "No, not now"'],
  "android/pairs/welcome.json": ['button "Log In"', 'text "By signing up'],
  "android/pairs/sign-up.json": ['button "Sign up with Google"'],
  "android/pairs/progress-dialog.json": ["[modal]", "progressbar"],
  "android/pairs/empty-state.json": ['button "Bookmarks" [selected]'],
  "android/pairs/search.json": ['= "Hair Salons" [focused]', 'listitem "Hair Stylists"'],
};

describe.runIf(needsShared())("the recordings", () => {
  it.each(Object.entries({ ...STOCK, ...OTHERS }))("%s has a sensible outline", async (name, lines) => {
    const { text } = outline(await recordedScreen(name).observe(), { refOf: () => "e" });
    for (const line of lines) expect(text).toContain(line);
    expect(text.split("\n").length).toBeLessThan(60);
    expect(text).not.toMatch(/XCUIElementType|android\.widget|scroll bar|button "(q|shift|delete)"/i);
  });

  it.each(Object.keys(STOCK))("the checks are quiet on %s", async (name) => {
    const driver = recordedScreen(name);
    const facts = await probeScreen(driver, { folder: scratch(), name: "s1", observation: await driver.observe() });
    expect(judgeScreen(facts).sightings.map(({ summary }) => summary)).toEqual([]);
  });

  it.each(["ios/idb-flat-wedged.json", "ios/ax-nested-childless-app.json"])("%s has no elements", (name) => {
    expect(parseIdbTree(recording(name)).elements).toEqual([]);
  });

  it("give the reasons of crashes", () => {
    expect(parseCrashReport(recording("ios/crash-simulator-swift-fatal.ips")).reason).toMatch(/^EXC_.*\.swift:\d+/);
    expect(parseCrashReport(recording("ios/crash-simulator-xctest.ips")).reason).toMatch(/^EXC_/);
  });

  it("give the devices and the app in front", () => {
    for (const name of ["simctl-list-modern.authored.json", "simctl-list-xcode10.json"])
      expect(parseSimulators(recording(`ios/${name}`))[0].system).toMatch(/^iOS \d+\.\d$/);
    expect(parseConnected(recording("ios/devicectl-list.json"))[0].detail).toMatch(/iPhone.*iOS \d/);
    const states = parseDevices(recording("android/adb-devices.authored.txt")).map(({ state }) => state);
    expect(states).toEqual(["device", "device", "unauthorized", "offline"]);
    expect(parseWindows(recording("android/dumpsys-focus-multidisplay.txt")).front).toBe("com.example.android");
    expect(parseWindows(recording("android/dumpsys-window-old.txt")).front).toMatch(/^com\./);
  });
});
