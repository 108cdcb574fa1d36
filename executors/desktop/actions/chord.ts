import { splitChord } from "../../shared/keys.js";
import type { DesktopSystem } from "../systems/system.js";

const NAMES: Record<string, string> = { Control: "ctrl", Enter: "return", " ": "space", Spacebar: "space" };
const MODIFIERS = new Set(["Alt", "Control", "Meta", "Shift"]);

/** A key of the DOM, as cua-driver names it on this system. */
export const keyName = ({ keyNames }: Pick<DesktopSystem, "keyNames">, key: string): string =>
  keyNames[key] ?? NAMES[key] ?? key.replace(/^(Arrow|Key|Digit)(?=.)/, "").toLowerCase();

/** `Control+Shift+Z` as arguments for `press_key`. Undefined where something before the last key is no modifier. */
export function parseChord(
  system: Pick<DesktopSystem, "keyNames">,
  chord: string,
): { key: string; modifiers: string[] } | undefined {
  const { key, held } = splitChord(chord);
  if (!held.every((each) => MODIFIERS.has(each))) return undefined;
  // `Control+A` names the key, but a lone `A` is the capital.
  if (held.length === 0 && /^[A-Z]$/.test(key)) held.push("Shift");
  return { key: keyName(system, key), modifiers: held.map((each) => keyName(system, each)) };
}
