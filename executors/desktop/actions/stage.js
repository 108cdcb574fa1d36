import { boxOf, centre, intersect } from "../../../src/core/geometry.js";
import { oneLine } from "../../../src/core/text.js";
import { addressOf } from "../desk.js";
export const DELIVERED = { status: "delivered" };
export const STALE = {
    status: "stale",
    detail: "the element is no longer there",
    hint: "Take a new snapshot.",
};
export const refuse = (guard, detail, hint) => ({
    status: "rejected",
    guard,
    detail,
    hint,
});
export const wasSent = ({ status }) => status === "delivered" || status === "unknown";
export const entryOf = (view, handle) => view?.entries.find(({ node }) => node.handle === handle);
/** The entry and those around it, innermost first. */
export function upFrom(view, entry) {
    return entry ? [entry, ...upFrom(view, entryOf(view, entry.node.parent))] : [];
}
/** The point that a spot means, in the window. Undefined for an element that does not show. */
export function pointOf(view, spot) {
    if (spot.point)
        return spot.point;
    const [own, ...around] = upFrom(view, entryOf(view, spot.handle));
    if (own?.node.visibility !== "visible")
        return undefined;
    const frames = own.inMenu ? [] : around.filter(({ node }) => node.scroll).map(({ node }) => node.box);
    const shown = [boxOf(view.observation.viewport), ...frames].reduce((box, frame) => intersect(box, frame) ?? box, own.node.box);
    return centre(shown);
}
/** A point as cua-driver's tools take it: in pixels of the window's picture. */
export const inPixels = ({ observation: { scale } }, { x, y }) => ({
    x: Math.round(x * scale),
    y: Math.round(y * scale),
});
/** An accessibility action. */
export async function act({ bridge }, { id }, op) {
    const result = await bridge.call("act", { id, ...op });
    if (!("why" in result))
        return result.status === "done" ? DELIVERED : { status: "unknown", detail: "the app is still busy with it" };
    if (result.status === "gone")
        return STALE;
    if (result.status === "unsupported")
        return refuse("unsupported", `the element does not take that: ${oneLine(result.why)}`);
    return { status: "unknown", detail: `accessibility reported a failure: ${oneLine(result.why)}` };
}
/** Input through cua-driver, addressed to the window. `args` stay out of every message, since they may be secret. */
export async function send({ bridge, view }, name, args, patienceMs) {
    const { window } = view.pane;
    if (window.id < 0)
        return refuse("unsupported", "this display lets no keys or pointer input be sent to another app's window");
    const { error } = await bridge.call("tool", { name, args: { ...addressOf(window), ...args } }, patienceMs);
    if (!error)
        return DELIVERED;
    if (/background_|occluded/.test(error.code)) {
        return refuse("foreground", "this system cannot send that to a window in the background, so nothing was sent");
    }
    if ("text" in args)
        return { status: "unknown", detail: `typing failed with ${error.code}` };
    return { status: "not_delivered", detail: oneLine(error.message, 300) };
}
/** The delivery, with `hint` where it was refused. */
export const hinting = (delivery, hint) => delivery.status === "rejected" ? { ...delivery, hint } : delivery;
