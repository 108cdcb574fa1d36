// Reads the XML of `uiautomator dump` and of Appium's UiAutomator2 driver.
import { area, type Box, scaleBox, union } from "../../../src/core/geometry.js";
import { bullets, type NativeElement, type NativeTree, NOWHERE, within } from "./element.js";
import { parseXml, type XmlElement } from "./xml.js";

const ROLES: [className: RegExp, role: string][] = [
  [/EditText|AutoCompleteTextView|SearchAutoComplete/, "textbox"],
  [/Switch(Compat|Material)?$|ToggleButton$/, "switch"],
  [/RadioButton$/, "radio"],
  [/CheckBox$|CheckedTextView$/, "checkbox"],
  [/(SeekBar|RatingBar|Slider)$/, "slider"],
  [/ProgressBar$/, "progressbar"],
  [/Spinner$/, "combobox"],
  [/\$Tab$|TabView$/, "tab"],
  [/(RecyclerView|ListView|GridView)$/, "list"],
  [/(ScrollView|WebView|ViewPager2?)$/, "group"],
  [/Toolbar$/, "toolbar"],
  [/(SurfaceView|TextureView)$/, "canvas"],
  [/Image(View|Button)?$/, "img"],
];
const TAKES_INPUT = /^(textbox|switch|radio|checkbox|slider|combobox|tab)$/;
const LONGEST_LABEL = 40;
const TITLE_BAR = /^(action_bar|toolbar|collapsing_toolbar|app_bar|alertTitle)$/;

/** `[left,top][right,bottom]`, as both the tree and `dumpsys` write a rectangle. */
export function parseBounds(text = ""): Box {
  const edges = /\[(-?\d{1,10}),(-?\d{1,10})\]\[(-?\d{1,10}),(-?\d{1,10})\]/.exec(text) ?? [];
  const [x = 0, y = 0, right = 0, bottom = 0] = edges.slice(1).map(Number);
  return { x, y, width: Math.max(0, right - x), height: Math.max(0, bottom - y) };
}

/** An empty field reports its hint as its text. Text in a password field that is not bullets is never passed on. */
function fieldOf({ attributes }: XmlElement): Partial<NativeElement> {
  const { text = "", hint, password } = attributes;
  const empty = text === "" || text === hint || attributes["showing-hint"] === "true";
  const field = { editable: true, name: attributes["content-desc"] ?? "", placeholder: hint || undefined };
  if (password !== "true") return { ...field, value: empty ? "" : text };
  return { ...field, secure: true, value: empty ? "" : text.includes("•") ? bullets(text) : undefined };
}

function convert(source: XmlElement, scale: number, list?: XmlElement): NativeElement {
  const { attributes } = source;
  const is = (flag: string) => attributes[flag] === "true";
  const tag = attributes.class ?? source.tag;
  const [text, label] = [attributes.text?.trim() ?? "", attributes["content-desc"]?.trim() ?? ""];
  let role = is("password") ? "textbox" : (ROLES.find(([pattern]) => pattern.test(tag))?.[1] ?? "generic");
  if (is("checkable") && !TAKES_INPUT.test(role)) role = "checkbox";
  const holds = role === "list" || role === "group" || is("scrollable");
  const children = source.children.map((child) => convert(child, scale, role === "list" ? source : undefined));

  // An old-style list takes the clicks for its rows. A disabled button may not say that it is clickable.
  const clickable =
    is("clickable") || list?.attributes.clickable === "true" || (/Button$/.test(tag) && attributes.enabled === "false");
  const actionable = TAKES_INPUT.test(role) || (clickable && !holds);
  // Long text is clickable only for the links in it, so it is not a button.
  const prose = tag.endsWith(".TextView") && text.length > LONGEST_LABEL;
  if (actionable && !TAKES_INPUT.test(role) && !prose) role = list && children.length > 0 ? "listitem" : "button";
  else if (role === "generic" && text) role = is("heading") ? "heading" : "text";

  const element: NativeElement = {
    role,
    name: role === "text" ? text : label || (role === "switch" && /^(on|off)$/i.test(text) ? "" : text),
    box: scaleBox(parseBounds(attributes.bounds), 1 / scale),
    id: attributes["resource-id"]?.replace(/^[\w.]+:id\//, "") || undefined,
    tag,
    actionable,
    disabled: actionable && attributes.enabled === "false",
    focused: is("focused") && role === "textbox",
    // Selection spreads from a tab to everything in it.
    selected: is("selected") && (actionable || (role === "generic" && label !== "")),
    scrollable: is("scrollable") && role !== "combobox",
    clips: holds,
    unseen: attributes.displayed === "false",
    children,
  };
  if (element.selected && !actionable) Object.assign(element, { role: "tab", actionable: true });
  if (role === "button" && label && text && text !== label) element.text = text;
  if (/^(switch|radio|checkbox)$/.test(role)) element.checked = is("checked");
  if (role === "slider") Object.assign(element, { name: label, value: text || undefined });
  if (role === "textbox") Object.assign(element, fieldOf(source));
  return element;
}

function titleOf(elements: NativeElement[]): string {
  const bar = within(elements).find((each) => each.role === "toolbar" || TITLE_BAR.test(each.id ?? ""));
  return (bar && within([bar]).find((each) => each.name && /^(text|heading|generic)$/.test(each.role))?.name) ?? "";
}

/** `scale` is pixels per point (dp). The frame is that of the window on top, which for a dialog is the dialog. */
export function parseUiAutomator(xml: string, scale: number): NativeTree {
  const windows = parseXml(xml).find((each) => each.tag === "hierarchy")?.children ?? [];
  const elements = windows.map((window) => convert(window, scale));
  const frames = elements.map((each) => each.box).filter((box) => area(box) > 0);
  const frame = frames.length > 0 ? frames.reduce(union) : NOWHERE;
  const panel = within(elements).find((each) => each.id === "parentPanel");
  if (panel) Object.assign(panel, { role: "dialog", modal: true });
  const hidesPlaceholders = !within(windows).some(
    ({ attributes }) => "hint" in attributes || "showing-hint" in attributes,
  );
  return {
    frame,
    title: titleOf(elements),
    elements,
    hidesPlaceholders,
    owner: { name: windows[0]?.attributes.package },
  };
}
