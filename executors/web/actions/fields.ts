// The verbs of the keyboard, and `set` for each kind of field.

import { setTimeout as sleep } from "node:timers/promises";
import type { ExactOf, Spot } from "../../../src/core/action.js";
import type { Delivery } from "../../../src/core/executor.js";
import { quote } from "../../../src/core/text.js";
import type { PageDocument } from "../documents.js";
import { type FieldState, type Refusal, STALE } from "../messages.js";
import { aimAt, documentAt } from "./aim.js";
import type { FieldUpdate } from "./field-update.js";
import { focusField, NO_FOCUS, pressOn, readField } from "./field-update.js";
import { type Interaction, wasSent } from "./interaction.js";
import { TYPED_LENGTH } from "./keyboard.js";
import { parseChord } from "./keys.js";
import { chooseFromList, typeAndChoose } from "./lists.js";
import { enterText } from "./text.js";

const MAX_SLIDER_KEYS = 2000;
const SLIDER_KEYS = [
  ["PageUp", "PageDown"],
  ["ArrowUp", "ArrowDown"],
  ["ArrowRight", "ArrowLeft"],
] as const;

/** Steps by pages while they fit and then by arrows, until the slider is there or gets no nearer. */
async function stepSlider(update: FieldUpdate): Promise<void> {
  const { interaction, holder, field, value } = update;
  const wanted = Number(value);
  let at = field.position ?? 0;
  let keys = 0;
  for (const [more, less] of SLIDER_KEYS) {
    while (at !== wanted && keys++ < MAX_SLIDER_KEYS && !interaction.options.signal?.aborted) {
      const was = at;
      if (!(await interaction.input.pressKey(at < wanted ? more : less))) return;
      const position = async () => (await readField(update))?.position ?? was;
      at = await position();
      if (at === was) at = await holder.call("core", "nextFrame").then(position);
      const sameSide = Math.sign(wanted - at) === Math.sign(wanted - was);
      if (!sameSide || Math.abs(wanted - at) >= Math.abs(wanted - was)) break;
    }
  }
}

async function fill(update: FieldUpdate): Promise<Refusal | undefined> {
  const { interaction, holder, field, value } = update;
  if (field.kind === "toggle") return pressOn(interaction, field.handle);
  if (field.kind === "list") return chooseFromList(update);
  const refusal = await focusField(update);
  if (refusal) return refusal;
  if (field.kind === "search" && value !== "") return typeAndChoose(update);
  if (field.kind === "picked") await interaction.send(holder.call("core", "pick", { handle: field.handle, value }));
  else await (field.kind === "slider" ? stepSlider(update) : enterText(update));
  return undefined;
}

async function elementAt(interaction: Interaction, spot: Spot): Promise<{ holder?: PageDocument; handle?: string }> {
  if (spot.handle !== undefined) return { holder: interaction.tab.reader.holderOf(spot.handle), handle: spot.handle };
  const holder = await documentAt(interaction.tab.reader, spot.point);
  const [top] = (await holder?.call<{ handle: string }[]>("core", "hit", holder.fromPage(spot.point))) ?? [];
  return { holder, handle: top?.handle };
}

export async function set(interaction: Interaction, { target, value }: ExactOf<"set">): Promise<Delivery> {
  const { holder, handle } = await elementAt(interaction, target);
  if (!holder || !handle) return STALE;
  const field = await holder.call<FieldState | Refusal>("core", "field", { handle, value });
  if (field.status !== "field") return field;
  const lock = await holder.call<Refusal | null>("core", "lockOf", field.handle);
  if (lock) return lock;
  if (field.matches) return interaction.unsent({ readBack: { matches: true, already: true, value: field.value } });
  const update: FieldUpdate = { interaction, holder, field, value };
  const refusal = await fill(update);
  if (refusal) return refusal;
  const atOnce = await readField(update);
  const delivery = await interaction.finish(atOnce?.matches);
  // A field may do its work and go, as a filter that loads the next page does.
  let now = (await readField(update)) ?? atOnce;
  // An option may say more than the closed list shows of it.
  if (now && !now.matches && update.value !== value) now = (await readField({ ...update, value })) ?? now;
  if (!wasSent(delivery)) return delivery;
  const confirmed = now?.matches ? update.how : undefined;
  if (now) return { ...delivery, confirmed, readBack: { matches: now.matches, value: now.value } };
  return /^(text|search|slider)$/.test(field.kind) ? delivery : { ...delivery, readBack: { matches: true } };
}

/** Gives the document that keys will go to. */
async function focusOn(
  interaction: Interaction,
  target: Spot | undefined,
  select?: "end",
): Promise<PageDocument | Refusal> {
  const { reader } = interaction.tab;
  if (!target) {
    const focused = interaction.options.seen.nodes.findLast((node) => node.focused);
    return (focused && reader.holderOf(focused.handle)) ?? reader.documents[0] ?? STALE;
  }
  const { holder, handle } = await elementAt(interaction, target);
  if (!holder || !handle) return STALE;
  const aimed = await aimAt(reader, { handle }, true);
  if (aimed.status !== "clear") return aimed;
  if (await holder.call("core", "focus", { handle, select })) return holder;
  // A terminal or a code editor passes the focus on to a field of its own when it is pressed.
  if (
    !select ||
    interaction.options.seen.nodes.some((node) => node.handle === handle && /^(button|link)$/.test(node.role))
  )
    return NO_FOCUS;
  await interaction.input.click(aimed.point);
  return holder;
}

const EDITOR_OPENS_MS = 60;

export async function type(interaction: Interaction, { target, text }: ExactOf<"type">): Promise<Delivery> {
  const holder = await focusOn(interaction, target, "end");
  if ("status" in holder) return holder;
  await interaction.expect("keys", holder);
  // On a canvas or in a grid the first key of each cell opens an editor, which needs a moment before it takes the rest.
  const cells = target || text.length > TYPED_LENGTH ? [text] : text.split(/(?<=[\n\t])/);
  for (const cell of cells) {
    const [first = ""] = target ? [] : (/^[ -~](?=[ -~\n\t])/.exec(cell) ?? []);
    if (first) await interaction.input.typeText(first, false).then(() => sleep(EDITOR_OPENS_MS));
    await interaction.input.typeText(cell.slice(first.length), false);
  }
  return interaction.finish();
}

export async function key(interaction: Interaction, { target, keys }: ExactOf<"key">): Promise<Delivery> {
  const chord = parseChord(keys);
  if (!chord) {
    const hint = "Use names such as Enter, Escape, Tab, ArrowDown or Control+A. For text, use type.";
    return { status: "rejected", guard: "unsupported", detail: `${quote(keys)} names no key`, hint };
  }
  const holder = await focusOn(interaction, target);
  if ("status" in holder) return holder;
  await interaction.expect("keys", holder);
  await interaction.input.pressChord(chord);
  return interaction.finish();
}
