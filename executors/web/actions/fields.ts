// The verbs of the keyboard, and `set` for each kind of field.
import type { ExactOf, Spot } from "../../../src/core/action.js";
import type { Delivery } from "../../../src/core/executor.js";
import { quote } from "../../../src/core/text.js";
import type { PageDocument } from "../documents.js";
import { type FieldState, type Refusal, STALE } from "../messages.js";
import { aimAt, documentAt } from "./aim.js";
import { type Interaction, unlessInterrupted, wasSent } from "./interaction.js";
import { parseChord } from "./keys.js";
import { clickOn } from "./pointer.js";

const MAX_SLIDER_KEYS = 2000;
const NO_FOCUS: Refusal = {
  status: "not_delivered",
  detail: "it does not take the focus, so no key was sent",
  hint: "Press it first, or name the field itself.",
};

interface FieldUpdate {
  interaction: Interaction;
  holder: PageDocument;
  field: FieldState;
  /** What the field has to read back. A list may spell an option otherwise than it was asked for. */
  value: string;
}

const readField = (holder: PageDocument, handle: string, value: string) =>
  holder.call<FieldState | Refusal>("core", "field", { handle, value });

async function focusField({ interaction, holder, field: { handle } }: FieldUpdate): Promise<Refusal | undefined> {
  const aimed = await aimAt(interaction.tab.reader, { handle }, true);
  if (aimed.status !== "clear") return aimed;
  await interaction.expect("keys", holder);
  const focus = () => holder.call("core", "focus", { handle, select: "all" });
  if (await focus()) return undefined;
  // WebKit lets a script move the focus in a frame of another origin only after a click there.
  if (holder.owner) await interaction.input.click(aimed.point);
  return holder.owner && (await focus()) ? undefined : NO_FOCUS;
}

async function pressOn(interaction: Interaction, handle: string, first: boolean): Promise<Refusal | undefined> {
  const aimed = await clickOn(interaction, { handle }, first);
  return aimed.status === "clear" ? undefined : aimed;
}

/** Steps by pages while they fit and then by arrows, until the slider is there or gets no nearer. */
async function stepSlider({ interaction, holder, field, value }: FieldUpdate): Promise<void> {
  const wanted = Number(value);
  let at = field.position ?? 0;
  let keys = 0;
  for (const [more, less] of [
    ["PageUp", "PageDown"],
    ["ArrowUp", "ArrowDown"],
    ["ArrowRight", "ArrowLeft"],
  ] as const) {
    for (
      let nearer = true;
      nearer && at !== wanted && keys++ < MAX_SLIDER_KEYS && !interaction.options.signal?.aborted;
    ) {
      const was = at;
      if (!(await interaction.input.pressKey(at < wanted ? more : less))) return;
      const position = async () => {
        const now = await readField(holder, field.handle, value);
        return now.status === "field" ? (now.position ?? was) : was;
      };
      at = await position();
      if (at === was) at = await holder.call("core", "nextFrame").then(position);
      nearer =
        at !== was &&
        Math.sign(wanted - at) === Math.sign(wanted - was) &&
        Math.abs(wanted - at) < Math.abs(wanted - was);
    }
  }
}

async function chooseFromList(update: FieldUpdate): Promise<Refusal | undefined> {
  const { interaction, holder, field, value } = update;
  type Found = { status: "option"; handle: string; label: string } | Refusal;
  const find = () => holder.call<Found>("core", "optionOf", { handle: field.handle, value });
  let option = await find();
  const closed =
    option.status !== "option" &&
    interaction.options.seen.nodes.find(({ handle }) => handle === field.handle)?.role !== "listbox";
  if (closed) {
    const refusal = await pressOn(interaction, field.handle, true);
    if (refusal) return refusal;
    await interaction.settle();
    option = await find();
  }
  if (option.status !== "option") {
    if (closed) await interaction.input.pressKey("Escape").then(() => interaction.settle(true));
    return option;
  }
  update.value = option.label;
  return pressOn(interaction, option.handle, !closed);
}

async function fill(update: FieldUpdate): Promise<Refusal | undefined> {
  const { interaction, holder, field, value } = update;
  if (field.kind === "toggle") return pressOn(interaction, field.handle, true);
  if (field.kind === "list") return chooseFromList(update);
  const refusal = await focusField(update);
  if (refusal) return refusal;
  if (field.kind === "picked") await interaction.send(holder.call("core", "pick", { handle: field.handle, value }));
  else if (field.kind === "slider") await stepSlider(update);
  else if (value === "") await interaction.input.pressKey("Backspace");
  else await interaction.input.typeText(value, true);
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
  const field = await readField(holder, handle, value);
  if (field.status !== "field") return field;
  const lock = await holder.call<Refusal | null>("core", "lockOf", field.handle);
  if (lock) return lock;
  if (field.matches) return interaction.unsent({ readBack: { matches: true, already: true, value: field.value } });
  const update = { interaction, holder, field, value };
  const refusal = await fill(update);
  if (refusal) return refusal;
  const readBack = () =>
    interaction.tab.dialog ? undefined : unlessInterrupted(readField(holder, field.handle, update.value));
  const atOnce = await readBack();
  const delivery = await interaction.finish(atOnce?.status === "field" && atOnce.matches);
  const settled = await readBack();
  // A field may do its work and go, as a filter that loads the next page does.
  const now = settled?.status === "field" ? settled : atOnce;
  if (!wasSent(delivery)) return delivery;
  if (now?.status === "field") return { ...delivery, readBack: { matches: now.matches, value: now.value } };
  return field.kind === "text" || field.kind === "slider" ? delivery : { ...delivery, readBack: { matches: true } };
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

export async function type(interaction: Interaction, { target, text }: ExactOf<"type">): Promise<Delivery> {
  const holder = await focusOn(interaction, target, "end");
  if ("status" in holder) return holder;
  await interaction.expect("keys", holder);
  await interaction.input.typeText(text, false);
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
