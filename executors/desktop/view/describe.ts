// An element's role, name and state, as every executor reports them. Its position is worked out in nodes.ts.
import type { UiNode } from "../../../src/core/observation.js";
import { squash } from "../../../src/core/text.js";
import { within, withoutDefaults } from "../../shared/native/element.js";
import type { RawElement } from "../protocol.js";

const CONTROLS: Record<string, string> = {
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
const ITEMS: Record<string, string> = { list_item: "listitem", table_row: "row", table_cell: "cell" };
const OTHERS: Record<string, string> = {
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

export type NodeDescription = Omit<UiNode, "handle" | "box" | "visibility">;

export const isControl = (element: RawElement): boolean => element.role in CONTROLS;

/** A name without the markup of a Qt tooltip. */
const plain = (text = ""): string => squash(/^\s*<\w+[^>]*>/.test(text) ? text.replace(/<[^>]*>/g, " ") : text);

const ownName = ({ name, nativeRole }: RawElement): string =>
  CLASS_NAME.test(name) || nativeRole === "widget" ? "" : plain(name);

/** The first text that is drawn on a control, and not in a menu that hangs from it. */
export function labelIn(element: RawElement): RawElement | undefined {
  for (const child of element.children) {
    if (!child.visible || child.role === "menu" || isControl(child)) continue;
    const label = child.role === "static_text" && ownName(child) ? child : labelIn(child);
    if (label) return label;
  }
  return undefined;
}

export function nameOf(element: RawElement): string {
  const name = ownName(element);
  if (element.role === "static_text") return plain(element.value) || name;
  const labelled = isControl(element) ? !["tab", "combo_box"].includes(element.role) : element.role === "list_item";
  const label = labelled && labelIn(element);
  const drawn = label ? nameOf(label) : "";
  // GTK 4 repeats a button's label in its name.
  return !name || name === `${drawn} ${drawn}` ? drawn : name;
}

/** The entries of a combo box's list, whether that is open or not. */
export const optionsOf = (combo: RawElement): RawElement[] =>
  combo.children.filter(({ role }) => role === "menu" || role === "list").flatMap((list) => list.children);

function roleOf(element: RawElement): string | undefined {
  const { role, nativeRole, actions } = element;
  if (/menu item/.test(nativeRole) && role !== "menu_item")
    return role === "radio_button" ? "menuitemradio" : "menuitemcheckbox";
  if (/column header/.test(nativeRole)) return "columnheader";
  const known = CONTROLS[role] ?? ITEMS[role] ?? OTHERS[role];
  if (known) return known;
  if (/^(canvas|drawing area)$/.test(nativeRole)) return "canvas";
  if (role === "separator" || role.startsWith("scroll_") || role === "tooltip") return undefined;
  if (actions.includes("press")) return "generic";
  return ownName(element) ? "group" : undefined;
}

const checkedOf = ({ checked }: RawElement): UiNode["checked"] => (checked === "mixed" ? checked : checked === "on");

function shownValue(element: RawElement, role: string): string | undefined {
  const { value, range } = element;
  if (role === "textbox") return value ?? "";
  if (role === "spinbutton" && value) return value;
  if (role === "combobox") return value ?? element.children.find((child) => child.editable)?.value;
  return ["slider", "spinbutton", "progressbar"].includes(role) && range
    ? String(Number(range.now.toFixed(4)))
    : undefined;
}

/** Undefined for a container that has neither a role nor a name of interest. */
export function describe(element: RawElement): NodeDescription | undefined {
  const role = roleOf(element);
  if (!role) return undefined;
  const name = nameOf(element);
  if (role === "text" && !name) return undefined;
  const pressable = element.actions.includes("press") && !(element.role in OTHERS && role !== "img");
  const holdsControls = () => within(element.children).some((each) => each.bounds && each.visible && isControl(each));
  const actionable = isControl(element) || pressable || (element.role in ITEMS && !holdsControls());
  const typed = role === "textbox" || (element.editable === true && (role === "spinbutton" || role === "combobox"));
  const options = role === "combobox" ? optionsOf(element).map(nameOf).filter(Boolean) : [];
  const tip = role === "slider" && Number.isFinite(Number(element.description)) ? "" : plain(element.description);
  const submenu = element.nativeRole === "menu" || element.children.some((child) => child.role === "menu");
  const node = withoutDefaults<NodeDescription>({
    role,
    name,
    value: shownValue(element, role),
    description: tip && tip !== name ? tip : undefined,
    id: element.identifier,
    tag: element.nativeRole,
    actionable,
    editable: typed,
    multiline: element.role === "text_area",
    secure: element.secure,
    readonly: role === "textbox" && !element.editable,
    disabled: (actionable || role === "text") && !element.enabled,
    required: element.required,
    // Qt calls the present tab focused, and not selected.
    focused: element.focused && (actionable || typed) && (role !== "tab" || element.selected),
    busy: element.busy,
    modal: element.modal,
    selected:
      !role.startsWith("menu") &&
      !typed &&
      (element.selected || (role === "tab" && (element.focused || checkedOf(element) === true))),
    hasPopup: role === "menuitem" && submenu,
    options: options.length > 0 ? options : undefined,
    rules: element.range && actionable ? { min: String(element.range.min), max: String(element.range.max) } : undefined,
  });
  if (TOGGLES.has(role) || (role === "menuitem" && element.checked === "on")) node.checked = checkedOf(element);
  if (element.expanded !== undefined && actionable) node.expanded = element.expanded;
  return node;
}
