// Key events and the focus. An action may move the focus inside the app, but never takes it from another app.
// Keys are addressed to the app's window, and refused where they could only go to whatever has the focus.
import type { Delivery } from "../../../src/core/executor.js";
import { quote } from "../../../src/core/text.js";
import { already, DELIVERED } from "../../shared/delivery.js";
import { poll } from "../../shared/poll.js";
import type { Entry } from "../view/nodes.js";
import { parseChord } from "./chord.js";
import { act, entryOf, hinting, refuse, type Stage, send, wasSent } from "./stage.js";

const RAISE = "Give the window the focus with window:raise, or use menu, press or set, which need none.";
const HELD_UP = "Answer it with cursorclick. Run proofwalk as the app's own user, and its dialogs can be read.";
const FOCUS_MS = 2000;
const TYPING_MS = { start: 20_000, perCharacter: 100 };

/** The delivery, with the way out where keys were refused for want of the focus. */
export const withRaiseHint = (delivery: Delivery): Delivery =>
  delivery.status === "rejected" && delivery.guard === "foreground" ? hinting(delivery, RAISE) : delivery;

async function sendKeys(stage: Stage, tool: string, args: object, patienceMs?: number): Promise<Delivery> {
  if (stage.view.heldUp)
    return refuse("unsupported", "a key would hang the app while it is held up in this dialog", HELD_UP);
  // In the foreground cua-driver confirms that the window has the focus, and here it has it already.
  if (await hasDeskFocus(stage)) return send(stage, tool, { ...args, delivery_mode: "foreground" }, patienceMs);
  const delivery = await send(stage, tool, args, patienceMs);
  if (delivery.status !== "delivered") return withRaiseHint(delivery);
  return { status: "unknown", detail: "an app may ignore keys while it is in the background" };
}

export function sendChord(stage: Stage, keys: string): Promise<Delivery> {
  const chord = parseChord(stage.system, keys);
  if (chord) return sendKeys(stage, "press_key", chord);
  return Promise.resolve(
    refuse("unsupported", `${quote(keys)} is not one key with modifiers`, "Send one chord a step."),
  );
}

export async function sendText(stage: Stage, text: string): Promise<Delivery> {
  // Where it cannot send keys, cua-driver would put the text into a field of its own choosing.
  const probe = stage.system.focusRaises && !(await hasDeskFocus(stage)) ? await sendChord(stage, "Shift") : undefined;
  if (probe?.status === "rejected") return probe;
  return sendKeys(stage, "type_text", { text }, TYPING_MS.start + text.length * TYPING_MS.perCharacter);
}

export async function hasDeskFocus({ system, bridge, view }: Stage): Promise<boolean> {
  return (await system.focusedWindow(bridge)) === view.pane.window.id;
}

/** A press on a field. Text reaches a field through accessibility, so it needs no focus where that would cost the user's. */
export async function enterField(stage: Stage, { node, element }: Entry): Promise<Delivery> {
  stage.caret.handle = node.handle;
  if (node.focused) return DELIVERED;
  if (!stage.system.focusRaises || (await hasDeskFocus(stage))) {
    const delivery = await act(stage, element, { op: "focus" });
    if (delivery.status !== "rejected") return delivery;
  }
  return already();
}

/** Gives an element the focus, ahead of keys. Anything but undefined says why no key may be sent. */
export async function focusForKeys(stage: Stage, { node, element }: Entry): Promise<Delivery | undefined> {
  if (node.focused) return undefined;
  const inFront = await hasDeskFocus(stage);
  if (stage.system.focusRaises && !inFront) {
    // Shift alone does nothing, and shows whether keys can follow before the focus is touched.
    const probe = await send(stage, "press_key", { key: "shift" });
    if (!wasSent(probe)) return probe;
  }
  const focusing = await act(stage, element, { op: "focus" });
  const holds = async () => entryOf(await stage.look(), node.handle)?.node.focused;
  // A toolkit may report no focus at all in a window that is not in front.
  const unknowable = async () => !inFront && (await stage.look())?.entries.every((each) => !each.node.focused);
  if (wasSent(focusing) && ((await unknowable()) || (await poll(holds, { timeoutMs: FOCUS_MS, everyMs: 50 }))))
    return undefined;
  return refuse(
    "unsupported",
    "the element does not take the focus, so no key was sent",
    "Reach it with key:Tab, or with cursorclick.",
  );
}
