import type { CdpApp } from "../app.js";
import type { Interaction } from "./interaction.js";
import { bitsOf, type Chord, editingCommands, type Key, keyNamed, type ModifierKey } from "./keys.js";

/** Longer text goes in at once, as if pasted, and only its end is typed. */
const TYPED_LENGTH = 80;

function sendKey(
  interaction: Interaction<CdpApp>,
  type: "keyDown" | "keyUp",
  { shifted, text, ...key }: Key,
  held: readonly ModifierKey[],
  commands?: string[],
) {
  const modifiers = bitsOf(shifted ? [...held, "Shift"] : held);
  const prints = type === "keyDown" && text !== undefined && held.every((each) => each === "Shift");
  const event = { ...key, modifiers, commands, text: prints ? text : undefined };
  return interaction.tab.session.send("Input.dispatchKeyEvent", {
    ...event,
    type: type === "keyDown" && !prints ? "rawKeyDown" : type,
  });
}

/** Presses or lets go of modifier keys, in the order that a hand does. */
export function holdKeys(
  interaction: Interaction<CdpApp>,
  type: "keyDown" | "keyUp",
  held: readonly ModifierKey[] = [],
): Promise<unknown>[] {
  const order = type === "keyDown" ? held : held.toReversed();
  return order.flatMap((name, index) => {
    const key = keyNamed(name);
    return key
      ? sendKey(interaction, type, key, type === "keyDown" ? order.slice(0, index + 1) : order.slice(index + 1))
      : [];
  });
}

export function pressChord(interaction: Interaction<CdpApp>, chord: Chord): Promise<boolean> {
  const { held, key } = chord;
  return interaction.send(
    ...holdKeys(interaction, "keyDown", held),
    sendKey(interaction, "keyDown", key, held, editingCommands(chord)),
    sendKey(interaction, "keyUp", key, held),
    ...holdKeys(interaction, "keyUp", held),
  );
}

export function pressKey(interaction: Interaction<CdpApp>, name: string): Promise<boolean> {
  const key = keyNamed(name);
  return key
    ? pressChord(interaction, { held: [], key })
    : interaction.send(interaction.tab.session.send("Input.insertText", { text: name }));
}

let graphemes: Intl.Segmenter | undefined;

export async function typeText(interaction: Interaction<CdpApp>, given: string, literal: boolean): Promise<void> {
  const text = given.replace(/\r\n?/g, "\n");
  const insert = (piece: string) => interaction.send(interaction.tab.session.send("Input.insertText", { text: piece }));
  for (const piece of text.split(/([\n\t])/).filter(Boolean)) {
    const keyed = text.length <= TYPED_LENGTH ? piece : (/[ -~]?$/.exec(piece)?.[0] ?? "");
    if (/^[\n\t]$/.test(piece)) {
      if (!(await (literal ? insert(piece) : pressKey(interaction, piece)))) return;
      continue;
    }
    if (keyed !== piece && !(await insert(piece.slice(0, piece.length - keyed.length)))) return;
    const ascii = /^[ -~]*$/.test(keyed);
    graphemes ??= ascii ? undefined : new Intl.Segmenter();
    const letters = ascii || !graphemes ? [...keyed] : [...graphemes.segment(keyed)].map(({ segment }) => segment);
    for (const letter of letters) {
      const foreign = letter.length === 1 &&
        !keyNamed(letter) && { key: letter, code: "", windowsVirtualKeyCode: 0, text: letter };
      const taken = await (foreign
        ? pressChord(interaction, { held: [], key: foreign })
        : pressKey(interaction, letter));
      if (!taken || interaction.options.signal?.aborted) return;
    }
  }
}
