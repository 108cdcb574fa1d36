// `set` and `type`. The step reads the result back from the tree, unless that is done here.
import type { ExactOf } from "../../../src/core/action.js";
import type { Delivery } from "../../../src/core/executor.js";
import { fold, quote } from "../../../src/core/text.js";
import { poll } from "../../shared/poll.js";
import { nameOf, optionsOf } from "../view/describe.js";
import type { Entry } from "../view/nodes.js";
import { focusForKeys } from "./focus.js";
import { sendChord, sendText, withRaiseHint } from "./keys.js";
import { closeMenu, pressElement } from "./press.js";
import { act, DELIVERED, entryOf, refuse, type Stage, wasSent } from "./stage.js";

const OPEN_MS = 3000;
const NO_VALUE = refuse("unsupported", "nothing there takes a value", "Name a field.");

const already = (value?: string): Delivery => ({
  status: "delivered",
  readBack: { matches: true, already: true, value },
});
const lengthOf = (text = ""): number => [...text].length;

function noSuchOption(value: string, names: readonly string[]): Delivery {
  const listed = names.slice(0, 20).map((name) => quote(name, 40));
  return refuse(
    "unsupported",
    `it has no option ${quote(value)}`,
    listed.length > 0 ? `It has ${listed.join(", ")}.` : undefined,
  );
}

async function setToggle(stage: Stage, { node, element }: Entry, value: string): Promise<Delivery> {
  const wanted = /^(true|on|yes|1|checked)$/i.test(value.trim());
  if (!wanted && !/^(false|off|no|0|unchecked)$/i.test(value.trim())) {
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
  return { status: "delivered", readBack: { matches: isIt(now), value: now?.node.value } };
}

/** Picks an option, without opening the list where the toolkit allows. */
async function choose(stage: Stage, { node, element }: Entry, value: string): Promise<Delivery> {
  const isWanted = (name = "") => fold(name) === fold(value);
  if (isWanted(node.value)) return already(node.value);
  const index = optionsOf(element).findIndex((option) => isWanted(nameOf(option)));
  if (node.options && index < 0) return noSuchOption(value, node.options);
  if (index >= 0 && (await stage.system.extras?.choose(element, index))) return DELIVERED;

  const opening = await pressElement(stage, element);
  if (!opening || !wasSent(opening)) return opening ?? NO_VALUE;
  const opened = async () => {
    const view = await stage.look();
    return view?.entries.some(({ inMenu }) => inMenu) && view;
  };
  const view = await poll(opened, { timeoutMs: OPEN_MS, everyMs: 50 });
  if (!view) return { status: "unknown", detail: "its list did not open" };
  const items = view.entries.filter(({ inMenu, node: item }) => inMenu && item.name);
  const item = items.find((each) => isWanted(each.node.name));
  const picked = item && (await pressElement({ ...stage, view }, item.element));
  const still = await opened();
  // In Qt that only marks the row, and Enter takes it.
  const taken =
    still &&
    picked &&
    item.element.role === "list_item" &&
    wasSent(await sendChord({ ...stage, view: still }, "Enter"));
  if (still && !picked) await closeMenu({ ...stage, view: still });
  return picked
    ? taken
      ? DELIVERED
      : picked
    : noSuchOption(
        value,
        items.map((each) => each.node.name),
      );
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
  if (!field) return entry.node.role === "combobox" ? choose(stage, entry, value) : NO_VALUE;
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
