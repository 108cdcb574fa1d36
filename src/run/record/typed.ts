import type { Action } from "../../core/action.js";
import { fillIn } from "../../core/template.js";

/** The text that these steps enter. The app is not to blame for showing it. */
export function typedBy(actions: readonly Action[]): string[] {
  const texts = actions.map((action) => (action.verb === "set" ? action.value : "text" in action && action.text));
  return [...new Set(texts.flatMap((text) => (typeof text === "string" ? fillIn(text) : [])))];
}
