import type { ExactAction, ExactOf, Spot } from "../../../src/core/action.js";
import type { Delivery } from "../../../src/core/executor.js";
import type { Observation } from "../../../src/core/observation.js";
import { type ActionContext, entryOf, refuse, STALE } from "./context.js";
import { menu } from "./menu.js";
import { cursorclick, drag } from "./pointer.js";
import { press } from "./press.js";
import { reveal, scroll } from "./scroll.js";
import { key, set, type } from "./typing.js";
import { dialog, window } from "./window.js";

const ACTIONS = { press, cursorclick, set, type, key, drag, scroll, reveal, menu, window, dialog };
type DesktopVerb = keyof typeof ACTIONS;
const handlers: { [V in DesktopVerb]: (context: ActionContext, action: ExactOf<V>) => Promise<Delivery> } = ACTIONS;

export const VERBS = Object.keys(ACTIONS) as DesktopVerb[];

const isSupported = (action: ExactAction): action is ExactOf<DesktopVerb> => action.verb in ACTIONS;
const dispatch = <V extends DesktopVerb>(verb: V, context: ActionContext, action: ExactOf<V>) =>
  handlers[verb](context, action);
const frameOf = ({ viewport, windowOrigin }: Observation): string => JSON.stringify([viewport, windowOrigin]);

/** Why a spot, taken from `seen`, cannot be acted on now. */
function obstacleAt({ view }: ActionContext, spot: Spot, seen: Observation): Delivery | undefined {
  if (spot.point && frameOf(seen) !== frameOf(view.observation)) {
    return {
      status: "stale",
      detail: "the window has moved or changed size since that point was taken",
      hint: "Take a new capture.",
    };
  }
  if (spot.handle === undefined) return undefined;
  const node = entryOf(view, spot.handle)?.node;
  if (!node) return STALE;
  return node.visibility === "blocked"
    ? { status: "intercepted", detail: "a sheet or a menu is in the way" }
    : undefined;
}

export async function perform(context: ActionContext, action: ExactAction, seen: Observation): Promise<Delivery> {
  if (!isSupported(action)) return refuse("unsupported", `a desktop app does not support ${action.verb}`);
  const spots = ["target" in action ? action.target : undefined, "to" in action ? action.to : undefined];
  const obstacle = spots.map((spot) => spot && obstacleAt(context, spot, seen)).find(Boolean);
  return obstacle ?? dispatch(action.verb, context, action);
}
