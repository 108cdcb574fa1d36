// Reads fields: what kind each is, and whether it holds a value.

import { evenLines, isFormatted, wantedState } from "../../../../src/core/field-values.js";
import { fold, quote } from "../../../../src/core/text.js";
import { type FieldKind, type FieldState, type Refusal, STALE, unfit } from "../../messages.js";
import { closest } from "../dom/flat-tree.js";
import { elementOf, handleOf } from "../dom/handles.js";
import { listensForKeys } from "../dom/listeners.js";
import { isEditingHost, roleOf } from "../dom/role.js";
import { matches } from "../dom/unshadowed.js";
import { checkedOf, editorText, isDisabled, isReadOnly, isSecure, isTextField, valueOfField } from "../tree/facts.js";
import { isListOpen, isSearchable, optionsFor, textsBeside } from "./options.js";
import { boxesHolding, codeBoxes } from "./split-field.js";

export interface FieldRequest {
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
  if (isTextField(element) && isSearchable(element)) return element.readOnly ? "list" : "search";
  if (isTextField(element) || isEditingHost(element)) return "text";
  if (checkedOf(element) !== undefined || element.hasAttribute("aria-pressed")) return "toggle";
  const role = roleOf(element);
  if (/^(checkbox|switch|radio)$/.test(role)) return "toggle";
  if (/^(slider|spinbutton)$/.test(role)) return "slider";
  return /^(combobox|listbox)$/.test(role) ? "list" : undefined;
}

/** A label, a line of an editor and the wrapper of one field all stand for that field. */
export function controlOf(element: Element): Element {
  if (element instanceof HTMLLabelElement && element.control) return element.control;
  if ((element as HTMLElement).isContentEditable) return closest(element, isEditingHost) ?? element;
  const [only, second] = element.querySelectorAll(
    "input:not([type=hidden], [aria-hidden]), textarea, select, [contenteditable]",
  );
  const kind = kindOf(element);
  const [firstBox] = kind ? [] : (codeBoxes(element) ?? []);
  if (firstBox) return firstBox;
  return only && !second && (!kind || (kind === "list" && only.checkVisibility())) ? only : element;
}

/** The value as the browser would spell it, or undefined if it would not take it. */
export function spelled({ type }: HTMLInputElement, value: string): string | undefined {
  if (type === "range")
    return value.trim() !== "" && Number.isFinite(Number(value)) ? String(Number(value)) : undefined;
  if (type === "color") return /^#[\da-f]{6}$/i.test(value) ? value.toLowerCase() : undefined;
  const trial = Object.assign(document.createElement("input"), { type, value: value.trim() });
  return trial.value || (value === "" ? "" : undefined);
}

/** A select that is searched empties its field, and shows the choice beside it. */
function choiceBeside(field: Element, wanted: string): string | undefined {
  const isEmpty = isSearchable(field) && (field as HTMLInputElement).value === "" && fold(wanted) !== "";
  return isEmpty ? textsBeside(field).find((text) => fold(text) === fold(wanted)) : undefined;
}

function holdsText(field: HTMLInputElement | HTMLTextAreaElement, wanted: string): boolean {
  if (field.value === evenLines(wanted)) return true;
  if (field instanceof HTMLTextAreaElement) return false;
  if (boxesHolding(field, wanted) || choiceBeside(field, wanted)) return true;
  return !isSecure(field) && isFormatted(field.value, wanted);
}

/** What a field shows, with the other boxes or the choice that make up `wanted`. */
function wholeValue(element: Element, kind: FieldKind, wanted: string): string {
  const boxes = element instanceof HTMLInputElement && kind === "text" && boxesHolding(element, wanted);
  return boxes ? boxes.map(valueOfField).join("") : (choiceBeside(element, wanted) ?? shownValue(element, kind));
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
  if (isTextField(element)) return holdsText(element, wanted);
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
    value: wholeValue(element, kind, value),
    boxes: codeBoxes(element)?.map(handleOf),
    isOpen: kind === "search" && isListOpen(element),
    isPlain: isTextField(element) && !listensForKeys(element),
    position,
  };
}

export function lockOf(handle: string): Refusal | null {
  const element = elementOf(handle);
  if (!element) return STALE;
  if (isDisabled(element)) return { status: "rejected", guard: "disabled", detail: "it is disabled" };
  // The field of a select that cannot be searched is read-only, and its list still opens.
  return isReadOnly(element) && !(kindOf(element) === "list" && isTextField(element))
    ? { status: "rejected", guard: "read-only", detail: "it is read-only" }
    : null;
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
