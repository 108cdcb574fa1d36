import { quote } from "../../../../src/core/text.js";
import { closest, isWithin } from "../dom/flat-tree.js";
import { nameOf, textOf } from "../dom/name.js";
import { roleOf } from "../dom/role.js";
import { selectorOf } from "../dom/selector.js";

/** An element in words: by its role and name, else by its text, else by a selector. */
export function describe(element: Element): string {
  const role = roleOf(element);
  const name = nameOf(element, role);
  if (name) return `${role === "generic" ? element.localName : role} ${quote(name, 80)}`;
  if (element === document.body || element === document.documentElement) return "the page";
  const text = textOf(element);
  return text ? `the ${element.localName} saying ${quote(text, 80)}` : `the element ${quote(selectorOf(element), 80)}`;
}

/** What lies over `under`: the whole banner or dialog, and not the word in it that happens to be hit. */
export function describeCover(hit: Element, under: Element): string {
  const floats = (at: Element) => !isWithin(under, at) && /fixed|sticky|absolute/.test(getComputedStyle(at).position);
  return describe(closest(hit, floats) ?? hit);
}
