import { area, type Box } from "../../../../src/core/geometry.js";
import type { UiNode } from "../../../../src/core/observation.js";
import { isEventRoot, listensForDoublePress, listensForPress } from "../dom/listeners.js";
import { labelsOf } from "../dom/name.js";
import { CONTROL_ROLES } from "../dom/role.js";
import { elementsIn, matches } from "../dom/unshadowed.js";

const CONTROLS = "a[href],button,input,select,textarea,summary,[role=button],[role=link],[role=tab],[role=menuitem]";

export const holdsControls = (element: Element): boolean =>
  element.firstElementChild !== null && element.querySelector(CONTROLS) !== null;

/** It has nothing to say but what its controls say. */
function onlyWrapsControls(element: Element): boolean {
  if (!holdsControls(element)) return false;
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let text = walker.nextNode(); text; text = walker.nextNode()) {
    if (/\S/.test(text.nodeValue ?? "") && !text.parentElement?.closest(CONTROLS)) return false;
  }
  return true;
}

export function isControl(element: Element, role: string): boolean {
  if (role === "listbox") return element instanceof HTMLSelectElement;
  return CONTROL_ROLES.has(role) || element.localName === "summary" || element.hasAttribute("controls");
}

/** Older widgets give the handle of a slider no role. */
export const isSliderHandle = (element: Element): boolean =>
  element.hasAttribute("tabindex") && /slider|handle|thumb/i.test(`${element.role} ${element.getAttribute("class")}`);

/** What an element's ancestors say about presses on it. */
export interface PressContext {
  pointer: boolean;
  inControl: boolean;
  /** Its parent listens for presses on behalf of its children. */
  delegating: boolean;
  /** Selectors for which an ancestor listens. */
  selectors: string;
}

const isItem = (element: Element): boolean =>
  /^(li|tr)$/.test(element.localName) || element.getAttributeNames().some((name) => /^data-(?!v-|test)/.test(name));

/**
 * Whether an element without a control's role takes a press. `delegates` is a container that listens for its children.
 * A listener far above cannot say whom it is for, so there the pointer cursor decides.
 */
export function clickability(
  element: Element,
  box: Box,
  pointer: boolean,
  around: PressContext,
): boolean | "delegates" {
  if (element === document.body || element === document.documentElement) return false;
  if (element instanceof HTMLLabelElement && element.control) return false;
  const invites = pointer && !around.pointer;
  const listens = listensForPress(element) || (around.selectors !== "" && matches(element, around.selectors));
  if (listens && isEventRoot(element)) return "delegates";
  if (around.inControl && !listens) return isSliderHandle(element);
  if (invites) return listens || !onlyWrapsControls(element);
  if (listens) {
    const large = area(box) > (innerWidth * innerHeight) / 2 && element.firstElementChild !== null;
    const list = element.childElementCount > 1 && elementsIn(element).slice(0, 3).every(isItem);
    return large || list || (holdsControls(element) && !isItem(element)) ? "delegates" : true;
  }
  if (!element.hasAttributes()) return around.delegating && isItem(element) && !holdsControls(element);
  if (element.getAttribute("draggable") === "true" || element.hasAttribute("data-action")) return true;
  const focusable = Number(element.getAttribute("tabindex") ?? -1) >= 0 && element.childElementCount === 0;
  return (focusable || (around.delegating && isItem(element))) && !holdsControls(element);
}

export function gestureOf(element: Element, cursor: string): UiNode["gesture"] {
  if (/^(grab|move)$/.test(cursor) || element.getAttribute("draggable") === "true") return "drag";
  if (/^(sortable|draggable)$/.test(element.getAttribute("aria-roledescription") ?? "")) return "drag";
  return listensForDoublePress(element) ? "double press" : undefined;
}

/** The label that is drawn in place of a checkbox, radio, switch or file input that the page has hidden. */
export function standInFor(element: Element): HTMLLabelElement | undefined {
  const sort = element instanceof HTMLInputElement ? element.type : element.getAttribute("role");
  if (!/^(checkbox|radio|switch|file)$/.test(sort ?? "")) return undefined;
  return labelsOf(element).find((label) => {
    const { width, height } = label.getBoundingClientRect();
    return width > 1 && height > 1 && getComputedStyle(label).visibility === "visible";
  });
}
