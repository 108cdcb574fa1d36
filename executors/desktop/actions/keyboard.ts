// Key events and the focus. An action may move the focus inside the app, but never takes it from another app.
// Keys are addressed to the app's window, and refused where they could only go to whatever has the focus.
import type { Delivery } from "../../../src/core/executor.js";
import { quote } from "../../../src/core/text.js";
import { already, DELIVERED } from "../../shared/delivery.js";
import { poll } from "../../shared/poll.js";
import type { NodeEntry } from "../view/nodes.js";
import { parseChord } from "./chord.js";
import { type ActionContext, act, entryOf, refuse, send, wasSent, withHint } from "./context.js";

const RAISE = "Give the window the focus with window:raise, or use menu, press or set, which need none.";
const BLOCKED = "Answer it with cursorclick. Run proofwalk as the app's own user, and its dialogs can be read.";
const FOCUS_MS = 2000;
const TYPING_MS = { start: 20_000, perCharacter: 100 };

/** Adds the hint to raise the window if keys were refused because it lacks the focus. */
export const withRaiseHint = (delivery: Delivery): Delivery =>
  delivery.status === "rejected" && delivery.guard === "foreground" ? withHint(delivery, RAISE) : delivery;

async function sendKeys(context: ActionContext, tool: string, args: object, timeoutMs?: number): Promise<Delivery> {
  if (context.view.blocksAccessibility)
    return refuse("unsupported", "a key would hang the app while it is held up in this dialog", BLOCKED);
  // In the foreground cua-driver confirms that the window has the focus, and here it has it already.
  if (await hasWindowFocus(context)) return send(context, tool, { ...args, delivery_mode: "foreground" }, timeoutMs);
  const delivery = await send(context, tool, args, timeoutMs);
  if (delivery.status !== "delivered") return withRaiseHint(delivery);
  return { status: "unknown", detail: "an app may ignore keys while it is in the background" };
}

export function sendChord(context: ActionContext, keys: string): Promise<Delivery> {
  const chord = parseChord(context.system, keys);
  if (chord) return sendKeys(context, "press_key", chord);
  return Promise.resolve(
    refuse("unsupported", `${quote(keys)} is not one key with modifiers`, "Send one chord a step."),
  );
}

export async function sendText(context: ActionContext, text: string): Promise<Delivery> {
  // Where it cannot send keys, cua-driver would put the text into a field of its own choosing.
  const probe =
    context.system.focusRaises && !(await hasWindowFocus(context)) ? await sendChord(context, "Shift") : undefined;
  if (probe?.status === "rejected") return probe;
  return sendKeys(context, "type_text", { text }, TYPING_MS.start + text.length * TYPING_MS.perCharacter);
}

async function hasWindowFocus({ system, bridge, view }: ActionContext): Promise<boolean> {
  return (await system.focusedWindow(bridge)) === view.appWindow.window.id;
}

/** Presses a field. Accessibility can enter text without the focus, so the focus is never taken from the user's window. */
export async function enterField(context: ActionContext, { node, element }: NodeEntry): Promise<Delivery> {
  context.caret.handle = node.handle;
  if (node.focused) return DELIVERED;
  if (!context.system.focusRaises || (await hasWindowFocus(context))) {
    const delivery = await act(context, element, { op: "focus" });
    if (delivery.status !== "rejected") return delivery;
  }
  return already();
}

/** Focuses an element before keys are sent. Returns a delivery only if no key may be sent, to say why. */
export async function focusForKeys(
  context: ActionContext,
  { node, element }: NodeEntry,
): Promise<Delivery | undefined> {
  if (node.focused) return undefined;
  const inFront = await hasWindowFocus(context);
  if (context.system.focusRaises && !inFront) {
    // Shift alone does nothing, and shows whether keys can follow before the focus is touched.
    const probe = await send(context, "press_key", { key: "shift" });
    if (!wasSent(probe)) return probe;
  }
  const focusing = await act(context, element, { op: "focus" });
  const holds = async () => entryOf(await context.refresh(), node.handle)?.node.focused;
  // A toolkit may report no focus at all in a window that is not in front.
  const unknowable = async () => !inFront && (await context.refresh())?.entries.every((each) => !each.node.focused);
  if (wasSent(focusing) && ((await unknowable()) || (await poll(holds, { timeoutMs: FOCUS_MS, everyMs: 50 }))))
    return undefined;
  return refuse(
    "unsupported",
    "the element does not take the focus, so no key was sent",
    "Reach it with key:Tab, or with cursorclick.",
  );
}
