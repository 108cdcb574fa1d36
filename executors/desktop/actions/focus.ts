// Who has the keyboard. An action may move the focus inside the app, but never takes it from another one.
import type { Delivery } from "../../../src/core/executor.js";
import { poll } from "../../shared/poll.js";
import type { Entry } from "../view/nodes.js";
import { act, DELIVERED, entryOf, refuse, type Stage, send, wasSent } from "./stage.js";

const FOCUS_MS = 2000;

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
  return { status: "delivered", readBack: { matches: true, already: true } };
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
