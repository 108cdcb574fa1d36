import { readFileSync } from "node:fs";
import { packageFile } from "../core/paths.js";
/** The text of `prompts/<name>.md`, with each `$slot` filled in. What is filled in is not searched for slots. */
export function prompt(name, slots = {}) {
    const text = readFileSync(packageFile("prompts", `${name}.md`), "utf8").trim();
    return text.replace(/\$([a-z]+)/g, (whole, slot) => String(slots[slot] ?? whole));
}
