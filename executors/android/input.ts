import type { Point } from "../../src/core/geometry.js";
import { notDelivered, pick, unsupported } from "../shared/delivery.js";
import type { TouchInput } from "../shared/touch/device.js";
import type { Adb } from "./adb.js";

/** Android 13 added `input keycombination`. */
const CHORDS_API = 33;
/** Letters and digits are numbered in order from these. */
const KEYCODE = { a: 29, zero: 7 };
/** Android's key codes. */
const KEYS = {
  ArrowUp: 19,
  ArrowDown: 20,
  ArrowLeft: 21,
  ArrowRight: 22,
  Tab: 61,
  Space: 62,
  Enter: 66,
  Backspace: 67,
  PageUp: 92,
  PageDown: 93,
  Escape: 111,
  Delete: 112,
  Home: 122,
  End: 123,
};
export const ANDROID_BUTTONS = { home: 3, back: 4, "volume-up": 24, "volume-down": 25, menu: 82, recents: 187 };
const MODIFIERS = { Alt: 57, Shift: 59, Control: 113, Meta: 117 };
/** An input method that types the text of a broadcast. Some test devices have it. */
const ADB_KEYBOARD = "com.android.adbkeyboard/.AdbIME";
/** Longer text loses characters on a slow device. */
const PIECE = 100;

export function codeOf(key: string): number {
  if (/^[a-z]$/i.test(key)) return KEYCODE.a + key.toLowerCase().charCodeAt(0) - "a".charCodeAt(0);
  return /^\d$/.test(key) ? KEYCODE.zero + Number(key) : pick(KEYS, key, "key");
}

/** The `input` commands that type ASCII text. There a space is `%s`, so a real `%s` has to be sent in two parts. */
export function typingCommands(text: string): string[][] {
  return text.split(/([\n\t])|(?<=%)(?=s)/).flatMap((part = "") => {
    if (part === "\n" || part === "\t") return [["keyevent", String(part === "\n" ? KEYS.Enter : KEYS.Tab)]];
    return (part.match(new RegExp(`.{1,${PIECE}}`, "g")) ?? []).map((piece) => ["text", piece.replaceAll(" ", "%s")]);
  });
}

/** `scale` is pixels per point. */
export function adbInput(adb: Adb, scale: number): TouchInput {
  const input = async (...words: (string | number)[]) => void (await adb.send(["input", ...words.map(String)]));
  // One shell runs them all, since a second adb would come too late to continue a gesture.
  const inOneShell = async (commands: string[]) => void (await adb.send(["sh", "-c", commands.join("; ")]));
  const at = ({ x, y }: Point) => [Math.round(x * scale), Math.round(y * scale)];
  return {
    unverifiedTool: "adb",
    reportsFocus: true,

    async tap({ point, count = 1, holdMs }) {
      if (holdMs) return input("swipe", ...at(point), ...at(point), Math.round(holdMs));
      if (count === 1) return input("tap", ...at(point));
      await inOneShell(Array(count).fill(`input tap ${at(point).join(" ")}`));
    },

    async stroke({ from, via = [], to, ms, holdMs }) {
      if (via.length === 0) return input(holdMs ? "draganddrop" : "swipe", ...at(from), ...at(to), Math.round(ms));
      const event = (kind: string, point: Point) => `input motionevent ${kind} ${at(point).join(" ")}`;
      await inOneShell([event("DOWN", from), ...[...via, to].map((point) => event("MOVE", point)), event("UP", to)]);
    },

    async key({ key, modifiers }) {
      if (modifiers.length === 0) return input("keyevent", codeOf(key));
      if (Number(await adb.ask("getprop", "ro.build.version.sdk")) < CHORDS_API)
        throw unsupported("Holding a modifier key needs Android 13 or later.");
      return input("keycombination", ...modifiers.map((modifier) => MODIFIERS[modifier]), codeOf(key));
    },

    async prepareText(text, secret) {
      if (/^[ -~\n\t]*$/.test(text)) {
        return async () => {
          for (const words of typingCommands(text)) await adb.send(["input", ...words], { secret });
        };
      }
      if ((await adb.ask("settings", "get", "secure", "default_input_method")) !== ADB_KEYBOARD) {
        const hint = "Make ADBKeyBoard the device's keyboard, or go through Appium with a webdriver: target.";
        throw notDelivered("adb types only ASCII, so nothing was typed.", hint);
      }
      const message = ["--es", "msg", Buffer.from(text).toString("base64")];
      return async () => void (await adb.send(["am", "broadcast", "-a", "ADB_INPUT_B64", ...message], { secret }));
    },

    // The tap may have left the caret anywhere in the text, and End goes only to the end of a line.
    erase: (length) =>
      input("keyevent", KEYS.End, ...Array(length).fill(KEYS.Backspace), ...Array(length).fill(KEYS.Delete)),
  };
}
