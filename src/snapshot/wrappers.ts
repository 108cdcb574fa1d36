import type { UiNode } from "../core/observation.js";
import { statesOf } from "./node-text.js";
import type { Tree } from "./tree.js";

const WRAPPING = new Set(["listitem", "cell", "generic"]);

/** An item or a cell that holds one control and says no more than it does. A reader needs only the control's line. */
export function isMereWrapper(node: UiNode, tree: Tree): boolean {
  if (!WRAPPING.has(node.role) || node.value || node.scroll || node.focused || statesOf(node).length > 0) return false;
  const [only, ...others] = tree.children(node);
  if (!only?.actionable || others.length > 0 || only.visibility !== node.visibility) return false;
  const words = node.text || node.name;
  return words ? words === only.name && (!node.name || node.name === words) : !node.actionable;
}
