import type { Point } from "../../../src/core/geometry.js";
import { notDelivered, pick, sent, unsupported } from "../../shared/delivery.js";
import type { ProcessResult } from "../../shared/process.js";
import type { TouchInput } from "../../shared/touch/device.js";
import type { SavedSettings } from "../../shared/touch/saved-settings.js";
import type { Simctl } from "../simctl.js";

export const UPGRADE = "Upgrade idb to 1.5.1 or later, or use --driver wda.";

/** USB HID usages. */
const KEYS: Record<string, number> = {
  Enter: 40,
  Escape: 41,
  Backspace: 42,
  Tab: 43,
  Space: 44,
  Home: 74,
  PageUp: 75,
  Delete: 76,
  End: 77,
  PageDown: 78,
  ArrowRight: 79,
  ArrowLeft: 80,
  ArrowDown: 81,
  ArrowUp: 82,
};
/** Their HID usages are numbered in order from 4. */
const CHARACTERS = "abcdefghijklmnopqrstuvwxyz1234567890";
const UTF8 = { LC_ALL: "en_US.UTF-8" };
const FLAGS = { Alt: "--option", Control: "--control", Meta: "--command", Shift: "--shift" };

interface IdbLink {
  /** Runs `idb ui …` on the simulator. */
  ui(command: string, args: string[], timeoutMs?: number): Promise<ProcessResult>;
  /** A point of the upright screen as the two whole numbers that idb takes. */
  place(point: Point): Promise<string[]>;
  /** It is 1.5 or later. */
  modern: boolean;
  simctl: Simctl;
  saved: SavedSettings;
}

export function idbInput({ ui, place, modern, simctl, saved }: IdbLink): TouchInput {
  const send = async (command: string, args: string[], timeoutMs?: number) =>
    void sent(await ui(command, args, timeoutMs));
  const copy = async (text: string) => sent(await simctl.run("pbcopy", [], { input: text, env: UTF8 }));
  const seconds = (ms: number) => ["--duration", String(ms / 1000)];
  const input: TouchInput = {
    unverifiedTool: "idb",
    reportsFocus: false,

    async tap({ point, count = 1, holdMs }) {
      if (count > 1 && !modern) throw unsupported("This idb cannot tap twice quickly.", UPGRADE);
      const args = [...(await place(point)), ...(holdMs ? seconds(holdMs) : [])];
      await (count > 1
        ? send("multi-tap", [...args, "--count", String(count)])
        : send("tap", args, 30_000 + (holdMs ?? 0)));
    },

    // idb cannot pause before or after a swipe, so a slower swipe replaces both pauses.
    async stroke({ from, via = [], to, ms, holdMs = 0 }) {
      if (via.length > 0) throw unsupported("idb drags only in a straight line.", "Use --driver wda.");
      await send("swipe", [...(await place(from)), ...(await place(to)), ...seconds(Math.round(ms + holdMs))]);
    },

    async key({ key, modifiers }) {
      if (modifiers.length > 0 && !modern) throw unsupported("This idb cannot hold a modifier key.", UPGRADE);
      const character = key.length === 1 ? CHARACTERS.indexOf(key.toLowerCase()) : -1;
      const usage = character >= 0 ? character + 4 : pick(KEYS, key, "key");
      await send("key", [String(usage), ...modifiers.map((modifier) => FLAGS[modifier])]);
    },

    async prepareText(text, secret) {
      // Without `--`, text that starts with a dash would be read as an option.
      if (/^[ -~\n]*$/.test(text))
        return () => send("text", text.startsWith("-") ? ["--", text] : [text], 30_000 + 100 * text.length);
      if (!modern) throw notDelivered("This idb types only ASCII, and cannot paste.", UPGRADE);
      if (secret)
        throw notDelivered("idb types only ASCII, and a secret is never put on the clipboard.", "Use --driver wda.");
      return async () => {
        await saved.save("clipboard", async () => {
          const { stdout } = await simctl.run("pbpaste", [], { env: UTF8 });
          return () => copy(stdout);
        });
        await copy(text);
        await input.key({ key: "v", modifiers: ["Meta"] });
      };
    },

    // The tap may have left the caret anywhere in the text.
    erase(length) {
      const keys = [KEYS.ArrowRight, KEYS.Backspace].flatMap((usage) => Array(length).fill(String(usage)));
      return send("key-sequence", keys);
    },
  };
  return input;
}
