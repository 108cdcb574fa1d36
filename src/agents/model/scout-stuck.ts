// The screens on which the scout cannot get further, and a model may.
import { area } from "../../core/geometry.js";
import type { Observation } from "../../core/observation.js";
import type { Outcome } from "../../core/outcome.js";

/** A canvas that takes this share of the viewport is the app, and not a chart in it. */
const CANVAS_SHARE = 0.3;
/** A screen counts as unlabelled when most of its controls have no name, and at least so many. */
const MIN_UNNAMED = 4;

/** Why the scout's last step, which sent a form that it had filled in, did not get through. */
export function whyFormStuck({ nodes }: Observation, { element, action, guard }: Outcome): string | undefined {
  const submit = nodes.find((node) => node.submits && node.name === element?.name);
  if (action.verb !== "press" || !submit) return undefined;
  const refused = guard === "disabled" || nodes.some((node) => node.invalid && node.form === submit.form);
  return refused ? "the form refuses the values that it made up, so enter valid ones and send it" : undefined;
}

export function whyUnreadable({ nodes, viewport, degenerate }: Observation): string | undefined {
  const shown = nodes.filter((node) => node.visibility === "visible");
  if (shown.some((node) => node.role === "canvas" && area(node.box) >= CANVAS_SHARE * area(viewport)))
    return "it cannot see what the canvas draws, so try what that offers";
  const controls = shown.filter((node) => node.actionable);
  const unnamed = controls.filter((node) => !(node.name || node.text || node.placeholder)).length;
  const unlabelled = degenerate || (unnamed >= MIN_UNNAMED && 2 * unnamed > controls.length);
  return unlabelled ? "the controls have no labels, so try the main ones" : undefined;
}
