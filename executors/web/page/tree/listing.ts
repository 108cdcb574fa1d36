// Which elements are listed, and under what name.

import { type Box, intersect } from "../../../../src/core/geometry.js";
import { shorten } from "../../../../src/core/text.js";
import type { FramePlace } from "../../messages.js";
import { contentBox, rectOf } from "../dom/boxes.js";
import { handleOf } from "../dom/handles.js";
import { nameOf, textOf, tidy } from "../dom/name.js";
import { NAMED_BY_CONTENT } from "../dom/role.js";
import { holdsControls } from "./clickable.js";
import type { NodeFacts } from "./facts.js";

const SILENT_ROLES = new Set(
  "generic paragraph rowgroup separator term definition document code emphasis strong time legend caption".split(" "),
);
const CELLS = /^(cell|gridcell|columnheader|rowheader)$/;
/** An unnamed picture smaller than this is decoration. */
const PICTURE_SIZE = 40;
/** Longer content is listed piece by piece, and not as one name. */
const NAME_LENGTH = 200;

const isLabelled = (element: Element): boolean =>
  element.hasAttribute("aria-label") || element.hasAttribute("aria-labelledby");

/** For an element that is neither a control nor a scroller. */
export function isWorthListing(element: Element, role: string, box: Box, inNamed: boolean): boolean {
  if (role === "img") {
    return !inNamed && (Math.min(box.width, box.height) >= PICTURE_SIZE || nameOf(element, role) !== "");
  }
  if (!SILENT_ROLES.has(role)) return role !== "region" || isLabelled(element);
  if (inNamed || !element.hasAttributes()) return false;
  return isLabelled(element) || element.hasAttribute("data-testid") || element.getAttribute("aria-busy") === "true";
}

export function listedName(element: Element, role: string, actionable: boolean): string {
  if (CELLS.test(role) && !isLabelled(element)) {
    if (!element.firstElementChild) return tidy(element.textContent ?? "");
    if (!actionable && !role.endsWith("header")) return "";
  }
  if (!element.hasAttributes() && (role === "row" || role === "listitem") && !actionable) return "";
  const byContent = actionable && !NAMED_BY_CONTENT.has(role) && !/box$|^(slider|spinbutton)$/.test(role);
  if (!byContent) return nameOf(element, role);
  return shorten(holdsControls(element) ? nameOf(element, role) || textOf(element) : nameOf(element, "button"), 300);
}

/** Whether the text inside has been said already, as the element's name, text or value. */
export function speaksForContent(element: Element, { role, name, text, value, actionable }: NodeFacts): boolean {
  if (value !== undefined) return true;
  if (!element.firstElementChild && name.length > NAME_LENGTH && NAMED_BY_CONTENT.has(role)) return true;
  if (actionable) return (text ?? name).length <= NAME_LENGTH;
  return NAMED_BY_CONTENT.has(role) && name !== "" && name.length <= NAME_LENGTH && !isLabelled(element);
}

export function framePlace(frame: Element, shown?: Box): FramePlace {
  const zoom = Math.round((rectOf(frame).width / ((frame as HTMLElement).offsetWidth || 1)) * 100) / 100 || 1;
  const box = contentBox(frame, getComputedStyle(frame), zoom);
  return { handle: handleOf(frame), box, zoom, shown: shown && intersect(shown, box) };
}
