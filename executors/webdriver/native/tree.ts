// Reads a driver's page source. Its form, not the driver's name, says which parser it needs.
import { type Box, boxOf, type Size } from "../../../src/core/geometry.js";
import { bullets, type NativeElement, type NativeTree } from "../../shared/native/element.js";
import { parseUiAutomator } from "../../shared/native/uiautomator.js";
import { parseXcuitest } from "../../shared/native/xcuitest.js";
import { parseXml, type XmlElement } from "../../shared/native/xml.js";

/** What Windows calls each field while it lives, by which its text can be asked for. */
export const runtimeIds = new WeakMap<NativeElement, string | undefined>();

/** By the end of the tag: the control types of Windows, and the names that other drivers give theirs. */
const ROLES: [tag: RegExp, role: string][] = [
  [/RadioButton$/, "radio"],
  [/CheckBox$/i, "checkbox"],
  [/Switch$/, "switch"],
  [/Button$/, "button"],
  [/(Edit|Field|Document)$/, "textbox"],
  [/ComboBox$/, "combobox"],
  [/(Hyperlink|Link)$/, "link"],
  [/MenuItem$/, "menuitem"],
  [/TabItem$/, "tab"],
  [/TreeItem$/, "treeitem"],
  [/(ListItem|DataItem)$/, "listitem"],
  [/Slider$/, "slider"],
  [/Spinner$/, "spinbutton"],
  [/ProgressBar$/, "progressbar"],
  [/List$/, "list"],
  [/Image$/, "img"],
  [/(Text|Label)$/, "text"],
];
const PASSIVE = /^(generic|text|img|list|progressbar)$/;

function convert({ tag, attributes, children }: XmlElement): NativeElement[] {
  if (tag === "ScrollBar") return [];
  const lower = new Map(Object.entries(attributes).map(([name, value]) => [name.toLowerCase(), value]));
  const get = (...names: string[]) => names.map((name) => lower.get(name)).find((value) => value !== undefined);
  const says = (word: string, ...names: string[]) => get(...names)?.toLowerCase() === word;
  const number = (...names: string[]) => (Number.isFinite(Number(get(...names))) ? Number(get(...names)) : 0);
  const inner = children.flatMap(convert);
  if (get("width") === undefined) return inner;
  const box: Box = { x: number("x", "left"), y: number("y", "top"), width: number("width"), height: number("height") };
  const modal = says("true", "ismodal");
  const role = modal ? "dialog" : (ROLES.find(([pattern]) => pattern.test(tag))?.[1] ?? "generic");
  const [editable, secure, value] = [
    role === "textbox",
    says("true", "ispassword", "password"),
    get("value", "value.value"),
  ];
  const element: NativeElement = {
    role,
    name: get("label", "name", "text", "title") ?? (editable ? "" : (value ?? "")),
    box,
    tag,
    id: get("automationid", "id") || undefined,
    actionable: !modal && !PASSIVE.test(role),
    disabled: says("false", "isenabled", "enabled"),
    focused: says("true", "haskeyboardfocus", "focused"),
    unseen: says("true", "isoffscreen") || says("false", "visible", "displayed"),
    modal,
    scrollable: says("true", "verticallyscrollable") || says("true", "horizontallyscrollable"),
    children: inner,
  };
  if (editable) Object.assign(element, { editable, secure, value: secure && value ? bullets(value) : value });
  if (editable && !secure && value === undefined) runtimeIds.set(element, get("runtimeid"));
  const state = get("togglestate", "checked", "isselected");
  if (state !== undefined && /^(radio|checkbox|switch)$/.test(role)) element.checked = /^(on|true|1)$/i.test(state);
  return [element];
}

/** `scale` is the tree's units per point. */
export function parseSource(xml: string, viewport: Size, scale: number): NativeTree {
  const frame = boxOf(viewport);
  // The root of a Mac app has no frame of its own.
  if (/<XCUIElementTypeApplication\b/.test(xml)) return { ...parseXcuitest(xml), frame };
  if (/<hierarchy\b/.test(xml)) return parseUiAutomator(xml, scale);
  const elements = parseXml(xml).flatMap(convert);
  return { frame, title: elements[0]?.tag === "Window" ? elements[0].name : "", elements, owner: {} };
}
