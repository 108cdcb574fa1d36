// What the ways of giving a field its value have in common.

import type { PageDocument } from "../documents.js";
import type { FieldState, Refusal } from "../messages.js";
import { aimAt } from "./aim.js";
import { type Interaction, unlessInterrupted } from "./interaction.js";
import { clickOn } from "./pointer.js";

export interface FieldUpdate {
  interaction: Interaction;
  holder: PageDocument;
  field: FieldState;
  /** What the field has to read back. A list may spell an option otherwise than it was asked for. */
  value: string;
  /** How the value got there, where that was not the plain way. */
  how?: string;
}

export const NO_FOCUS: Refusal = {
  status: "not_delivered",
  detail: "it does not take the focus, so no key was sent",
  hint: "Press it first, or name the field itself.",
};

/** Undefined where the field has gone, or its page cannot answer. */
export async function readField({ interaction, holder, field, value }: FieldUpdate): Promise<FieldState | undefined> {
  if (interaction.tab.dialog) return undefined;
  const now = await unlessInterrupted(
    holder.call<FieldState | Refusal>("core", "field", { handle: field.handle, value }),
  );
  return now?.status === "field" ? now : undefined;
}

/** Focuses a field with all of its text selected. */
export const selectAll = ({ holder, field }: FieldUpdate, handle = field.handle): Promise<boolean> =>
  holder.call("core", "focus", { handle, select: "all" });

/** Brings the field into view, starts to watch the page, and focuses the field. */
export async function focusField(update: FieldUpdate): Promise<Refusal | undefined> {
  const { interaction, holder, field } = update;
  const aimed = await aimAt(interaction.tab.reader, { handle: field.handle }, true);
  if (aimed.status !== "clear") return aimed;
  await interaction.expect("keys", holder, { unstyled: field.kind === "text" });
  if (await selectAll(update)) return undefined;
  // WebKit lets a script move the focus in a frame of another origin only after a click there.
  if (holder.owner) await interaction.input.click(aimed.point);
  return holder.owner && (await selectAll(update)) ? undefined : NO_FOCUS;
}

export async function pressOn(interaction: Interaction, handle: string): Promise<Refusal | undefined> {
  const aimed = await clickOn(interaction, { handle }, !interaction.sent);
  return aimed.status === "clear" ? undefined : aimed;
}
