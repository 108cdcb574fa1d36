// Reads fields, and does the part of filling them that has no input event.

import { evenLines, wantedState } from "../../../../src/core/field-values.js";
import { fold, quote } from "../../../../src/core/text.js";
import { type FieldKind, type FieldState, type Refusal, STALE, unfit } from "../../messages.js";
import { closest, focusedElement, isWithin } from "../dom/flat-tree.js";
import { elementOf, handleOf } from "../dom/handles.js";
import { isEditingHost, roleOf } from "../dom/role.js";
import { matches } from "../dom/unshadowed.js";
import { openWatch } from "../effect/watch.js";
import { checkedOf, editorText, isDisabled, isReadOnly, isTextField, valueOfField } from "../tree/facts.js";
import { enter } from "../watch/cause.js";
import { optionsFor } from "./options.js";

interface FieldRequest {
  handle: string;
  value: string;
}

/** Inputs whose parts are filled in the browser's own order, with an example of the value that each takes. */
const FORMATS: Record<string, string> = {
  date: "2027-03-09",
  time: "14:30",
  "datetime-local": "2027-03-09T14:30",
  month: "2027-03",
  week: "2027-W10",
  color: "#336699",
  range: "a number",
};

function kindOf(element: Element): FieldKind | undefined {
  if (element instanceof HTMLSelectElement) return "picked";
  if (element instanceof HTMLInputElement && element.type in FORMATS) return "picked";
  if (isTextField(element) || isEditingHost(element)) return "text";
  if (checkedOf(element) !== undefined || element.hasAttribute("aria-pressed")) return "toggle";
  const role = roleOf(element);
  if (/^(checkbox|switch|radio)$/.test(role)) return "toggle";
  if (/^(slider|spinbutton)$/.test(role)) return "slider";
  return /^(combobox|listbox)$/.test(role) ? "list" : undefined;
}

/** A label, a line of an editor and the wrapper of one field all stand for that field. */
function controlOf(element: Element): Element {
  if (element instanceof HTMLLabelElement && element.control) return element.control;
  if ((element as HTMLElement).isContentEditable) return closest(element, isEditingHost) ?? element;
  const [only, second] = element.querySelectorAll(
    "input:not([type=hidden], [aria-hidden]), textarea, select, [contenteditable]",
  );
  const kind = kindOf(element);
  return only && !second && (!kind || (kind === "list" && only.checkVisibility())) ? only : element;
}

/** The value as the browser would spell it, or undefined if it would not take it. */
function spelled({ type }: HTMLInputElement, value: string): string | undefined {
  if (type === "range")
    return value.trim() !== "" && Number.isFinite(Number(value)) ? String(Number(value)) : undefined;
  if (type === "color") return /^#[\da-f]{6}$/i.test(value) ? value.toLowerCase() : undefined;
  const trial = Object.assign(document.createElement("input"), { type, value: value.trim() });
  return trial.value || (value === "" ? "" : undefined);
}

function holds(element: Element, kind: FieldKind, wanted: string): boolean | Refusal {
  if (element instanceof HTMLSelectElement) {
    const options = optionsFor(element, wanted);
    if (!Array.isArray(options)) return options;
    return options.length === element.selectedOptions.length && options.every((option) => option.selected);
  }
  if (element instanceof HTMLInputElement && kind === "picked") {
    const value = spelled(element, wanted);
    if (value !== undefined) return element.value === value;
    return unfit(`a ${element.type} field does not take ${quote(wanted)}`, `Write it as ${FORMATS[element.type]}.`);
  }
  if (kind === "toggle") {
    const state = wantedState(wanted);
    if (state === undefined)
      return unfit(`it is on or off, and cannot be ${quote(wanted)}`, "Set it to true or false.");
    if (!state && checkedOf(element) && roleOf(element) === "radio") {
      return unfit("a radio button cannot be turned off", "Choose another one of its group.");
    }
    return shownValue(element, kind) === String(state);
  }
  if (isTextField(element)) return element.value === evenLines(wanted);
  // An editor decides for itself how far apart its paragraphs stand.
  const prose = (text: string): string =>
    evenLines(text)
      .replace(/[\u200b\ufeff]/g, "")
      .replace(/\n+/g, "\n")
      .replace(/\n$/, "");
  if (kind === "text") return prose(editorText(element as HTMLElement)) === prose(wanted);
  const value = fold(shownValue(element, kind));
  if (kind === "list") return value === fold(wanted);
  if (wanted.trim() === "" || Number.isNaN(Number(wanted))) return value === fold(wanted) || unfit("it takes a number");
  return Number(element.getAttribute("aria-valuenow")) === Number(wanted);
}

