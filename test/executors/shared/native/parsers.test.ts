import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { shellWord } from "../../../../executors/android/adb.js";
import { parseDevices } from "../../../../executors/android/devices.js";
import { typingCommands } from "../../../../executors/android/input.js";
import { anrReason, crashesOf, parseLogcat } from "../../../../executors/android/logcat.js";
import { insetsFrom, parseWindows } from "../../../../executors/android/windows.js";
import { parseConnected, parseSimulators } from "../../../../executors/ios/devices.js";
import { toPortrait } from "../../../../executors/ios/display.js";
import { parseIdbTree } from "../../../../executors/ios/idb/tree.js";
import { parseLog } from "../../../../executors/ios/logs.js";
import { parseRunningApps } from "../../../../executors/ios/simctl.js";
import { parseCrashReport } from "../../../../executors/shared/apple-crash.js";
import { flatten } from "../../../../executors/shared/native/flatten.js";
import { parseBounds, parseUiAutomator } from "../../../../executors/shared/native/uiautomator.js";
import { parseXcuitest } from "../../../../executors/shared/native/xcuitest.js";
import { ProofwalkError } from "../../../../src/core/errors.js";
import { escapeXml } from "../../../support/mobile/render.js";
import { crashReport } from "../../../support/mobile/xcrun.js";

const SCREEN = { width: 400, height: 800 };
const FRAME = { x: 0, y: 0, ...SCREEN };
const words = fc
  .string({ unit: "grapheme", minLength: 1 })
  .filter((text) => text === text.trim() && !/[\n\r]/.test(text));
const length = fc.integer({ min: 1, max: 300 });
const box = fc.record({ x: fc.nat(399), y: fc.nat(799), width: length, height: length });
const buttons = fc.array(fc.record({ name: words, box }), { minLength: 1, maxLength: 5 });
const bounds = ({ x, y, width, height }) => `[${x},${y}][${x + width},${y + height}]`;
const place = (frame) =>
  Object.entries(frame)
    .map(([key, value]) => `${key}="${value}"`)
    .join(" ");

/** Each format: how to read it, and how to write a screen of buttons in it. */
const TREES = {
  WebDriverAgent: [
    parseXcuitest,
    (list) =>
      `<XCUIElementTypeApplication ${place(FRAME)}>${list.map(({ name, box }) => `<XCUIElementTypeButton label="${escapeXml(name)}" ${place(box)}/>`).join("")}</XCUIElementTypeApplication>`,
  ],
  idb: [
    parseIdbTree,
    (list) =>
      JSON.stringify([
        { type: "Application", frame: FRAME },
        ...list.map(({ name, box }) => ({ type: "Button", AXLabel: name, frame: box })),
      ]),
  ],
  uiautomator: [
    (xml) => parseUiAutomator(xml, 1),
    (list) =>
      `<hierarchy>${list.map(({ name, box }) => `<node text="${escapeXml(name)}" clickable="true" bounds="${bounds(box)}"/>`).join("")}</hierarchy>`,
  ],
} as const;

/** The text with a stretch cut out, and perhaps something else in its place. */
const damaged = (text: fc.Arbitrary<string>) =>
  fc
    .tuple(
      text,
      fc.nat(),
      fc.nat(60),
      fc.oneof(fc.string(), fc.constantFrom("null", "<", '"', "1e999", "&#x110000;", "\n")),
    )
    .map(
      ([whole, at, cut, patch]) => whole.slice(0, at % whole.length) + patch + whole.slice((at % whole.length) + cut),
    );

describe.each(Object.entries(TREES))("a tree of %s", (_, [read, write]) => {
  it("keeps every label and box", () =>
    fc.assert(
      fc.property(buttons, (list) => {
        expect(flatten(read(write(list)), SCREEN).nodes.map(({ name, box }) => ({ name, box }))).toEqual(list);
      }),
    ));

  it("gives real boxes or nothing when it is damaged", () =>
    fc.assert(
      fc.property(damaged(buttons.map(write)), (text) => {
        const tree = read(text);
        for (const { box, name } of tree ? flatten(tree, SCREEN).nodes : []) {
          expect([typeof name, Object.values(box).every(Number.isFinite)]).toEqual(["string", true]);
        }
      }),
    ));
});

const LOGCAT = (text: string) => `12-25 10:00:01.123  4201  4201 E AndroidRuntime: ${text}\r\n`;
const LOG = (text: string) => `2026-12-25 10:00:01.123 E  Notes[4201:1f03] [com.example:app] ${text}\n`;
const SIMULATORS = (name: string) =>
  JSON.stringify({
    devices: { "com.apple.CoreSimulator.SimRuntime.iOS-18-6": [{ udid: "U", name, state: "Booted" }] },
  });
