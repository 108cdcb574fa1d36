// `set`, `type` and `key`. The step reads the result back from the tree, unless that is done here.
import type { ExactOf } from "../../../src/core/action.js";
import type { Delivery } from "../../../src/core/executor.js";
import { fold, quote } from "../../../src/core/text.js";
import { already, DELIVERED, lookUp, TOGGLE_WORDS, verified } from "../../shared/delivery.js";
import type { Entry } from "../view/nodes.js";
import { choose } from "./choose.js";
import { focusForKeys, sendChord, sendText, withRaiseHint } from "./keyboard.js";
import { closeMenu, pressElement } from "./press.js";
import { act, entryOf, refuse, type Stage, wasSent } from "./stage.js";

const NO_VALUE = refuse("unsupported", "nothing there takes a value", "Name a field.");

const lengthOf = (text = ""): number => [...text].length;

async function setToggle(stage: Stage, { node, element }: Entry, value: string): Promise<Delivery> {
  const wanted = lookUp(TOGGLE_WORDS, value.trim());
  if (wanted === undefined) {
    return refuse("unsupported", `${quote(value)} is neither on nor off`, "Use true or false.");
  }
  if (node.checked === wanted) return already(String(wanted));
  if (!wanted && node.role.endsWith("radio"))
    return refuse("unsupported", "a radio button cannot be turned off", "Choose another.");
  return (await pressElement(stage, element)) ?? NO_VALUE;
}

async function setNumber(stage: Stage, { node, element }: Entry, value: string): Promise<Delivery> {
  const number = value.trim() === "" ? Number.NaN : Number(value);
  if (!Number.isFinite(number)) return refuse("unsupported", `${quote(value)} is not a number`);
  const isIt = (entry?: Entry) => Math.abs((entry?.element.range?.now ?? Number.NaN) - number) < 1e-6;
  if (isIt({ node, element })) return already(node.value);
  const delivery = await act(stage, element, { op: "setNumericValue", number });
  if (!wasSent(delivery)) return delivery;
  const now = entryOf(await stage.look(), node.handle);
  return verified(isIt(now), now?.node.value);
}

/** A secure field gets real keys, as apps may take a password in no other way. */
async function typeSecret(stage: Stage, entry: Entry, text: string, replace: boolean): Promise<Delivery> {
  const refusal = await focusForKeys(stage, entry);
  if (refusal) return withRaiseHint(refusal);
  const had = lengthOf(entry.node.value);
  for (const chord of replace && had > 0 ? [stage.system.selectAll, "Backspace"] : []) {
    const delivery = await sendChord(stage, chord);
    if (!wasSent(delivery)) return delivery;
  }
  const chords = await stage.system.chordsFor?.(text);
  if (!chords) return text ? sendText(stage, text) : DELIVERED;
  for (const chord of chords) {
    // A failure's own words would name the key.
    if (!wasSent(await sendChord(stage, chord))) return { status: "unknown", detail: "not every key could be sent" };
  }
  return DELIVERED;
}

/** The field inside a combo box that can be typed into. */
const fieldOf = ({ view }: Stage, entry?: Entry): Entry | undefined =>
  entry?.node.editable
    ? entry
    : view.entries.find(({ node }) => node.editable && entry && node.parent === entry.node.handle);

export async function set(stage: Stage, { target, value }: ExactOf<"set">): Promise<Delivery> {
  const entry = entryOf(stage.view, target.handle);
  if (!entry) return NO_VALUE;
  if (entry.node.checked !== undefined) return setToggle(stage, entry, value);
  if (entry.element.range && entry.node.actionable) return setNumber(stage, entry, value);
  const field = fieldOf(stage, entry);
  if (!field && entry.node.role !== "combobox") return NO_VALUE;
  if (!field)
    return fold(entry.node.value ?? "") === fold(value) ? already(entry.node.value) : choose(stage, entry, value);
  stage.caret.handle = field.node.handle;
  if (field.node.secure) return typeSecret(stage, field, value, true);
  if (field.node.value === value) return already(value);
  const delivery = await act(stage, field.element, { op: "setValue", text: value });
  if (delivery.status === "delivered") await stage.system.extras?.moveCaret(field.element, lengthOf(value));
  return delivery;
}

/** Where text goes that names no field: the one pressed last, the one with the focus, or the only one. */
function caretField({ view, caret }: Stage): Entry | undefined {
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

export async function type(stage: Stage, { target, text }: ExactOf<"type">): Promise<Delivery> {
  const named = entryOf(stage.view, target?.handle);
  const field = target ? fieldOf(stage, named) : caretField(stage);
  if (field?.node.secure) return typeSecret(stage, field, text, false);
  if (field && (field.node.multiline || !/[\r\n\t]/.test(text))) {
    stage.caret.handle = field.node.handle;
    const delivery = await act(stage, field.element, { op: "typeText", text });
    if (delivery.status !== "rejected") return delivery;
  }
  const entry = field ?? named;
  const refusal = entry && (await focusForKeys(stage, entry));
  return refusal ? withRaiseHint(refusal) : sendText(stage, text);
}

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
