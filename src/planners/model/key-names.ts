import { quote } from "../../core/text.js";
import { Misstep } from "./conversation.js";

const MODIFIERS = ["Control", "Alt", "Shift", "Meta"] as const;
export type Modifier = (typeof MODIFIERS)[number];

/** The DOM's name of each key, and the others that models take from xdotool, pyautogui and Android. */
const SPELLINGS: Record<string, string> = {
  Control: "ctrl controll controlleft ctrll ctrlleft",
  Alt: "option opt altl altleft",
  Shift: "shiftl shiftleft",
  Meta: "cmd command super superl win windows metaleft",
  Enter: "return kpenter",
  Escape: "esc",
  Tab: "",
  Space: "spacebar",
  Backspace: "",
  Delete: "del",
  Insert: "ins",
  Home: "",
  End: "",
  PageUp: "pgup prior",
  PageDown: "pgdn next",
  ArrowUp: "up uparrow",
  ArrowDown: "down downarrow",
  ArrowLeft: "left leftarrow",
  ArrowRight: "right rightarrow",
  ContextMenu: "menu",
  BrowserBack: "back xf86back",
  "+": "plus",
  "-": "minus",
  "=": "equal equals",
  ",": "comma",
  ".": "period",
  ";": "semicolon",
  "/": "slash",
  "\\": "backslash",
};

const NAMES = new Map(
  Object.entries(SPELLINGS).flatMap(([name, others]) =>
    [name.toLowerCase(), ...others.split(" ").filter(Boolean)].map((spelling) => [spelling, name] as const),
  ),
);

function keyName(written: string): string {
  if (written === " ") return "Space";
  if (written === "\n") return "Enter";
  const key = written.trim();
  if ([...key].length === 1) return key;
  const plain = key.toLowerCase().replace(/^keycode_|[\s_-]/g, "");
  const name = NAMES.get(plain) ?? (/^f([1-9]|1[0-2])$/.test(plain) ? plain.toUpperCase() : undefined);
  if (!name) throw new Misstep(`${quote(written, 30)} is not a key. To enter text, type it.`);
  return name;
}

export const isModifier = (key: string): key is Modifier => MODIFIERS.some((modifier) => modifier === key);

/** The DOM's names of keys given as `ctrl+a` or as a list. */
export function keysIn(written: string | readonly string[]): string[] {
  return [written].flat().flatMap((part) => part.split(/(?<=[^+])\+(?=.)/).map(keyName));
}

export const modifiersIn = (keys: readonly string[]): Modifier[] => MODIFIERS.filter((name) => keys.includes(name));

/** One chord for each key that is no modifier, such as `Control+A`. */
export function chordsOf(keys: readonly string[]): string[] {
  const held = modifiersIn(keys);
  const struck = keys.filter((key) => !isModifier(key));
  if (struck.length === 0) return held.length > 0 ? [held.join("+")] : [];
  return struck.map((key) => [...held, held.length > 0 && /^[a-z]$/.test(key) ? key.toUpperCase() : key].join("+"));
}
