// The live test of an Android device, and what its recording may hold.
import type { TargetOf } from "../../src/core/target.js";
import type { LiveTest } from "../shared/doctor.js";
import type { Redaction } from "../shared/live/recording.js";
import { asIs, linesLike, scramble, scrambleXml } from "../shared/live/redact.js";
import { SETTINGS_CHECKS } from "../shared/touch/live.js";
import { openAndroid } from "./open.js";

/** The lines of `dumpsys window` that are read. */
const WINDOW_LINES =
  /WINDOW MANAGER|mDisplayId=\d+( \(|$| root)|\bcur=\d|mCurrentFocus=|mFocusedApp=|InsetsSource\b|Window #.*(Status|Navigation)Bar|^\s*mFrame=/;

/** The user's own apps are not named. */
const withoutApps = (text: string): string =>
  text.replace(/\b[a-z]\w*(\.\w+)+(\/[\w.$]+)?/g, (name) =>
    /^(com\.(google\.)?)?android\./.test(name) ? name : scramble(name),
  );

export const androidTest = (serial: string): LiveTest<TargetOf<"android">> => ({
  name: "Android",
  target: { kind: "android", serial, package: "com.android.settings" },
  open: openAndroid,
  checks: SETTINGS_CHECKS,
  remedy: "Unlock the device, end any Appium session, and allow input in its developer options.",
});

/** `serials` are those of every device that is attached. The log is left out. */
export const androidRedaction = (serials: string[]): Redaction => ({
  ids: serials.filter((serial) => !serial.startsWith("emulator-")),
  output: [
    [/ emu avd name$/, scramble],
    [/ uiautomator dump | cat \/data\/local\/tmp\//, scrambleXml],
    [/ dumpsys window$/, (dump) => withoutApps(linesLike(dump, WINDOW_LINES))],
    [/^adb devices -l$| shell (getprop ro\.|wm |pidof |settings |cmd |am |input )/, asIs],
  ],
});
