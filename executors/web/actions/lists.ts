// Chooses from a list that a script draws: one that opens on a press, that is searched, or that draws only what shows.

import { fold, quote } from "../../../src/core/text.js";
import type { ListedOption, OptionList, Refusal } from "../messages.js";
import { matching, noSingleOption } from "../option-match.js";
import type { FieldUpdate } from "./field-update.js";
import { NO_FOCUS, pressOn, readField, selectAll } from "./field-update.js";

const readList = ({ holder, field }: FieldUpdate) => holder.call<OptionList>("core", "optionList", field.handle);

function exactOption({ options }: OptionList, label: string): ListedOption | undefined {
  const [only, second] = matching(options, label, (option) => option.label);
  return only && !second && fold(only.label) === fold(label) ? only : undefined;
}

function choose(update: FieldUpdate, { handle, label }: ListedOption): Promise<Refusal | undefined> {
  update.value = label;
  return pressOn(update.interaction, handle);
}

/** Scrolls the list from its top, until `label` shows or the list or the time ends. */
async function scrollThrough(update: FieldUpdate, label: string) {
  const { interaction, holder, field } = update;
  const deadline = Date.now() + interaction.options.settleMs;
  const labels = new Set<string>();
  for (let to: "start" | "next" = "start"; Date.now() < deadline && !interaction.options.signal?.aborted; to = "next") {
    const moved = await holder.call<boolean>("core", "scrollOptions", { handle: field.handle, to });
    if (moved) await interaction.settle(true);
    else if (to === "next") return { labels: [...labels], isWhole: true };
    const list = await readList(update);
    const option = exactOption(list, label);
    if (option) return { option, labels: [], isWhole: false };
    for (const each of list.options) labels.add(each.label);
  }
  return { labels: [...labels], isWhole: false };
}

/** Looks for the option in a list that is open. */
async function findOption(update: FieldUpdate, list: OptionList): Promise<ListedOption | Refusal> {
  const { value } = update;
  const exact = exactOption(list, value);
  if (exact) return exact;
  const shown = matching(list.options, value, ({ label }) => label);
  const labelsOf = (options: ListedOption[]) => options.map(({ label }) => label);
  if (!list.scrolls || (shown.length > 0 && !list.isVirtual)) {
    return (shown.length === 1 && shown[0]) || noSingleOption(value, labelsOf(shown), labelsOf(list.options));
  }
  const { option, labels, isWhole } = await scrollThrough(update, value);
  if (option) return option;
  if (!isWhole) {
    const detail = `${quote(value)} is not among its first ${labels.length} options, and there was no time for the rest`;
    return { status: "not_delivered", detail, hint: "Open the list, scroll it to the option, and press that." };
  }
  const found = matching(labels, value, (label) => label);
  const again = found.length === 1 && found[0] ? await scrollThrough(update, found[0]) : undefined;
  return again?.option ?? noSingleOption(value, found, labels);
}

/** Types over what the focused field holds, and gives the list as the app then shows it. */
async function search(update: FieldUpdate, text: string): Promise<OptionList> {
  const { interaction } = update;
  await (text ? interaction.input.typeText(text, true) : interaction.input.pressKey("Backspace"));
  await interaction.settle(true);
  return readList(update);
}

export async function chooseFromList(update: FieldUpdate): Promise<Refusal | undefined> {
  const { interaction, holder, field, value } = update;
  let list = await readList(update);
  const opens = !list.isOpen && !exactOption(list, value);
  if (opens) {
    const refusal = await pressOn(interaction, field.handle);
    if (refusal) return refusal;
    await interaction.settle();
    list = await readList(update);
  }
  if (!interaction.sent && !exactOption(list, value)) await interaction.expect("none", holder);
  const { searchField } = list;
  if (searchField && !exactOption(list, value) && (await selectAll(update, searchField))) {
    list = await search(update, value);
    if (list.options.length === 0 && (await selectAll(update, searchField))) list = await search(update, "");
  }
  const option = await findOption(update, list);
  if ("handle" in option) return choose(update, option);
  // With no list open, Escape would close the dialog that the field is in.
  if (opens && (list.isOpen || list.options.length > 0)) {
    await interaction.input.pressKey("Escape");
    await interaction.settle(true);
  }
  return option;
}

/**
 * A text field with a list may only suggest, or may take nothing but its options. The second kind forgets the text
 * when it loses the focus, so that is tried wherever the value is not plainly an option.
 */
export async function typeAndChoose(update: FieldUpdate): Promise<Refusal | undefined> {
  const { interaction, holder, field, value } = update;
  const wasOpen = field.isOpen;
  const list = await search(update, value);
  const exact = exactOption(list, value);
  if (exact && !wasOpen) return choose(update, exact);
  if (!(await readField(update))) return undefined;
  await holder.call("core", "blur", field.handle);
  await interaction.settle(true);
  const left = await readField(update);
  if (!left) return undefined;
  const keepsText = left.matches || fold(left.value).includes(fold(value));
  if (keepsText && (list.options.length === 0 || left.isOpen || !left.matches)) {
    return void (await holder.call("core", "focus", { handle: field.handle, select: "end" }));
  }
  if (list.options.length === 0) return chooseFromList(update);
  // Typing it again brings the list back.
  if (!(await selectAll(update))) return NO_FOCUS;
  const again = await search(update, value);
  if (keepsText && !exact) return undefined;
  const option = await findOption(update, again);
  return "handle" in option ? choose(update, option) : option;
}
