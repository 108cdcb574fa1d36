// Reads the XML source of WebDriverAgent and of Appium's XCUITest and Mac2 drivers.
import { area, type Box, intersect, union } from "../../../src/core/geometry.js";
import { appleElement } from "./apple.js";
import { type NativeElement, type NativeTree, NOWHERE, within } from "./element.js";
import { parseXml, type XmlElement } from "./xml.js";

/** A keyboard that takes less of the screen's width is a floating one. */
const DOCKED_SHARE = 0.7;
/** iOS reports a scroll bar as thick as either its line or the area in which it can be dragged. */
const SCROLL_BAR = { line: 3, touchArea: 30 };

const typeOf = ({ tag }: XmlElement): string => tag.replace(/^XCUIElementType/, "");

function frameOf({ attributes }: XmlElement): Box {
  const number = (name: string) => (Number.isFinite(Number(attributes[name])) ? Number(attributes[name]) : 0);
  return { x: number("x"), y: number("y"), width: number("width"), height: number("height") };
}

const isScrollBar = (element: XmlElement): boolean =>
  typeOf(element) === "Other" &&
  element.attributes.value?.endsWith("%") === true &&
  element.children.every((child) => child.children.length === 0) &&
  [frameOf(element).width, frameOf(element).height].some(
    (side) => side === SCROLL_BAR.touchArea || side <= SCROLL_BAR.line,
  );

/** What a navigation bar that has no title is named after. */
const CLASS_NAME = /^_Tt|^[\w.]*[a-z](View|Controller)$/;

function convert(element: XmlElement): NativeElement[] {
  const type = typeOf(element);
  if (type === "StatusBar" || isScrollBar(element)) return [];
  const { name, identifier, title, label = "", value, placeholderValue, traits = "", ...flags } = element.attributes;
  const children = element.children.flatMap(convert);
  // `name` is the identifier where there is one, else the label. A navigation bar's identifier is its title.
  const named = (type === "NavigationBar" && !CLASS_NAME.test(name ?? "")) || (type === "StaticText" && !value);
  const converted = appleElement(
    {
      type,
      label: label || title || (named ? (name ?? "") : ""),
      id: identifier || (named || name === label ? undefined : name),
      value,
      placeholder: placeholderValue,
      box: frameOf(element),
      enabled: flags.enabled !== "false",
      unseen: flags.visible === "false",
      selected: flags.selected === "true" || /\bSelected\b/.test(traits),
      heading: /\bHeader\b/.test(traits),
    },
    children,
  );
  return [{ ...converted, focused: flags.focused === "true" }];
}

/** The keys, with the bar of suggestions above them and the strip below, down to the edge of the screen. */
function keyboardIn(window: XmlElement, frame: Box): Box | undefined {
  const shown = within([window]).filter((each) => each.attributes.visible !== "false");
  const keys = shown.find((each) => typeOf(each) === "Keyboard");
  if (!keys) return undefined;
  const bar = shown.find((each) => each.attributes.name === "SystemInputAssistantView");
  const box = union(frameOf(keys), frameOf(bar ?? keys));
  const docked = box.width > frame.width * DOCKED_SHARE;
  return intersect(docked ? { ...frame, y: box.y, height: frame.height - box.y } : box, frame);
}

export function parseXcuitest(xml: string): NativeTree {
  const app = within(parseXml(xml)).find((each) => typeOf(each) === "Application");
  if (!app) return { frame: NOWHERE, title: "", elements: [], owner: {} };
  const frame = frameOf(app);
  const keyboard = app.children.map((window) => keyboardIn(window, frame)).find(Boolean);
  // Of the keyboard's window only the app's own bar above the keys is kept.
  const isKey = (each: NativeElement) =>
    each.tag === "Keyboard" || (keyboard && area(each.box) > 0 && each.box.y >= keyboard.y - 1);
  const withoutKeys = (list: NativeElement[]): NativeElement[] =>
    list.filter((each) => !isKey(each)).map((each) => ({ ...each, children: withoutKeys(each.children) }));
  const elements = app.children.flatMap((window) => {
    const converted = convert(window);
    return within(converted).some((each) => each.tag === "Keyboard") ? withoutKeys(converted) : converted;
  });
  const bar = within(elements).findLast((each) => each.role === "navigation" && !each.unseen);
  const heading = bar && within(bar.children).find((each) => /^(text|heading)$/.test(each.role));
  const name = app.attributes.label ?? app.attributes.name;
  const pid = Number(app.attributes.processId) || undefined;
  return { frame, title: heading?.name || bar?.name || "", elements, keyboard, owner: { name, pid } };
}
