import type { Delivery } from "../../../src/core/executor.js";
import { fold, quote } from "../../../src/core/text.js";
import { DELIVERED, quoteAll } from "../../shared/delivery.js";
import { poll } from "../../shared/poll.js";
import { nameOf, optionsOf } from "../view/describe.js";
import type { NodeEntry } from "../view/nodes.js";
import { type ActionContext, entryOf, refuse, wasSent } from "./context.js";
import { sendChord } from "./keyboard.js";
import { closeMenu, pressElement } from "./press.js";

const OPEN_MS = 3000;

const noSuchOption = (value: string, names: readonly string[]): Delivery =>
  refuse(
    "unsupported",
    `it has no option ${quote(value)}`,
    names.length > 0 ? `It has ${quoteAll(names, 20)}.` : undefined,
  );

/** In Qt a press only highlights a row of the open list, so arrow keys move to the row and Enter selects it. */
async function takeByKeys(context: ActionContext, rows: number): Promise<Delivery> {
  for (const chord of [...Array<string>(Math.abs(rows)).fill(rows > 0 ? "ArrowDown" : "ArrowUp"), "Enter"]) {
    const delivery = await sendChord(context, chord);
    if (wasSent(delivery)) continue;
    await closeMenu(context);
    return delivery;
  }
  return DELIVERED;
}

/** Picks an option, without opening the list where the toolkit allows. */
export async function choose(context: ActionContext, { node, element }: NodeEntry, value: string): Promise<Delivery> {
  const isWanted = (name = "") => fold(name) === fold(value);
  const index = optionsOf(element).findIndex((option) => isWanted(nameOf(option)));
  if (node.options && index < 0) return noSuchOption(value, node.options);
  if (index >= 0 && (await context.system.extras?.choose(element, index))) return DELIVERED;

  const opening = await pressElement(context, element);
  if (!opening || !wasSent(opening)) return opening ?? refuse("unsupported", "its list cannot be opened");
  const opened = async () => {
    const view = await context.refresh();
    return view?.entries.some(({ inMenu }) => inMenu) && view;
  };
  const view = await poll(opened, { timeoutMs: OPEN_MS, everyMs: 50 });
  if (!view) return { status: "unknown", detail: "its list did not open" };
  const items = view.entries.filter(({ inMenu, node: item }) => inMenu && item.name);
  const item = items.find((each) => isWanted(each.node.name));
  const picked = item && (await pressElement({ ...context, view }, item.element));
  const still = await opened();
  if (!picked) {
    if (still) await closeMenu({ ...context, view: still });
    const names = items.map((each) => each.node.name);
    return noSuchOption(value, names);
  }
  if (!still || item.element.role !== "list_item" || !node.options) return picked;
  const shown = entryOf(still, node.handle)?.node.value ?? node.value ?? "";
  const placeOf = (name: string) => node.options?.findIndex((option) => fold(option) === fold(name)) ?? 0;
  return takeByKeys({ ...context, view: still }, placeOf(value) - Math.max(0, placeOf(shown)));
}
