import type { Action } from "../core/action.js";
import { evenLines, wantedState } from "../core/field-values.js";
import type { Observation, UiNode } from "../core/observation.js";
import { fold } from "../core/text.js";
import { treeOf } from "../snapshot/tree.js";

export interface ReadBack {
  matches: boolean;
  already?: boolean;
  value?: string;
}

const lengthOf = (text: string): number => [...text].length;

function holds(node: UiNode, wanted: string): boolean {
  if (node.checked !== undefined) return node.checked === wantedState(wanted);
  const value = node.value ?? "";
  if (node.secure) return lengthOf(value) === lengthOf(wanted);
  if (node.editable) return evenLines(value) === evenLines(wanted);
  const sameNumber = value.trim() !== "" && wanted.trim() !== "" && Number(value) === Number(wanted);
  return sameNumber || fold(value || node.name) === fold(wanted);
}

/** Reads a field back from the tree, for an executor that has not done so. Undefined where there is nothing to read. */
export function readBackFromTree(
  action: Action,
  before: Observation,
  after: Observation,
  handle?: string,
): ReadBack | undefined {
  if (action.verb !== "set" && action.verb !== "type") return undefined;
  const old = handle ? treeOf(before).get(handle) : treeOf(before).focused;
  const field = old && treeOf(after).get(old.handle);
  if (!old || !field) return action.verb === "set" ? { matches: false } : undefined;
  const value = field.checked === undefined ? (field.value ?? "") : String(field.checked);
  if (action.verb === "set") {
    return { matches: holds(field, action.value), already: !field.secure && holds(old, action.value), value };
  }
  // Enter and Tab may rightly send the text on its way.
  if (!field.editable || (/[\r\n\t]/.test(action.text) && !field.multiline)) return undefined;
  const grown = field.secure
    ? lengthOf(value) >= lengthOf(action.text)
    : evenLines(value).includes(evenLines(action.text));
  return { matches: grown && value !== (old.value ?? ""), value };
}
