// An observation as the tree of elements that XCUITest would see.
import type { Action } from "../../core/action.js";
import { type Box, boxOf } from "../../core/geometry.js";
import type { NativeDialog, Observation, UiNode } from "../../core/observation.js";
import { trap } from "../run/stops.js";
import { Case, struct, type Value } from "../run/values.js";
import { typesOf } from "./element-types.js";

export interface Seen {
  node: UiNode;
  types: string[];
  children: Seen[];
  /** What a tap does, for a part of a native dialog or of the keyboard, which no tree lists. */
  tap?: Action;
}

/** Executors fold the text of these into their name. In XCUITest it is a static text inside. */
const SPEAKING = /^(listitem|treeitem|link|option|cell|gridcell|columnheader|rowheader|tooltip|checkbox|radio|switch)$/;

export const descendantsOf = ({ children }: Seen): Seen[] => children.flatMap((each) => [each, ...descendantsOf(each)]);

function unlisted(type: string, name: string, box: Box, more: Partial<Seen> = {}, facts: Partial<UiNode> = {}): Seen {
  return {
    node: { handle: "", role: type, name, box, visibility: "visible", ...facts },
    types: [type],
    children: [],
    ...more,
  };
}

function alertOf({ type, message, buttons }: NativeDialog, box: Box): Seen {
  const names = buttons ?? (type === "alert" ? ["OK"] : ["Cancel", "OK"]);
  const choices = names.map((name, at) => {
    const answer = at === names.length - 1 ? "accept" : "dismiss";
    // Only the first and the last can be told apart by their answer.
    return unlisted("button", name, box, {
      tap: at === 0 || answer === "accept" ? { verb: "dialog", answer } : undefined,
    });
  });
  const field = type === "prompt" ? [unlisted("textField", "", box, {}, { editable: true })] : [];
  const children = [unlisted("staticText", message, box), ...field, ...choices];
  return unlisted("alert", message, box, { children, types: ["alert", "dialog"] });
}

export function viewOf(screen: Observation): Seen {
  const box = boxOf(screen.viewport);
  const app = unlisted("application", screen.title, box);
  const listed = new Map<string | undefined, Seen>();
  for (const node of screen.nodes) {
    if (node.visibility === "hidden") continue;
    const seen: Seen = { node, types: typesOf(node), children: [] };
    (listed.get(node.parent) ?? app).children.push(seen);
    listed.set(node.handle, seen);
  }
  for (const seen of listed.values()) {
    const { handle, role, name, text = name, box, visibility, actionable } = seen.node;
    if (!text || !(SPEAKING.test(role) || (actionable && role === "generic"))) continue;
    if (descendantsOf(seen).some((inner) => inner.node.name === text)) continue;
    seen.children.unshift(unlisted("staticText", text, box, {}, { handle, visibility }));
  }
  const all = [...listed.values()];
  const isAlert = ({ types, node }: Seen): boolean => types.includes("alert") && node.visibility !== "blocked";
  if (screen.dialog && !all.some(isAlert)) app.children.push(alertOf(screen.dialog, box));
  if (screen.keyboard) {
    const enter = unlisted(
      "button",
      "return",
      screen.keyboard,
      { tap: { verb: "key", keys: "Enter" } },
      { id: "Return" },
    );
    app.children.push(unlisted("keyboard", "", screen.keyboard, { children: [enter] }));
  }
  const hasWindow = all.some(({ types }) => types.includes("window"));
  if (!hasWindow) app.children = [unlisted("window", screen.title, box, { children: app.children })];
  return app;
}

function valueText({ checked, value, placeholder, editable, role, name }: UiNode): string {
  if (checked !== undefined) return checked === "mixed" ? "2" : checked ? "1" : "0";
  return value || (editable && placeholder) || (role === "text" ? name : "");
}

const rectOf = ({ x, y, width, height }: Box): Value => struct("CGRect", { minX: x, minY: y, width, height });

export const ATTRIBUTES: Record<string, (seen: Seen) => Value> = {
  label: ({ node }) => node.name,
  title: ({ node }) => node.text ?? node.name,
  identifier: ({ node, types }) =>
    node.testId ?? node.id?.replace(/^.*:id\//, "") ?? (types[0] === "navigationBar" ? node.name : ""),
  value: ({ node }) => valueText(node),
  placeholderValue: ({ node }) => node.placeholder ?? null,
  elementType: ({ types }) => new Case(types[0] ?? "other"),
  frame: ({ node }) => rectOf(node.box),
  isEnabled: ({ node }) => !node.disabled,
  isSelected: ({ node }) => Boolean(node.selected || node.pressed || (node.role === "radio" && node.checked === true)),
  hasFocus: ({ node }) => node.focused === true,
  hasKeyboardFocus: ({ node }) => node.focused === true,
  isHittable: ({ node }) => node.visibility === "visible",
  exists: () => true,
};

export const attribute = (seen: Seen, key: string): Value =>
  (ATTRIBUTES[key] ?? trap(`an element has no ${key}`))(seen);

/** What a subscript goes by. A value counts only in a field: every switch that is on has the value "1". */
export function isCalled({ node }: Seen, wanted: string): boolean {
  const { testId, id, name, text, placeholder, value } = node;
  const names = [testId, id, id?.replace(/^.*:id\//, ""), name, text, placeholder, value];
  return names.some((each) => each?.normalize() === wanted.normalize());
}
