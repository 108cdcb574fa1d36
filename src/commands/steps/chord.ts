import { domKey } from "../../snapshot/key-names.js";

/** A chord as people write it (`ctrl+a`, `Esc`), in the DOM's key names. */
export function domKeys(chord: string): string {
  if (chord === " ") return "Space";
  return chord
    .split("+")
    .map((part) => part.trim())
    .join("+")
    .replace(/[^+]{2,}/g, (word) => domKey(word) ?? word);
}
