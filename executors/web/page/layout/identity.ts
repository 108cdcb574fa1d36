import type { LayoutPart } from "../../../../src/core/layout-facts.js";
import { CONTROL_ROLES } from "../dom/role.js";
import { isStableName } from "../dom/selector.js";
import { matches } from "../dom/unshadowed.js";

const MEDIA = /^(img|svg|canvas|video|iframe|object|embed)$/;
const PRESSED_INPUT = /^(button|submit|reset|image|checkbox|radio|file|color|range)$/;
const ARROW = /\b(next|prev(ious)?|scroll[ _-]?(left|right|forward|back))\b/i;
const ARROW_ICON = /\b(angles?|chevrons?|caret|arrow)(-double)?-(left|right)\b/;
const MAX_ICON = 120;
const MAX_ARROW_TEXT = 14;

const MAX_LABELS = 5000;
const labels = new Map<string, string>();

/** A page repeats few `class` attributes many times. */
function labelOf(classes: string): string {
  let label = labels.get(classes);
  if (label === undefined) {
    const steady = classes.split(/\s+/).filter(isStableName).slice(0, 3);
    label = steady.map((name) => `.${name}`).join("");
    if (labels.size < MAX_LABELS) labels.set(classes, label);
  }
  return label;
}

function kindOf(part: LayoutPart, element: Element, role: string | null): LayoutPart["is"] {
  const { tag, box } = part;
  if (element instanceof HTMLInputElement) return PRESSED_INPUT.test(element.type) ? "control" : "field";
  if (tag === "select" || tag === "textarea") return "field";
  if (tag === "button" || tag === "summary" || (tag === "a" && element.hasAttribute("href"))) return "control";
  if (role && role !== "listbox" && CONTROL_ROLES.has(role)) return "control";
  if (MEDIA.test(tag)) return "media";
  if (element.firstChild || !part.words || box.width === 0 || Math.max(box.width, box.height) > MAX_ICON)
    return undefined;
  return /^"[^\s"]"/u.test(getComputedStyle(element, "::before").content) ? "icon" : undefined;
}

/** Adds what an element is, and what its author calls it. */
export function readIdentity(part: LayoutPart, element: Element): void {
  let role: string | null = null;
  if (element.hasAttributes()) {
    const id = element.getAttribute("id");
    const classes = element.getAttribute("class");
    role = element.getAttribute("role");
    const label = (id && isStableName(id) ? `#${id}` : "") + (classes ? labelOf(classes) : "");
    if (label) part.label = label;
    const busy = element.getAttribute("aria-busy") === "true" && "busy";
    const words = [classes, id, role, element.getAttribute("aria-roledescription"), busy].filter(Boolean).join(" ");
    if (words) part.words = words;
    if (matches(element, ":disabled,[aria-disabled=true],[inert]")) part.disabled = true;
    const expanded = element.getAttribute("aria-expanded");
    if (expanded) part.expanded = expanded === "true";
  }
  const kind = kindOf(part, element, role);
  if (kind) part.is = kind;
  if (kind === "control" && element.hasAttributes()) {
    const name = element.getAttribute("aria-label") ?? element.getAttribute("title");
    const text = element.textContent?.trim() ?? "";
    const icon = text ? "" : element.firstElementChild?.getAttribute("class");
    // A link such as "Next steps for your team" is no arrow, whatever its class.
    if (ARROW.test(`${name} ${text.length <= MAX_ARROW_TEXT ? part.words : ""}`) || ARROW_ICON.test(icon ?? ""))
      part.arrow = true;
  }
}
