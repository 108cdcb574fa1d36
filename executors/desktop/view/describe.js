import { squash } from "../../../src/core/text.js";
import { descendants } from "../protocol.js";
const CONTROLS = {
    button: "button",
    check_box: "checkbox",
    radio_button: "radio",
    switch: "switch",
    text_field: "textbox",
    text_area: "textbox",
    combo_box: "combobox",
    menu_item: "menuitem",
    tab: "tab",
    slider: "slider",
    spin_button: "spinbutton",
    link: "link",
    tree_item: "treeitem",
};
/** A press selects these. */
const ITEMS = { list_item: "listitem", table_row: "row", table_cell: "cell" };
const OTHERS = {
    static_text: "text",
    image: "img",
    heading: "heading",
    progress_bar: "progressbar",
    list: "list",
    table: "table",
    menu: "menu",
    menu_bar: "menubar",
    tab_group: "tablist",
    toolbar: "toolbar",
    dialog: "dialog",
    alert: "alert",
    status: "status",
    navigation: "navigation",
};
/** GTK 4 gives a widget's class where it has no name. */
const CLASS_NAME = /^(Gtk|Adw|Hdy)[A-Z]\w*$/;
const TOGGLES = new Set(["checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"]);
export const isControl = (element) => element.role in CONTROLS;
/** A name without the markup of a Qt tooltip. */
const plain = (text = "") => squash(/^\s*<\w+[^>]*>/.test(text) ? text.replace(/<[^>]*>/g, " ") : text);
const ownName = ({ name, nativeRole }) => CLASS_NAME.test(name) || nativeRole === "widget" ? "" : plain(name);
/** The first text that is drawn on a control, and not in a menu that hangs from it. */
export function labelIn(element) {
    for (const child of element.children) {
        if (!child.visible || child.role === "menu" || isControl(child))
            continue;
        const label = child.role === "static_text" && ownName(child) ? child : labelIn(child);
        if (label)
            return label;
    }
    return undefined;
}
export function nameOf(element) {
    const name = ownName(element);
    if (element.role === "static_text")
        return plain(element.value) || name;
    const label = isControl(element) && element.role !== "tab" && element.role !== "combo_box" && labelIn(element);
    const drawn = label ? nameOf(label) : "";
    // GTK 4 says a button's label twice.
    return !name || name === `${drawn} ${drawn}` ? drawn : name;
}
/** The entries of a combo box's list, whether that is open or not. */
export const optionsOf = (combo) => combo.children.filter(({ role }) => role === "menu" || role === "list").flatMap((list) => list.children);
function roleOf(element) {
    const { role, nativeRole, actions } = element;
    if (/menu item/.test(nativeRole) && role !== "menu_item")
        return role === "radio_button" ? "menuitemradio" : "menuitemcheckbox";
    if (/column header|AXSortButton/.test(nativeRole))
        return "columnheader";
    const known = CONTROLS[role] ?? ITEMS[role] ?? OTHERS[role];
    if (known)
        return known;
    if (/^(canvas|drawing area)$/.test(nativeRole))
        return "canvas";
    if (role === "separator" || role.startsWith("scroll_") || role === "tooltip")
        return undefined;
    if (actions.includes("press"))
        return "generic";
    return ownName(element) ? "group" : undefined;
}
function checkedOf({ checked, value, range }) {
    if (checked)
        return checked === "mixed" ? checked : checked === "on";
    // On macOS a switch has a value instead.
    return (range?.now ?? Number(value)) === 1 || value === "true";
}
function shownValue(element, role) {
    const { value, range } = element;
    if (role === "textbox")
        return value ?? "";
    if (role === "spinbutton" && value)
        return value;
    if (role === "combobox")
        return value ?? element.children.find((child) => child.editable)?.value;
    return ["slider", "spinbutton", "progressbar"].includes(role) && range
        ? String(Number(range.now.toFixed(4)))
        : undefined;
}
/** Undefined for a container that says nothing. */
export function describe(element) {
    const role = roleOf(element);
    if (!role)
        return undefined;
    const name = nameOf(element);
    if (role === "text" && !name)
        return undefined;
    const pressable = element.actions.includes("press") && !(element.role in OTHERS && role !== "img");
    const holdsControls = () => descendants(element).some(isControl);
    const actionable = isControl(element) || pressable || (element.role in ITEMS && !holdsControls());
    const typed = role === "textbox" || (element.editable === true && (role === "spinbutton" || role === "combobox"));
    const options = role === "combobox" ? optionsOf(element).map(nameOf).filter(Boolean) : [];
    const tip = role === "slider" && Number.isFinite(Number(element.description)) ? "" : plain(element.description);
    const submenu = element.nativeRole === "menu" || element.children.some((child) => child.role === "menu");
    const facts = {
        role,
        name,
        value: shownValue(element, role),
        description: tip && tip !== name ? tip : undefined,
        id: element.identifier?.startsWith("_NS:") ? undefined : element.identifier,
        tag: element.nativeRole,
        actionable,
        editable: typed,
        multiline: element.role === "text_area",
        secure: element.secure,
        readonly: role === "textbox" && !element.editable,
        disabled: actionable && !element.enabled,
        required: element.required,
        focused: element.focused && (actionable || typed),
        busy: element.busy,
        modal: element.modal || element.nativeRole === "AXSheet",
        selected: !role.startsWith("menu") && !typed && (element.selected || (role === "tab" && checkedOf(element) === true)),
        hasPopup: role === "menuitem" && submenu,
        options: options.length > 0 ? options : undefined,
        rules: element.range && actionable ? { min: String(element.range.min), max: String(element.range.max) } : undefined,
    };
    const node = Object.fromEntries(Object.entries(facts).filter(([, fact]) => fact !== undefined && fact !== false));
    if (TOGGLES.has(role) || (role === "menuitem" && element.checked === "on"))
        node.checked = checkedOf(element);
    if (element.expanded !== undefined && actionable)
        node.expanded = element.expanded;
    return node;
}
