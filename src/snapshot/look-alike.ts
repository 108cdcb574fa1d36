import type { Action } from "../core/action.js";
import type { Observation, UiNode } from "../core/observation.js";
import { wording } from "./identity.js";
import { controlRisk } from "./risk.js";

/** The free controls that differ from the target of a press only by their numbers, as the seats of a hall or the hours of a day do. */
export function lookAlikesOf(action: Action, screen: Observation): UiNode[] {
  if (action.verb !== "press" || typeof action.target !== "object" || !("role" in action.target)) return [];
  const { role = "", name = "" } = action.target;
  if (!/^(button|radio|option|gridcell)$/.test(role) || !/\d/.test(name)) return [];
  return screen.nodes.filter(
    (node) =>
      node.role === role &&
      /^(visible|offscreen)$/.test(node.visibility) &&
      !(node.disabled || node.pressed || node.submits) &&
      wording(node.name) === wording(name) &&
      !controlRisk(node, screen, {}),
  );
}