const CONNECTED = (name: string) =>
  JSON.stringify({ result: { devices: [{ hardwareProperties: { udid: "U" }, deviceProperties: { name } }] } });

it("text comes through logs and device lists as it was", () =>
  fc.assert(
    fc.property(words, (text) => {
      const logs = [parseLogcat(LOGCAT(text))[0].text, parseLog(LOG(text))[0].text];
      const names = [parseSimulators(SIMULATORS(text))[0].name, parseConnected(CONNECTED(text))[0].name];
      expect([...logs, ...names]).toEqual([text, text, text, text]);
    }),
  ));

it.each([
  ["simctl list", parseSimulators, SIMULATORS("iPhone")],
  ["devicectl list", parseConnected, CONNECTED("Phone")],
  ["a crash report", parseCrashReport, crashReport({ bundle: "a.b" }, "U", 1)],
  ["log show", parseLog, LOG("one") + LOG("two")],
  ["launchctl list", parseRunningApps, "12\t0\tUIKitApplication:a.b[0f3a]\n-\t0\tUIKitApplication:c.d[1]\n"],
  ["adb devices", parseDevices, "List of devices attached\nA1 device model:Pixel_8\nB2 offline\n"],
  [
    "dumpsys window",
    parseWindows,
    "cur=720x1600\nmCurrentFocus=Window{5e u0 a.b/.Main}\nInsetsSource type=ime frame=[0,9][7,16] visible=true",
  ],
  [
    "logcat",
    (text) => crashesOf(parseLogcat(text), "a.b"),
    ["Process: a.b, PID: 4201", "java.lang.Error"].map(LOGCAT).join(""),
  ],
])("damaged output of %s is read or refused in our own words", (_, read, sample) =>
  fc.assert(
    fc.property(damaged(fc.constant(sample)), (text) => {
      try {
        read(text);
      } catch (error) {
        expect(error).toBeInstanceOf(ProofwalkError);
      }
    }),
  ),
);

it("tells an app's crashes and ANRs from those of one with a longer name", () => {
  const entries = parseLogcat(
    ["Process: a.b.c, PID: 4201", "Error", "ANR in a.b.c (a.b.c/.Main)", "Reason: slow"].map(LOGCAT).join(""),
  );
  expect([crashesOf(entries, "a.b"), anrReason(entries, "a.b")]).toEqual([[], undefined]);
  expect([crashesOf(entries, "a.b.c").length, anrReason(entries, "a.b.c")]).toEqual([1, "slow"]);
});

it("reads Android's bars as insets, in each spelling", () =>
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 150 }),
      fc.integer({ min: 1, max: 150 }),
      fc.boolean(),
      (top, bottom, old) => {
        const source = (type: string, frame) => `InsetsSource type=${type} frame=${bounds(frame)} visible=true\n`;
        const dump =
          source(old ? "ITYPE_STATUS_BAR" : "statusBars", { ...FRAME, height: top }) +
          source(old ? "ITYPE_NAVIGATION_BAR" : "navigationBars", { ...FRAME, y: 800 - bottom, height: bottom });
        expect(insetsFrom(parseWindows(dump).bars, SCREEN)).toEqual({ top, bottom, left: 0, right: 0 });
      },
    ),
  ));

it("reads bounds as they are written", () =>
  fc.assert(fc.property(box, (each) => void expect(parseBounds(bounds(each))).toEqual(each))));

it("maps a point of either landscape to opposite places on the glass", () =>
  fc.assert(
    fc.property(fc.record({ x: fc.nat(800), y: fc.nat(400) }), (point) => {
      const [left, right] = ([90, 270] as const).map((turn) => toPortrait(point, { width: 800, height: 400 }, turn));
      expect([left.x + right.x, left.y + right.y]).toEqual([400, 800]);
    }),
  ));

it("gets any ASCII text through a real shell and `input text` unchanged", () => {
  const unit = fc.oneof(fc.constantFrom("%", "s", " ", "'", "\\"), fc.string({ minLength: 1, maxLength: 1 }));
  const texts = fc.sample(fc.string({ unit, minLength: 1, maxLength: 150, size: "max" }), 100);
  const script = texts.map(
    (text) =>
      `printf '%s\\t' ${typingCommands(text)
        .map(([, piece]) => shellWord(piece))
        .join(" ")}; echo`,
  );
  const lines = execFileSync("sh", { input: script.join("\n"), encoding: "utf8" })
    .split("\n")
    .slice(0, -1);
  expect(lines.map((line) => line.replaceAll("%s", " ").replaceAll("\t", ""))).toEqual(texts);
});
