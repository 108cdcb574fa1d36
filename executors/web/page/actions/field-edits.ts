// The part of filling a field that has no input event.

import { closest, focusedElement, isWithin } from "../dom/flat-tree.js";
import { elementOf } from "../dom/handles.js";
import { isEditingHost } from "../dom/role.js";
import { openWatch } from "../effect/watch.js";
import { isTextField } from "../tree/facts.js";
import { enter } from "../watch/cause.js";
import type { FieldRequest } from "./fields.js";
import { controlOf, spelled } from "./fields.js";
import { optionsFor } from "./options.js";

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

export function blur(handle: string): void {
  takeOver();
  (elementOf(handle) as HTMLElement | undefined)?.blur();
}

/** Pastes over the selection, without the system's clipboard. An app that refuses or handles a paste gets its say. */
export function paste({ handle, value }: FieldRequest): void {
  const element = elementOf(handle);
  takeOver();
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", value);
  const init = { bubbles: true, cancelable: true, composed: true };
  const events = [
    new ClipboardEvent("paste", { ...init, clipboardData }),
    new InputEvent("beforeinput", { ...init, inputType: "insertFromPaste", data: value, dataTransfer: clipboardData }),
  ];
  if (events.every((event) => element?.dispatchEvent(event))) document.execCommand("insertText", false, value);
}
