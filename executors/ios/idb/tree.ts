// Reads `idb ui describe-all`, nested or flat.
import { z } from "zod";
import { area, type Box, bottom, encloses } from "../../../src/core/geometry.js";
import { appleElement } from "../../shared/native/apple.js";
import { type NativeElement, type NativeTree, NOWHERE, within } from "../../shared/native/element.js";
import { boxSchema, toolJson } from "../../shared/tool-json.js";

/** How far from the top of the screen the status bar's clock ends, and a large title begins, at most. */
const TOP = { statusBar: 45, title: 130 };

const text = z.union([z.string(), z.number(), z.boolean()]).transform(String).optional().catch(undefined);

const element = z.object({
  type: text,
  subrole: text,
  AXLabel: text,
  AXValue: text,
  AXUniqueId: text,
  placeholder: text,
  help: text,
  enabled: z.boolean().catch(true),
  pid: z.number().optional().catch(undefined),
  traits: z.array(z.string()).catch([]),
  frame: boxSchema.catch(NOWHERE),
  get children() {
    return z.array(element).catch([]);
  },
});
type IdbElement = z.output<typeof element>;

export const ELEMENT_KEYS = Object.keys(element.shape).filter((key) => key !== "children");

const SUBROLES = new Map([
  ["AXSwitch", "Switch"],
  ["AXSearchField", "SearchField"],
  ["AXSecureTextField", "SecureTextField"],
  ["AXTabButton", "Tab"],
]);
/** The identifiers of the keys that are not letters. They are the same in every language. */
const KEY_IDS = new Set(["delete", "shift", "more", "space", "emoji", "dictation"]);
const TALLEST_SUGGESTIONS = 50;
/** A system alert is a narrow column with a few wide buttons. The icons of the home screen are many and square. */
const ALERT = { width: 340, maxButtons: 5, buttonAspect: 1.5 };

const isClock = ({ AXLabel = "", frame }: IdbElement): boolean =>
  /^\d?\d[:.]\d\d(\s[AP]M)?$/.test(AXLabel) && frame.y >= 0 && bottom(frame) < TOP.statusBar;

function convert(source: IdbElement): NativeElement {
  const { type = "", subrole = "", AXLabel = "", AXValue, placeholder, help, enabled, traits } = source;
  const secure = traits.includes("SecureTextField") || (type === "TextField" && /^•+$/.test(AXValue ?? ""));
  return appleElement(
    {
      type: secure ? "SecureTextField" : (SUBROLES.get(subrole) ?? type),
      label: AXLabel,
      value: AXValue,
      id: source.AXUniqueId,
      selected: traits.includes("Selected"),
      box: source.frame,
      placeholder,
      help,
      enabled,
    },
    source.children.map(convert),
  );
}

/** Where the keys are listed, they are the app's last children, over a backdrop that reaches the bottom edge. */
function splitKeyboard(children: IdbElement[], frame: Box): { rest: IdbElement[]; keyboard?: Box } {
  const keys = children.filter((each) => KEY_IDS.has(each.AXUniqueId ?? "") && each.type === "Button");
  const backdrop = children.findLast(
    ({ frame: box, AXLabel, children: inside }) =>
      !AXLabel && inside.length === 0 && box.y > frame.height / 4 && keys.every((key) => encloses(box, key.frame, 1)),
  );
  if (keys.length < 2 || !backdrop) return { rest: children };
  const last = children.findLastIndex(
    // A tab bar lies beneath the keys, and comes before them.
    ({ frame: box, type }) =>
      box.y < backdrop.frame.y - TALLEST_SUGGESTIONS || (type === "Group" && bottom(box) >= bottom(frame) - 1),
  );
  const top = Math.min(...children.slice(last + 1).map((each) => each.frame.y), backdrop.frame.y);
  return { rest: children.slice(0, last + 1), keyboard: { ...frame, y: top, height: frame.height - top } };
}

/** Undefined if the text is no list of elements, or has no application in it. */
export function parseIdbTree(json: string): NativeTree | undefined {
  const top = toolJson(z.array(element), json);
  const app = top?.find((each) => each.type === "Application");
  if (!top || !app) return undefined;
  // The status bar's items belong to another process. Without process ids, its clock is known by its text and place.
  const own = [...app.children, ...top.filter((each) => each !== app)].filter((each) =>
    each.pid && app.pid ? each.pid === app.pid : !isClock(each),
  );
  const { rest, keyboard } = splitKeyboard(own, app.frame);
  const elements = rest.map(convert);
  const heading = within(elements).find(({ role, box }) => role === "heading" && box.y >= 0 && box.y < TOP.title);
  return {
    frame: app.frame,
    title: heading?.name ?? "",
    elements,
    keyboard,
    hidesPlaceholders: !json.includes('"placeholder":'),
    owner: { name: app.AXLabel, pid: app.pid },
  };
}

/** What `describe-point` found. */
export function parseIdbPoint(json: string): NativeElement | undefined {
  const found = toolJson(element, json);
  return found && convert(found);
}

/** The alert in a SpringBoard tree. Unlike the home screen, it is some text and a few buttons in a column. */
export function alertIn({ elements, frame }: NativeTree): { message: string; buttons: NativeElement[] } | undefined {
  const modal = within(elements).find((each) => each.modal);
  const parts = within(modal?.children ?? elements).filter((each) => each.name && area(each.box) > 0);
  const buttons = parts.filter((each) => each.role === "button");
  const words = parts.filter((each) => /^(text|heading)$/.test(each.role)).map((each) => each.name);
  const column = { ...frame, x: (frame.width - ALERT.width) / 2, width: ALERT.width };
  const shaped =
    words.length > 0 &&
    buttons.length <= ALERT.maxButtons &&
    buttons.every(({ box }) => encloses(column, box) && box.width > ALERT.buttonAspect * box.height);
  return buttons.length > 0 && (modal || shaped)
    ? { message: words.join(" ") || (modal?.name ?? ""), buttons }
    : undefined;
}
