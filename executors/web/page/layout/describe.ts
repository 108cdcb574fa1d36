import type { Point } from "../../../../src/core/geometry.js";
import type { ElementRecord } from "../../../../src/core/outcome.js";
import { nameOf, textOf } from "../dom/name.js";
import { roleOf } from "../dom/role.js";
import { selectorOf } from "../dom/selector.js";
import { elementOfPart, nodeOfPart } from "./aspects.js";
import { boxAround } from "./boxes.js";

/** Long enough that a secret in the part that is shown arrives whole, and so can be redacted. */
const MAX_TEXT = 2000;

export function describePart({ handle, origin }: { handle: string; origin: Point }): ElementRecord | null {
  const [node, element] = [nodeOfPart(handle), elementOfPart(handle)];
  const box = node && boxAround(node, origin);
  if (!element || !box) return null;
  const role = roleOf(element);
  const text = node !== element || element.getElementsByTagName("*").length < 200 ? textOf(element) : "";
  return {
    role: role === "generic" && node !== element ? "text" : role,
    name: nameOf(element, role).slice(0, MAX_TEXT),
    text: text.slice(0, MAX_TEXT),
    selector: selectorOf(element),
    box,
  };
}
