import { centre, intersect, type Point, shift } from "../../../../src/core/geometry.js";
import type { PartRecord } from "../../../../src/core/layout-facts.js";
import { rectOf } from "../dom/boxes.js";
import { nameOf, textOf } from "../dom/name.js";
import { roleOf } from "../dom/role.js";
import { scrollersAround } from "../dom/scroll.js";
import { selectorOf } from "../dom/selector.js";
import { elementOfPart, nodeOfPart } from "./aspects.js";
import { boxAround } from "./boxes.js";

/** Long enough that a secret in the part that is shown arrives whole, and so can be redacted. */
const MAX_TEXT = 2000;

export function describePart({ handle, origin }: { handle: string; origin: Point }): PartRecord | null {
  const [node, element] = [nodeOfPart(handle), elementOfPart(handle)];
  const box = node && boxAround(node, origin);
  if (!node || !element || !box) return null;
  const role = roleOf(element);
  const text = node !== element || element.getElementsByTagName("*").length < 200 ? textOf(element) : "";
  const middle = shift({ ...box, y: centre(box).y, height: 1 }, -origin.x, -origin.y);
  return {
    tucked: scrollersAround(node).some((scroller) => !intersect(rectOf(scroller), middle)) || undefined,
    role: role === "generic" && node !== element ? "text" : role,
    name: nameOf(element, role).slice(0, MAX_TEXT),
    text: text.slice(0, MAX_TEXT),
    selector: selectorOf(element),
    box,
  };
}
