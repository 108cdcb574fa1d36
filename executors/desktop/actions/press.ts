import type { ExactOf, Spot } from "../../../src/core/action.js";
import type { Delivery } from "../../../src/core/executor.js";
import { DELIVERED } from "../../shared/delivery.js";
import type { RawElement } from "../protocol.js";
import type { NodeEntry } from "../view/nodes.js";
import { keyName } from "./chord.js";
import {
  type ActionContext,
  act,
  ancestry,
  entryOf,
  inPixels,
  OUT_OF_SIGHT,
  pointOf,
  refuse,
  send,
  withHint,
} from "./context.js";
import { enterField, focusForKeys, sendChord } from "./keyboard.js";

const NO_POINTER =
  "Use menu or key for the same command, or window:raise first. Only cursorclick uses the real pointer.";
const SELECTED_BY_PRESS = new Set(["list_item", "table_row", "tree_item"]);

/** The element's own action. Undefined, with nothing sent, where it has none. */
export async function pressElement(context: ActionContext, element: RawElement): Promise<Delivery | undefined> {
  if (await context.system.extras?.press(element)) return DELIVERED;
  const { actions, role } = element;
  if (actions.includes("press")) return act(context, element, { op: "press" });
  if (actions.includes("toggle")) return act(context, element, { op: "toggle" });
  if (actions.includes("show_menu") && ["menu_item", "combo_box", "button"].includes(role)) {
    return act(context, element, { op: "showMenu" });
  }
  const selecting = SELECTED_BY_PRESS.has(role) ? await act(context, element, { op: "select" }) : undefined;
  return selecting?.status === "rejected" ? undefined : selecting;
}

/** Closes the open menu without choosing from it. Undefined where none is open, or it takes a key to close it. */
export async function closeMenu(context: ActionContext): Promise<Delivery | undefined> {
  const { entries } = context.view;
  const menu = entries.find(({ node, element }) => node.role === "menu" && element.actions.includes("cancel"));
  if (menu) return act(context, menu.element, { op: "performAction", text: "cancel" });
  const opener = entries.find(({ opens }) => opens)?.element;
  if (!opener) return undefined;
  return (await context.system.extras?.closeMenu(opener)) ? DELIVERED : pressElement(context, opener);
}

/** A click that is posted to the window, and moves no pointer. */
async function postClick(context: ActionContext, spot: Spot, how: object = {}): Promise<Delivery> {
  const point = pointOf(context.view, spot);
  if (!point) return OUT_OF_SIGHT;
  const delivery = await send(context, "click", { ...inPixels(context.view, point), ...how });
  if (delivery.status !== "delivered") return withHint(delivery, NO_POINTER);
  return { status: "unknown", detail: "an app may ignore a click that is posted to it in the background" };
}

async function plainPress(context: ActionContext, spot: Spot, entry?: NodeEntry): Promise<Delivery> {
  if (entry?.node.editable) return enterField(context, entry);
  if (entry?.opens && !entry.inMenu) return (await closeMenu(context)) ?? DELIVERED;
  // A label or a cell takes no press itself, but the row or control around it does.
  const [own, ...around] = ancestry(context.view, entry);
  const holder = around.find(({ node, element }) => node.actionable || SELECTED_BY_PRESS.has(element.role));
  for (const each of [
    own?.node.actionable ? own : undefined,
    own?.node.role === "cell" || !own?.node.actionable ? holder : undefined,
  ]) {
    const delivery = each && (await pressElement(context, each.element));
    if (delivery) return delivery;
  }
  if (context.system.clicksPoints) return postClick(context, spot);
  const what = entry ? "this element" : "whatever is at that point";
  const hint = entry?.element.range ? "Give it a value with set." : "cursorclick presses it with the real pointer.";
  return refuse("unsupported", `${what} takes no press through accessibility, so nothing was sent`, hint);
}

/** What a keyboard or accessibility can do in place of a click that could not be posted. */
async function withoutPointer(
  context: ActionContext,
  entry: NodeEntry,
  button: string,
  count: number,
): Promise<Delivery | undefined> {
  if (button === "right" && count === 1 && !(await focusForKeys(context, entry)))
    return sendChord(context, "Shift+F10");
  if (button !== "left" || entry.node.role !== "button") return undefined;
  let delivery: Delivery | undefined;
  for (let sent = 0; sent < count && (sent === 0 || delivery?.status === "delivered"); sent++)
    delivery = await pressElement(context, entry.element);
  return delivery;
}

export async function press(context: ActionContext, action: ExactOf<"press">): Promise<Delivery> {
  const { target, button = "left", count = 1, modifiers = [], holdMs } = action;
  const entry = entryOf(context.view, target.handle);
  if (holdMs) return refuse("unsupported", "a desktop has no long press", "Use a right click.");
  if (!entry?.node.editable) context.caret.handle = undefined;
  if (modifiers.length === 0 && count === 1) {
    if (button === "left") return plainPress(context, target, entry);
    const hasMenu = button === "right" && entry?.element.actions.includes("show_menu");
    if (entry && hasMenu) return act(context, entry.element, { op: "showMenu" });
  }
  if (entry && modifiers.length === 0 && button === "left" && count === 2) {
    if (await context.system.extras?.activate(entry.element)) return DELIVERED;
    if (entry.element.actions.includes("open"))
      return act(context, entry.element, { op: "performAction", text: "open" });
  }
  const modifier = modifiers.map((each) => keyName(context.system, each));
  const delivery = await postClick(context, target, { button, count, ...(modifier.length > 0 && { modifier }) });
  if (delivery.status !== "rejected" || !entry || modifiers.length > 0) return delivery;
  return (await withoutPointer(context, entry, button, count)) ?? delivery;
}
