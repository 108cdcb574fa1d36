// What XCUITest's and the accessibility API's element types mean. The two use nearly the same names.
import { type Box, encloses } from "../../../src/core/geometry.js";
import { bullets, type NativeElement, within } from "./element.js";

interface AppleElement {
  type: string;
  label: string;
  value?: string;
  placeholder?: string;
  id?: string;
  help?: string;
  box: Box;
  enabled: boolean;
  unseen?: boolean;
  selected?: boolean;
  heading?: boolean;
}

/** XCUIApplicationState. Appium uses the same numbers on every platform. */
export const APP_STATE = { notRunning: 1, foreground: 4 };

const CONTROLS: Record<string, string> = {
  Button: "button",
  PopUpButton: "button",
  MenuButton: "button",
  Icon: "button",
  Link: "link",
  Cell: "listitem",
  Switch: "switch",
  Toggle: "switch",
  CheckBox: "checkbox",
  RadioButton: "radio",
  Tab: "tab",
  MenuItem: "menuitem",
  Slider: "slider",
  PickerWheel: "spinbutton",
  ComboBox: "combobox",
  TextField: "textbox",
  SecureTextField: "textbox",
  TextView: "textbox",
  TextArea: "textbox",
  SearchField: "searchbox",
};

const CONTENT: Record<string, string> = {
  StaticText: "text",
  Heading: "heading",
  Image: "img",
  NavigationBar: "navigation",
  Toolbar: "toolbar",
  TabBar: "tablist",
  TabGroup: "tablist",
  SegmentedControl: "tablist",
  Table: "list",
  CollectionView: "list",
  ScrollView: "group",
  WebView: "group",
  Alert: "alertdialog",
  Sheet: "dialog",
  Dialog: "dialog",
  Popover: "dialog",
  Menu: "menu",
  ActivityIndicator: "progressbar",
  ProgressIndicator: "progressbar",
  Map: "canvas",
};

const roles = new Map(Object.entries({ ...CONTROLS, ...CONTENT }));
const SCROLLERS = new Set(["Table", "CollectionView", "ScrollView", "WebView"]);
const BARS = new Set(["NavigationBar", "Toolbar", "TabBar"]);
const MODALS = new Set(["Alert", "Sheet", "Dialog", "Popover"]);

/** An empty field reports its placeholder as its value. A secure one reports nothing else but bullets. */
function fieldOf({ type, value = "", placeholder }: AppleElement): Partial<NativeElement> {
  const secure = type === "SecureTextField";
  const held = value === placeholder || (secure && !value.includes("•")) ? "" : value;
  return {
    editable: true,
    secure,
    multiline: type === "TextView" || type === "TextArea",
    placeholder,
    value: secure ? bullets(held) : held,
  };
}

function asTab(element: NativeElement): NativeElement {
  return element.role === "button"
    ? { ...element, role: "tab" }
    : { ...element, children: element.children.map(asTab) };
}

export function appleElement(source: AppleElement, children: NativeElement[]): NativeElement {
  const { type, label, value, id, help, box, enabled, unseen, selected } = source;
  // Only a text view that cannot be edited has links that can be pressed.
  if (type === "TextView" && children.some((child) => child.role === "link"))
    return appleElement({ ...source, type: "StaticText" }, children);
  const role = (type === "StaticText" && source.heading ? "heading" : roles.get(type)) ?? "generic";
  const actionable = Object.hasOwn(CONTROLS, type);
  const element: NativeElement = { role, name: label, box, id, tag: type, description: help, children, unseen };
  Object.assign(element, { actionable, disabled: actionable && !enabled, selected });
  Object.assign(element, { bar: BARS.has(type), modal: MODALS.has(type), clips: SCROLLERS.has(type) });

  if (role === "textbox" || role === "searchbox") Object.assign(element, fieldOf(source));
  else if (/^(switch|checkbox|radio)$/.test(role)) element.checked = value === "1" || value === "true";
  else if (role === "text" || role === "heading") element.name = label || (value ?? "");
  else if (role === "button" && value === "1") element.selected = true;
  else if (type === "ActivityIndicator") element.busy = true;
  else if (value !== label) element.value = value;

  if (role === "tablist") element.children = children.map(asTab);
  if (element.clips || role === "generic") {
    // A list need not report the rows that are out of sight, so it may scroll although all that it reports fits.
    const overflows = children.some((child) => !encloses(box, child.box, 2));
    element.scrollable = element.clips || (type === "Group" && overflows);
    element.clips = element.scrollable;
  }
  // A row with a switch is only its label, and SwiftUI wraps the real switch in one as wide as the row.
  const toggle = /^(listitem|switch)$/.test(role) && within(children).find((each) => each.role === "switch");
  if (toggle && role === "switch") return { ...element, box: toggle.box, children: [] };
  return toggle ? { ...element, actionable: false, value: undefined } : element;
}
