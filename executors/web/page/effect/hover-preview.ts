// A rating star fills as the pointer comes, so its press changes nothing that shows. What the press did is seen only
// once the pointer has left: the star stays filled.

import type { Point } from "../../../../src/core/geometry.js";
import { contains } from "../../../../src/core/geometry.js";
import { describe } from "../actions/describe.js";
import { rectOf } from "../dom/boxes.js";
import { focusedElement, isWithin } from "../dom/flat-tree.js";
import { viewOf } from "../dom/scroll.js";
import { matches } from "../dom/unshadowed.js";
import { native, nextFrame } from "../watch/patch.js";
import { changesByItself } from "./attribution.js";
import { finishStyling, inkOf } from "./styles.js";

const MAX_ELEMENTS = 60;
/** How far outside its group the pointer is taken, in pixels. */
const MARGIN = 3;
/** An app may take its hover styling back after a pause. */
const LEAVE_MS = 300;

interface GroupLook {
  /** For each element of the group: what a script sets on it and around it, and how it is drawn. */
  markup: string[];
  ink: string[];
}

/** The control that was last aimed at with its siblings, and how they looked with the pointer elsewhere. */
let group: { root: Element; control: Element; before: GroupLook; hovered?: string[]; pressed?: GroupLook } | undefined;

const membersOf = (root: Element): Element[] => [root, ...root.querySelectorAll("*")].slice(0, MAX_ELEMENTS);

const ownText = (element: Element): string => (element.firstElementChild ? "" : (element.textContent ?? ""));

function markupIn(root: Element): string[] {
  const markup = new Map<Element | null, string>();
  for (const element of membersOf(root)) {
    const own = ["class", "style", "src", "fill"].map((name) => element.getAttribute(name));
    markup.set(element, [markup.get(element.parentElement), ...own, ownText(element)].join());
  }
  return [...markup.values()];
}

const lookOf = (root: Element): GroupLook => ({
  markup: markupIn(root),
  ink: membersOf(root).map((element) => inkOf(element) + ownText(element)),
});

function groupAround(control: Element): Element {
  let item = control;
  while (item.parentElement?.childElementCount === 1) item = item.parentElement;
  const root = item.parentElement;
  return root && root !== document.body && root.getElementsByTagName("*").length < MAX_ELEMENTS ? root : control;
}

export function noteBeforeHover(control: Element): void {
  const root = groupAround(control);
  const before = !matches(root, ":hover") ? lookOf(root) : group?.root === root ? group.before : undefined;
  group = before && { root, control, before };
}

export function noteBeforePress(): void {
  if (group) group.hovered = markupIn(group.root);
}

export function forgetHover(): void {
  group = undefined;
}

/** Whether a script has made an element of the group look other than before the hover, and as it did after the press. */
function showsChange(now: GroupLook): boolean {
  if (!group?.hovered || !group.pressed) return false;
  const { root, before, hovered, pressed } = group;
  const focused = focusedElement();
  return membersOf(root).some((element, at) => {
    if (now.markup[at] === before.markup[at] || now.ink[at] === before.ink[at] || changesByItself(element))
      return false;
    // A style rule for the focus often repeats the one for hovering.
    const mayBeFocus = focused && (isWithin(element, focused) || isWithin(focused, element));
    return now.ink[at] === pressed.ink[at] && (hovered[at] !== before.markup[at] || !mayBeFocus);
  });
}

/** After a press that seemed to change nothing: where to take the pointer, if the hover may have hidden its effect. */
export function pointToLeaveFor(): Point | undefined {
  if (!group?.root.isConnected) return undefined;
  group.pressed = lookOf(group.root);
  if (!showsChange(group.pressed)) return undefined;
  const { x, y, width, height } = rectOf(group.root);
  const middle = { x: x + width / 2, y: y + height / 2 };
  const sides = [
    { ...middle, y: y - MARGIN },
    { ...middle, y: y + height + MARGIN },
    { ...middle, x: x - MARGIN },
  ];
  return sides.find((point) => contains(viewOf().box, point));
}

/** Called once the pointer has left. What the press changed, in words, if anything stayed. */
export async function keptAfterHover(): Promise<string | undefined> {
  for (const deadline = native.now() + LEAVE_MS; native.now() < deadline; ) await nextFrame();
  finishStyling(new Set());
  const kept = group?.root.isConnected && !matches(group.root, ":hover") && showsChange(lookOf(group.root));
  return kept && group ? `${describe(group.control)} keeps the look that the pointer gave it` : undefined;
}
