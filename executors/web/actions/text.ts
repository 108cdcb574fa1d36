// Puts text into a field that has the focus, with all of its old text selected.

import { keepsLetters } from "../../../src/core/field-values.js";
import type { FieldUpdate } from "./field-update.js";
import { readField, selectAll } from "./field-update.js";
import { TYPED_LENGTH } from "./keyboard.js";

const FIRST_KEYS = 2;
const SHORTEST_IN_RUNS = 8;

async function fillBoxes(update: FieldUpdate, boxes: string[], letters: string[]): Promise<void> {
  const { interaction } = update;
  for (const [index, letter] of letters.entries()) {
    if (!(await selectAll(update, boxes[index])) || !(await interaction.input.pressKey(letter))) return;
  }
}

/**
 * An editor closes brackets as they are typed, and a field for numbers may drop a lone minus. Neither does so to what is
 * pasted. A field that took letters away may have passed them on, as a terminal does, and is not given them again.
 */
async function pasteIfAltered(update: FieldUpdate): Promise<void> {
  const { interaction, holder, field, value } = update;
  const typed = await readField(update);
  if (!typed || typed.matches || !keepsLetters(typed.value, value) || !(await selectAll(update))) return;
  await interaction.send(holder.call("core", "paste", { handle: field.handle, value }));
  update.how = "it was pasted, as the field alters what is typed";
}

/** Splits text so that its last character, its first digit and the first of each sign stand alone. */
function runsOf(text: string): string[] {
  const seen = new Set<string>(["a"]);
  const runs = [""];
  for (const [index, letter] of [...text].entries()) {
    const sort = letter.replace(/[a-z]/i, "a").replace(/\d/, "0");
    if (seen.has(sort) && index < text.length - 1) runs[runs.length - 1] += letter;
    else runs.push(letter, "");
    seen.add(sort);
  }
  return runs.filter(Boolean);
}

/**
 * An app may draw itself anew for each key, so a field gets runs of letters at once for as long as it keeps what it is
 * given as it is. From then on it gets keys. Nothing is entered twice, but for a run that left no trace.
 */
async function typeInRuns(update: FieldUpdate): Promise<void> {
  const { input } = update.interaction;
  const { value } = update;
  const holds = async (length: number) => (await readField({ ...update, value: value.slice(0, length) }))?.matches;
  let typed = FIRST_KEYS;
  await input.typeText(value.slice(0, typed), true);
  for (const run of runsOf(value.slice(typed))) {
    if (run.length > 1 && !(await holds(typed))) break;
    if (!(await (run.length > 1 ? input.insertText?.(run) : input.pressKey(run)))) return;
    if (run.length > 1 && (await holds(typed))) break;
    typed += run.length;
  }
  await input.typeText(value.slice(typed), true);
}

export async function enterText(update: FieldUpdate): Promise<void> {
  const { interaction, field, value } = update;
  if (value === "") return void (await interaction.input.pressKey("Backspace"));
  const letters = [...value.replace(/[\s-]/g, "")];
  if (field.boxes && letters.length <= field.boxes.length) return fillBoxes(update, field.boxes, letters);
  const isLong = value.length >= SHORTEST_IN_RUNS && value.length <= TYPED_LENGTH && /^[ -~]+$/.test(value);
  const inRuns = isLong && field.isPlain && interaction.input.insertText;
  await (inRuns ? typeInRuns(update) : interaction.input.typeText(value, true));
  await pasteIfAltered(update);
}
