// An observation as the tree of elements that XCUITest would see.
import type { Action } from "../../core/action.js";
import { type Box, boxOf } from "../../core/geometry.js";
import type { NativeDialog, Observation, UiNode } from "../../core/observation.js";
import { typesOf } from "../../snapshot/xcui/element-types.js";
import { trap } from "../run/errors.js";
import { EnumCase, struct, type Value } from "../run/values.js";

export interface ElementSnapshot {
  node: UiNode;
  types: string[];
  children: ElementSnapshot[];
  /** What a tap does, for a part of a native dialog or of the keyboard, which no tree lists. */
  tap?: Action;
}

/** Executors fold the text of these into their name. In XCUITest it is a static text inside. */
const ROLES_WITH_TEXT =
  /^(listitem|treeitem|link|option|cell|gridcell|columnheader|rowheader|tooltip|checkbox|radio|switch)$/;

export const descendantsOf = ({ children }: ElementSnapshot): ElementSnapshot[] =>
  children.flatMap((each) => [each, ...descendantsOf(each)]);

function synthetic(
  type: string,
  name: string,
  box: Box,
  more: Partial<ElementSnapshot> = {},
  facts: Partial<UiNode> = {},
): ElementSnapshot {
  return {
    node: { handle: "", role: type, name, box, visibility: "visible", ...facts },
    types: [type],
    children: [],
    ...more,
  };
}

function alertOf({ type, message, buttons }: NativeDialog, box: Box): ElementSnapshot {
  const names = buttons ?? (type === "alert" ? ["OK"] : ["Cancel", "OK"]);
  const choices = names.map((name, at) => {
    const answer = at === names.length - 1 ? "accept" : "dismiss";
    // Only the first and the last can be told apart by their answer.
    return synthetic("button", name, box, {
      tap: at === 0 || answer === "accept" ? { verb: "dialog", answer } : undefined,
    });
  });
  const field = type === "prompt" ? [synthetic("textField", "", box, {}, { editable: true })] : [];
  const children = [synthetic("staticText", message, box), ...field, ...choices];
  return synthetic("alert", message, box, { children, types: ["alert", "dialog"] });
}

export function snapshotOf(screen: Observation): ElementSnapshot {
  const box = boxOf(screen.viewport);
  const app = synthetic("application", screen.title, box);
  const listed = new Map<string | undefined, ElementSnapshot>();
  for (const node of screen.nodes) {
    if (node.visibility === "hidden") continue;
    const snapshot: ElementSnapshot = { node, types: typesOf(node), children: [] };
    (listed.get(node.parent) ?? app).children.push(snapshot);
    listed.set(node.handle, snapshot);
  }
  for (const snapshot of listed.values()) {
    const { handle, role, name, text = name, box, visibility, actionable } = snapshot.node;
    if (!text || !(ROLES_WITH_TEXT.test(role) || (actionable && role === "generic"))) continue;
    if (descendantsOf(snapshot).some((inner) => inner.node.name === text)) continue;
    snapshot.children.unshift(synthetic("staticText", text, box, {}, { handle, visibility }));
  }
  const all = [...listed.values()];
  const isAlert = ({ types, node }: ElementSnapshot): boolean =>
    types.includes("alert") && node.visibility !== "blocked";
  if (screen.dialog && !all.some(isAlert)) app.children.push(alertOf(screen.dialog, box));
  if (screen.keyboard) {
    const enter = synthetic(
      "button",
      "return",
      screen.keyboard,
      { tap: { verb: "key", keys: "Enter" } },
      { id: "Return" },
    );
    app.children.push(synthetic("keyboard", "", screen.keyboard, { children: [enter] }));
  }
  const hasWindow = all.some(({ types }) => types.includes("window"));
  if (!hasWindow) app.children = [synthetic("window", screen.title, box, { children: app.children })];
  return app;
}

function valueText({ checked, value, placeholder, editable, role, name }: UiNode): string {
  if (checked !== undefined) return checked === "mixed" ? "2" : checked ? "1" : "0";
  return value || (editable && placeholder) || (role === "text" ? name : "");
}

const rectOf = ({ x, y, width, height }: Box): Value => struct("CGRect", { minX: x, minY: y, width, height });

export const ATTRIBUTES: Record<string, (snapshot: ElementSnapshot) => Value> = {
  label: ({ node }) => node.name,
  title: ({ node }) => node.text ?? node.name,
  identifier: ({ node, types }) =>
    node.testId ?? node.id?.replace(/^.*:id\//, "") ?? (types[0] === "navigationBar" ? node.name : ""),
  value: ({ node }) => valueText(node),
  placeholderValue: ({ node }) => node.placeholder ?? null,
  elementType: ({ types }) => new EnumCase(types[0] ?? "other"),
  frame: ({ node }) => rectOf(node.box),
  isEnabled: ({ node }) => !node.disabled,
  isSelected: ({ node }) => Boolean(node.selected || node.pressed || (node.role === "radio" && node.checked === true)),
  hasFocus: ({ node }) => node.focused === true,
  hasKeyboardFocus: ({ node }) => node.focused === true,
  isHittable: ({ node }) => node.visibility === "visible",
  exists: () => true,
};

export const attribute = (snapshot: ElementSnapshot, key: string): Value =>
  (ATTRIBUTES[key] ?? trap(`an element has no ${key}`))(snapshot);

/** The names that a subscript matches. A value counts only in a field: every switch that is on has the value "1". */
export function hasName({ node }: ElementSnapshot, wanted: string): boolean {
  const { testId, id, name, text, placeholder, value } = node;
  const names = [testId, id, id?.replace(/^.*:id\//, ""), name, text, placeholder, value];
  return names.some((each) => each?.normalize() === wanted.normalize());
}
