import type { UiNode } from "../core/observation.js";
import { quote, quoteValue } from "../core/text.js";

const FLAGS = [
  "disabled",
  "readonly",
  "required",
  "invalid",
  "pressed",
  "selected",
  "current",
  "busy",
  "modal",
] as const;
const OPTIONS_SHOWN = 12;

/** Roles come from the app's markup, so they are made safe too. */
const roleOf = (node: Pick<UiNode, "role">): string => node.role.replace(/[^\w-]/g, "").slice(0, 30) || "generic";

/** Such as `button "Save"`, or `button (unnamed, "gear")` with the best hint that there is. */
export function nodeLabel(node: Pick<UiNode, "role" | "name"> & Partial<UiNode>, limit = 80): string {
  // A bell with a badge is named by its number alone.
  if (node.description && node.role === "button" && /^\d+$/.test(node.name))
    return `button ${quote(node.name)} (${quote(node.description, 40)})`;
  if (node.name) return `${roleOf(node)} ${quote(node.name, limit)}`;
  const hint = node.text || node.placeholder || node.description || node.testId || node.id;
  if (hint && (node.actionable ?? true)) return `${roleOf(node)} (unnamed, ${quote(hint, 40)})`;
  return node.actionable ? `${roleOf(node)} (unnamed)` : roleOf(node);
}

/** The states that are a part of what a node is. Focus and visibility are not. */
export function statesOf(node: UiNode): string[] {
  const states: string[] = FLAGS.filter((flag) => node[flag]);
  if (node.checked !== undefined)
    states.push(node.checked === "mixed" ? "mixed" : node.checked ? "checked" : "unchecked");
  if (node.expanded !== undefined) states.push(node.expanded ? "expanded" : "collapsed");
  return states;
}

function optionsText(options: string[]): string {
  const more = options.length > OPTIONS_SHOWN ? `, +${options.length - OPTIONS_SHOWN} more` : "";
  return ` options: ${options
    .slice(0, OPTIONS_SHOWN)
    .map((option) => quote(option, 30))
    .join(", ")}${more}`;
}

/** Up to this length a control's words stand for all that is in it, so to cut them would hide text that no line has. */
const SAID_WHOLE = 200;
const roomFor = (words: string, least: number): number => (words.length <= SAID_WHOLE ? SAID_WHOLE : least);

/** One line of an outline, a diff or a legend. `room` lifts the limits on its name and its value. */
export function nodeLine(node: UiNode, ref?: string, room?: number): string {
  const states = statesOf(node);
  if (node.inputType && !["text", "submit", "button", node.role].includes(node.inputType)) {
    states.unshift(roleOf({ role: node.inputType }));
  }
  if (node.actionable && ["generic", "text", "img", "listitem", "cell", "row", "group"].includes(node.role))
    states.push("clickable");
  if (node.focused) states.push("focused");
  if (node.scroll?.maxY) states.push(`scrolled ${Math.round(node.scroll.y)} of ${Math.round(node.scroll.maxY)}`);
  if (node.scroll?.maxX) states.push(`scrolled across ${Math.round(node.scroll.x)} of ${Math.round(node.scroll.maxX)}`);
  if (node.visibility !== "visible") states.push(node.visibility);
  return [
    ref ? `${ref} ` : "",
    nodeLabel(node, room ?? (node.role === "text" ? 300 : roomFor(node.name, 120))),
    node.name && node.text && node.text !== node.name ? ` showing ${quote(node.text, roomFor(node.text, 80))}` : "",
    node.value ? ` = ${quoteValue(node.value, room ?? 200)}` : "",
    states.length > 0 ? ` [${states.join(", ")}]` : "",
    node.options ? optionsText(node.options) : "",
  ].join("");
}

/** Plain text is found by its words, so a ref for it would only cost the reader tokens. */
export const wantsRef = (node: UiNode): boolean => node.role !== "text" || node.actionable === true;
