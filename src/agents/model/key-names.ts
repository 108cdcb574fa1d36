import { quote } from "../../core/text.js";
import { domKey } from "../../snapshot/key-names.js";
import { InvalidCall } from "./invalid-call.js";

const MODIFIERS = ["Control", "Alt", "Shift", "Meta"] as const;
type Modifier = (typeof MODIFIERS)[number];

function keyName(written: string): string {
  if (written === " ") return "Space";
  if (written === "\n") return "Enter";
  const key = written.trim();
  const name = [...key].length === 1 ? key : domKey(key);
  if (!name) throw new InvalidCall(`${quote(written, 30)} is not a key. To enter text, type it.`);
  return name;
}

export const isModifier = (key: string): key is Modifier => MODIFIERS.some((modifier) => modifier === key);

/** The DOM's names of keys given as `ctrl+a` or as a list. */
export function keysIn(written: string | readonly string[]): string[] {
  const keys = [written].flat().flatMap((part) => part.split(/(?<=[^+])\+(?=.)/).map(keyName));
  // The guards know a chord by the modifier that it really has.
  return keys.map((key) => (key === "ControlOrMeta" ? "Control" : key));
}

export const modifiersIn = (keys: readonly string[]): Modifier[] => MODIFIERS.filter((name) => keys.includes(name));

/** One chord for each key that is no modifier, such as `Control+A`. */
export function chordsOf(keys: readonly string[]): string[] {
  const held = modifiersIn(keys);
  const others = keys.filter((key) => !isModifier(key));
  if (others.length === 0) return held.length > 0 ? [held.join("+")] : [];
  return others.map((key) => [...held, held.length > 0 && /^[a-z]$/.test(key) ? key.toUpperCase() : key].join("+"));
}
