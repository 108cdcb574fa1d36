// Key events. They are addressed to the app's window, and refused where they could only go to whatever has the focus.
import type { Delivery } from "../../../src/core/executor.js";
import { quote } from "../../../src/core/text.js";
import { parseChord } from "./chord.js";
import { hasDeskFocus } from "./focus.js";
import { hinting, refuse, type Stage, send } from "./stage.js";

const RAISE = "Give the window the focus with window:raise, or use menu, press or set, which need none.";
const HELD_UP = "Answer it with cursorclick. Run proofwalk as the app's own user, and its dialogs can be read.";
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