function shownValue(element: Element, kind: FieldKind): string {
  if (kind === "toggle") return String(checkedOf(element) ?? element.getAttribute("aria-pressed") === "true");
  return valueOfField(element) ?? element.querySelector("[aria-selected=true]")?.textContent?.trim() ?? "";
}

/** What kind of field an element is, and whether it holds `value`. */
export function field({ handle, value }: FieldRequest): FieldState | Refusal {
  const given = elementOf(handle);
  if (!given) return STALE;
  const element = controlOf(given);
  const kind = kindOf(element);
  if (matches(element, "input[type=file]")) return unfit("a file field takes no text", "Use upload.");
  if (!kind) return unfit("it takes no value", "Name a field, or use press.");
  const held = holds(element, kind, value);
  if (typeof held !== "boolean") return held;
  const position = kind === "slider" ? Number(element.getAttribute("aria-valuenow")) : undefined;
  return {
    status: "field",
    handle: handleOf(element),
    kind,
    matches: held,
    value: shownValue(element, kind),
    position,
  };
}

export function lockOf(handle: string): Refusal | null {
  const element = elementOf(handle);
  if (!element) return STALE;
  if (isDisabled(element)) return { status: "rejected", guard: "disabled", detail: "it is disabled" };
  return isReadOnly(element) ? { status: "rejected", guard: "read-only", detail: "it is read-only" } : null;
}

/** What proofwalk does by script is a part of the action too. */
function takeOver(): void {
  const watch = openWatch();
  watch?.begin();
  enter({ scope: watch?.scope, depth: 0 });
}

/** For a field whose text is all selected. An email or number field has no selection that a script can set. */
function caretToEnd(field: HTMLInputElement | HTMLTextAreaElement): void {
  const { value, selectionStart } = field;
  if (selectionStart !== null) field.setSelectionRange(value.length, value.length);
  // Firefox's `modify` does not reach into a field. A new value puts the caret at its end.
  else if ("mozInnerScreenX" in window) for (const text of ["", value]) field.value = text;
  else getSelection()?.modify("move", "forward", "character");
}

/** Says whether the keys will now go to the element. The selection is made last: an editor may move it on focus. */
export function focus({ handle, select }: { handle: string; select?: "all" | "end" }): boolean {
  const given = elementOf(handle);
  if (!given) return false;
  const element = select
    ? controlOf(given)
    : (closest(given, (at) => (at as HTMLElement).tabIndex >= 0 || at.hasAttribute("tabindex") || isEditingHost(at)) ??
      given);
  takeOver();
  const had = focusedElement() === element;
  (element as HTMLElement).focus({ preventScroll: true });
  if (select === "all" || (select === "end" && !had)) {
    if (isTextField(element)) element.select();
    else if (isEditingHost(element)) getSelection()?.selectAllChildren(element);
    if (select === "end" && isTextField(element)) caretToEnd(element);
    else if (select === "end" && isEditingHost(element)) getSelection()?.collapseToEnd();
  }
  const now = focusedElement();
  return now !== undefined && isWithin(now, element);
}

/** Chooses as the browser's own picker would, which no input event can reach. */
export function pick({ handle, value }: FieldRequest): void {
  const element = elementOf(handle);
  takeOver();
  if (element instanceof HTMLSelectElement) {
    const chosen = optionsFor(element, value);
    if (Array.isArray(chosen)) for (const option of element.options) option.selected = chosen.includes(option);
  } else if (element instanceof HTMLInputElement) {
    // React hides a value that is set through the element's own property from its listeners.
    Reflect.set(HTMLInputElement.prototype, "value", spelled(element, value) ?? "", element);
  }
  element?.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  element?.dispatchEvent(new Event("change", { bubbles: true }));
}

/** The file input that an element is, labels or holds. Without an element, the page's only one. */
export function fileInputOf(handle: string | null): { handle: string; multiple: boolean } | null {
  const element = handle ? elementOf(handle) : document.documentElement;
  const labelled = element && (closest(element, (at) => matches(at, "label")) as HTMLLabelElement | undefined)?.control;
  const inner = element?.querySelectorAll("input[type=file]");
  const input = [element, labelled, inner?.length === 1 ? inner[0] : undefined].find((each) =>
    each?.matches("input[type=file]"),
  );
  return input ? { handle: handleOf(input), multiple: (input as HTMLInputElement).multiple } : null;
}
