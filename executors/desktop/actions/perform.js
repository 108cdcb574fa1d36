import { cursorclick } from "./cursor.js";
import { key } from "./keys.js";
import { menu } from "./menu.js";
import { drag, press } from "./press.js";
import { reveal, scroll } from "./scroll.js";
import { entryOf, refuse, STALE } from "./stage.js";
import { set, type } from "./value.js";
import { dialog, window } from "./window.js";
const ACTIONS = { press, cursorclick, set, type, key, drag, scroll, reveal, menu, window, dialog };
const handlers = ACTIONS;
export const VERBS = Object.keys(ACTIONS);
const isOffered = (action) => action.verb in ACTIONS;
const dispatch = (verb, stage, action) => handlers[verb](stage, action);
const frameOf = ({ viewport, windowOrigin }) => JSON.stringify([viewport, windowOrigin]);
/** Why a spot, taken from `seen`, cannot be acted on now. */
function obstacleAt({ view }, spot, seen) {
    if (spot.point && frameOf(seen) !== frameOf(view.observation)) {
        return {
            status: "stale",
            detail: "the window has moved or changed size since that point was taken",
            hint: "Take a new capture.",
        };
    }
    if (spot.handle === undefined)
        return undefined;
    const node = entryOf(view, spot.handle)?.node;
    if (!node)
        return STALE;
    return node.visibility === "blocked"
        ? { status: "intercepted", detail: "a sheet or a menu is in the way" }
        : undefined;
}
export async function perform(stage, action, seen) {
    if (!isOffered(action))
        return refuse("unsupported", `a desktop app does not support ${action.verb}`);
    const spots = ["target" in action ? action.target : undefined, "to" in action ? action.to : undefined];
    const obstacle = spots.map((spot) => spot && obstacleAt(stage, spot, seen)).find(Boolean);
    return obstacle ?? dispatch(action.verb, stage, action);
}
