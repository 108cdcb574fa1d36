// Puts text into a field that has the focus, with all of its old text selected.

import { keepsLetters } from "../../../src/core/field-values.js";
import type { FieldUpdate } from "./field-update.js";
import { readField, selectAll } from "./field-update.js";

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

export async function enterText(update: FieldUpdate): Promise<void> {
  const { interaction, field, value } = update;
  if (value === "") return void (await interaction.input.pressKey("Backspace"));
  const letters = [...value.replace(/[\s-]/g, "")];
  if (field.boxes && letters.length <= field.boxes.length) return fillBoxes(update, field.boxes, letters);
  await interaction.input.typeText(value, true);
  await pasteIfAltered(update);
}
