// Chords, and the key tables that more than one driver needs.
import { pick } from "./delivery.js";

export type ModifierKey = "Alt" | "Control" | "Meta" | "Shift";

/** `Control+Shift+Z` as its last key and the names before it. A `+` at the end is the plus key. */
export function splitChord(chord: string): { key: string; held: string[] } {
  const held = chord.split(/\+(?=.)/);
  return { key: held.pop() ?? chord, held };
}

/** The modifiers as a bit mask. */
export const flagsOf = (bits: Record<ModifierKey, number>, modifiers: readonly ModifierKey[] = []): number =>
  modifiers.reduce((mask, name) => mask | bits[name], 0);

/** The keys of iOS's on-screen keyboard, as the characters that press them. */
export const IOS_TYPED_KEYS = { Enter: "\n", Backspace: "\b", Tab: "\t", Space: " " };

/** XCUIKeyModifierFlags, on iOS and macOS. */
export const XCUI_MODIFIERS = { Shift: 2, Control: 4, Alt: 8, Meta: 16 };

const XCUI_KEYS = {
  Enter: "Return",
  Backspace: "Delete",
  Delete: "ForwardDelete",
  Tab: "Tab",
  Space: "Space",
  Escape: "Escape",
  ArrowUp: "UpArrow",
  ArrowDown: "DownArrow",
  ArrowLeft: "LeftArrow",
  ArrowRight: "RightArrow",
  Home: "Home",
  End: "End",
  PageUp: "PageUp",
  PageDown: "PageDown",
};

/** A key of a hardware keyboard as XCTest takes it: a character, or the name of an XCUIKeyboardKey. */
export const xcuiKey = (key: string): string =>
  key.length === 1 ? key.toLowerCase() : `XCUIKeyboardKey${pick(XCUI_KEYS, key, "key")}`;
