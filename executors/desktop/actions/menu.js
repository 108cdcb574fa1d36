import { fold, quote } from "../../../src/core/text.js";
import { descendants } from "../protocol.js";
import { isControl, nameOf } from "../view/describe.js";
import { pressElement } from "./press.js";
import { refuse, send } from "./stage.js";
const bare = (label) => fold(label).replace(/\s*(\.{3}|…)$/, "");
const itemsOf = (menu) => menu.children
    .flatMap((child) => (child.role === "menu" ? child.children : child))
    .filter((item) => isControl(item) && nameOf(item));
const isSubmenu = (item) => item.nativeRole === "menu" || item.children.some(({ role }) => role === "menu");
/** The window's own menu bar, with its closed menus read. */
async function menuBar({ bridge, view }) {
    const bar = view.pane.top && descendants(view.pane.top).find(({ role }) => role === "menu_bar");
    return bar && { ...bar, children: (await bridge.call("tree", { id: bar.id, all: true })).children };
}
export async function menuCommands(stage) {
    const under = (menu, above, disabled) => itemsOf(menu).flatMap((item) => {
        const command = { path: [...above, nameOf(item)], disabled: disabled || !item.enabled };
        return isSubmenu(item) ? under(item, command.path, command.disabled) : command;
    });
    const bar = await menuBar(stage);
    return bar ? under(bar, [], false) : [];
}
export async function menu(stage, { path }) {
    let item = await menuBar(stage);
    if (!item) {
        if (stage.system.sharedMenuBar)
            return send(stage, "invoke_menu", { path });
        return refuse("unsupported", "this window has no menu bar", "Press its menu button, or close the dialog first.");
    }
    for (const label of path) {
        const items = itemsOf(item);
        const exact = items.filter((each) => fold(nameOf(each)) === fold(label));
        const [match, second] = exact.length > 0 ? exact : items.filter((each) => bare(nameOf(each)) === bare(label));
        if (!match || second) {
            const where = nameOf(item) ? `the menu ${quote(nameOf(item))}` : "the menu bar";
            const listed = items.slice(0, 30).map((each) => quote(nameOf(each), 40));
            const detail = `${where} has ${second ? "more than one" : "no"} ${quote(label)}`;
            return { status: "not_delivered", detail, hint: listed.length > 0 ? `It has ${listed.join(", ")}.` : undefined };
        }
        if (!match.enabled)
            return refuse("disabled", `the menu item ${quote(nameOf(match))} is disabled`);
        item = match;
    }
    if (isSubmenu(item)) {
        const listed = itemsOf(item).map((each) => quote(nameOf(each), 40));
        return refuse("unsupported", `${quote(nameOf(item))} is a menu, not a command`, `Add one of ${listed.slice(0, 30).join(", ")}.`);
    }
    const delivery = await pressElement(stage, item);
    // Copy, or a setting for the next document, shows nowhere.
    if (delivery?.status === "delivered")
        return { status: "unknown", detail: "a menu command need not show in the window" };
    return (delivery ??
        refuse("unsupported", "that menu item takes no press while its menu is closed", "Press the menu, then the item."));
}
