import type { ExactOf } from "../../../src/core/action.js";
import type { Delivery } from "../../../src/core/executor.js";
import { focusForKeys } from "./focus.js";
import { closeMenu } from "./press.js";
import { sendChord, sendText, withRaiseHint } from "./send-keys.js";
import { entryOf, type Stage } from "./stage.js";

export async function key(stage: Stage, { keys, target }: ExactOf<"key">): Promise<Delivery> {
  const closing = keys === "Escape" ? await closeMenu(stage) : undefined;
  if (closing) return closing;
  const entry = entryOf(stage.view, target?.handle ?? stage.caret.handle);
  const refusal = entry?.node.visibility === "blocked" ? undefined : entry && (await focusForKeys(stage, entry));
  if (refusal) return withRaiseHint(refusal);
  // Which key gives a symbol depends on the layout, so it is typed.
  const delivery = await (/^[^\w ]$|^_$/u.test(keys) ? sendText(stage, keys) : sendChord(stage, keys));
  if (delivery.status !== "rejected") stage.caret.handle = undefined;
  return delivery;
}
