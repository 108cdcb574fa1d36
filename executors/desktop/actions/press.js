import { keyName } from "./chord.js";
import { enterField } from "./focus.js";
import { act, DELIVERED, entryOf, hinting, inPixels, pointOf, refuse, send, upFrom } from "./stage.js";
const NO_POINTER = "Use menu or key for the same command. Only cursorclick uses the real pointer.";
const SELECTED_BY_PRESS = new Set(["list_item", "table_row", "tree_item"]);
/** The element's own action. Undefined, with nothing sent, where it has none. */
export async function pressElement(stage, element) {
    if (await stage.system.extras?.press(element))
        return DELIVERED;
    const { actions, role } = element;
    if (actions.includes("press"))
        return act(stage, element, { op: "press" });
    if (actions.includes("toggle"))
        return act(stage, element, { op: "toggle" });
    if (actions.includes("show_menu") && ["menu_item", "combo_box", "button"].includes(role)) {
        return act(stage, element, { op: "showMenu" });
    }
    const selecting = SELECTED_BY_PRESS.has(role) ? await act(stage, element, { op: "select" }) : undefined;
    return selecting?.status === "rejected" ? undefined : selecting;
}
/** Closes the open menu without choosing from it. Undefined where none is open, or it takes a key to close it. */
export async function closeMenu(stage) {
    const { entries } = stage.view;
    const menu = entries.find(({ node, element }) => node.role === "menu" && element.actions.includes("cancel"));
    if (menu)
        return act(stage, menu.element, { op: "performAction", text: "cancel" });
    const opener = entries.find(({ opens }) => opens)?.element;
    if (!opener)
        return undefined;
    return (await stage.system.extras?.closeMenu(opener)) ? DELIVERED : pressElement(stage, opener);
}
/** A click that is posted to the window, and moves no pointer. */
async function postClick(stage, spot, how = {}) {
    const point = pointOf(stage.view, spot);
    if (!point)
        return { status: "not_delivered", detail: "it is out of sight", hint: "Use reveal first." };
    const delivery = await send(stage, "click", { ...inPixels(stage.view, point), ...how });
    if (delivery.status !== "delivered")
        return hinting(delivery, NO_POINTER);
    return { status: "unknown", detail: "an app may ignore a click that is posted to it in the background" };
}
async function plainPress(stage, spot, entry) {
    if (entry?.node.editable)
        return enterField(stage, entry);
    if (entry?.opens && !entry.inMenu)
        return (await closeMenu(stage)) ?? DELIVERED;
    // A label or a cell takes no press itself, but the row or control around it does.
    const [own, ...around] = upFrom(stage.view, entry);
    const holder = around.find(({ node, element }) => node.actionable || SELECTED_BY_PRESS.has(element.role));
    for (const each of [
        own?.node.actionable ? own : undefined,
        own?.node.role === "cell" || !own?.node.actionable ? holder : undefined,
    ]) {
        const delivery = each && (await pressElement(stage, each.element));
        if (delivery)
            return delivery;
    }
    if (stage.system.clicksPoints)
        return postClick(stage, spot);
    const what = entry ? "this element" : "whatever is at that point";
    const hint = entry?.element.range ? "Give it a value with set." : "cursorclick presses it with the real pointer.";
    return refuse("unsupported", `${what} takes no press through accessibility, so nothing was sent`, hint);
}
export async function press(stage, action) {
    const { target, button = "left", count = 1, modifiers = [], holdMs } = action;
    const entry = entryOf(stage.view, target.handle);
    if (holdMs)
        return refuse("unsupported", "a desktop has no long press", "Use a right click.");
    if (!entry?.node.editable)
        stage.caret.handle = undefined;
    if (modifiers.length === 0 && count === 1) {
        if (button === "left")
            return plainPress(stage, target, entry);
        const hasMenu = button === "right" && entry?.element.actions.includes("show_menu");
        if (entry && hasMenu)
            return act(stage, entry.element, { op: "showMenu" });
    }
    if (entry && modifiers.length === 0 && button === "left" && count === 2) {
        if (await stage.system.extras?.activate(entry.element))
            return DELIVERED;
        if (entry.element.actions.includes("open"))
            return act(stage, entry.element, { op: "performAction", text: "open" });
    }
    const modifier = modifiers.map((each) => keyName(stage.system, each));
    return postClick(stage, target, { button, count, ...(modifier.length > 0 && { modifier }) });
}
export async function drag(stage, { target, to, via = [] }) {
    if (via.length > 0)
        return refuse("unsupported", "a drag on a desktop goes in a straight line", "Leave out the points between.");
    const [from, end] = [target, to]
        .map((spot) => pointOf(stage.view, spot))
        .map((point) => point && inPixels(stage.view, point));
    if (!from || !end)
        return { status: "not_delivered", detail: "one end of the drag is out of sight", hint: "Use reveal first." };
    const delivery = await send(stage, "drag", { from_x: from.x, from_y: from.y, to_x: end.x, to_y: end.y });
    if (delivery.status !== "delivered")
        return hinting(delivery, "Move a slider with set, and content with scroll.");
    return { status: "unknown", detail: "an app may ignore a drag that is posted to it in the background" };
}
