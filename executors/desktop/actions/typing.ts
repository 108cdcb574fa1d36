// `set`, `type` and `key`. The step reads the result back from the tree, unless that is done here.
import type { ExactOf } from "../../../src/core/action.js";
import type { Delivery } from "../../../src/core/executor.js";
import { fold, quote } from "../../../src/core/text.js";
import { already, DELIVERED, lookUp, TOGGLE_WORDS, verified } from "../../shared/delivery.js";
import type { NodeEntry } from "../view/nodes.js";
import { choose } from "./choose.js";
import { type ActionContext, act, entryOf, refuse, wasSent } from "./context.js";
import { focusForKeys, sendChord, sendText, withRaiseHint } from "./keyboard.js";
import { closeMenu, pressElement } from "./press.js";

const NO_VALUE = refuse("unsupported", "nothing there takes a value", "Name a field.");

const lengthOf = (text = ""): number => [...text].length;

async function setToggle(context: ActionContext, { node, element }: NodeEntry, value: string): Promise<Delivery> {
  const wanted = lookUp(TOGGLE_WORDS, value.trim());
  if (wanted === undefined) {
    return refuse("unsupported", `${quote(value)} is neither on nor off`, "Use true or false.");
  }
  if (node.checked === wanted) return already(String(wanted));
  if (!wanted && node.role.endsWith("radio"))
    return refuse("unsupported", "a radio button cannot be turned off", "Choose another.");
  return (await pressElement(context, element)) ?? NO_VALUE;
}

async function setNumber(context: ActionContext, { node, element }: NodeEntry, value: string): Promise<Delivery> {
  const number = value.trim() === "" ? Number.NaN : Number(value);
  if (!Number.isFinite(number)) return refuse("unsupported", `${quote(value)} is not a number`);
  const isIt = (entry?: NodeEntry) => Math.abs((entry?.element.range?.now ?? Number.NaN) - number) < 1e-6;
  if (isIt({ node, element })) return already(node.value);
  const delivery = await act(context, element, { op: "setNumericValue", number });
  if (!wasSent(delivery)) return delivery;
  const now = entryOf(await context.refresh(), node.handle);
  return verified(isIt(now), now?.node.value);
}

/** A secure field gets real keys, as apps may take a password in no other way. */
async function typeSecret(context: ActionContext, entry: NodeEntry, text: string, replace: boolean): Promise<Delivery> {
  const refusal = await focusForKeys(context, entry);
  if (refusal) return withRaiseHint(refusal);
  const had = lengthOf(entry.node.value);
  for (const chord of replace && had > 0 ? [context.system.selectAll, "Backspace"] : []) {
    const delivery = await sendChord(context, chord);
    if (!wasSent(delivery)) return delivery;
  }
  const chords = await context.system.chordsFor?.(text);
  if (!chords) return text ? sendText(context, text) : DELIVERED;
  for (const chord of chords) {
    // The error's own message would reveal the key.
    if (!wasSent(await sendChord(context, chord))) return { status: "unknown", detail: "not every key could be sent" };
  }
  return DELIVERED;
}

/** The field inside a combo box that can be typed into. */
const fieldOf = ({ view }: ActionContext, entry?: NodeEntry): NodeEntry | undefined =>
  entry?.node.editable
    ? entry
    : view.entries.find(({ node }) => node.editable && entry && node.parent === entry.node.handle);

export async function set(context: ActionContext, { target, value }: ExactOf<"set">): Promise<Delivery> {
  const entry = entryOf(context.view, target.handle);
  if (!entry) return NO_VALUE;
  if (entry.node.checked !== undefined) return setToggle(context, entry, value);
  if (entry.element.range && entry.node.actionable) return setNumber(context, entry, value);
  const field = fieldOf(context, entry);
  if (!field && entry.node.role !== "combobox") return NO_VALUE;
  if (!field)
    return fold(entry.node.value ?? "") === fold(value) ? already(entry.node.value) : choose(context, entry, value);
  context.caret.handle = field.node.handle;
  if (field.node.secure) return typeSecret(context, field, value, true);
  if (field.node.value === value) return already(value);
  const delivery = await act(context, field.element, { op: "setValue", text: value });
  if (delivery.status === "delivered") await context.system.extras?.moveCaret(field.element, lengthOf(value));
  return delivery;
}

/** The field for text that has no target: the one pressed last, the one with the focus, or the only one. */
function caretField({ view, caret }: ActionContext): NodeEntry | undefined {
  const usable = view.entries.filter(({ node }) => node.visibility === "visible" && !node.disabled);
  const fields = usable.filter(({ node }) => node.editable && !node.readonly);
  const last = fields.find(({ node }) => node.handle === caret.handle);
  const focused = usable.filter(({ node }) => node.focused);
  return (
    last ??
    fields.find(({ node }) => node.focused) ??
    (focused.length === 0 && fields.length === 1 ? fields[0] : undefined)
  );
}

export async function type(context: ActionContext, { target, text }: ExactOf<"type">): Promise<Delivery> {
  const named = entryOf(context.view, target?.handle);
  const field = target ? fieldOf(context, named) : caretField(context);
  if (field?.node.secure) return typeSecret(context, field, text, false);
  if (field && (field.node.multiline || !/[\r\n\t]/.test(text))) {
    context.caret.handle = field.node.handle;
    const delivery = await act(context, field.element, { op: "typeText", text });
    if (delivery.status !== "rejected") return delivery;
  }
  const entry = field ?? named;
  const refusal = entry && (await focusForKeys(context, entry));
  return refusal ? withRaiseHint(refusal) : sendText(context, text);
}

export async function key(context: ActionContext, { keys, target }: ExactOf<"key">): Promise<Delivery> {
  const closing = keys === "Escape" ? await closeMenu(context) : undefined;
  if (closing) return closing;
  const entry = entryOf(context.view, target?.handle ?? context.caret.handle);
  const refusal = entry?.node.visibility === "blocked" ? undefined : entry && (await focusForKeys(context, entry));
  if (refusal) return withRaiseHint(refusal);
  // Which key gives a symbol depends on the layout, so it is typed.
  const delivery = await (/^[^\w ]$|^_$/u.test(keys) ? sendText(context, keys) : sendChord(context, keys));
  if (delivery.status !== "rejected") context.caret.handle = undefined;
  return delivery;
}
