import type { Visit } from "../visit.js";
import type { Act } from "./act.js";
import { bitsOf, type Chord, editingCommands, type Key, keyNamed, type Modifier } from "./keys.js";

/** Longer text goes in at once, as if pasted, and only its end is typed. */
const TYPED_LENGTH = 80;

function sendKey(
  act: Act<Visit>,
  type: "keyDown" | "keyUp",
  { shifted, text, ...key }: Key,
  held: readonly Modifier[],
  commands?: string[],
) {
  const modifiers = bitsOf(shifted ? [...held, "Shift"] : held);
  const prints = type === "keyDown" && text !== undefined && held.every((each) => each === "Shift");
  const event = { ...key, modifiers, commands, text: prints ? text : undefined };
  return act.tab.session.send("Input.dispatchKeyEvent", {
    ...event,
    type: type === "keyDown" && !prints ? "rawKeyDown" : type,
  });
}

/** Presses or lets go of modifier keys, in the order that a hand does. */
export function holdKeys(
  act: Act<Visit>,
  type: "keyDown" | "keyUp",
  held: readonly Modifier[] = [],
): Promise<unknown>[] {
  const order = type === "keyDown" ? held : held.toReversed();
  return order.flatMap((name, index) => {
    const key = keyNamed(name);
    return key ? sendKey(act, type, key, type === "keyDown" ? order.slice(0, index + 1) : order.slice(index + 1)) : [];
  });
}

export function pressChord(act: Act<Visit>, chord: Chord): Promise<boolean> {
  const { held, key } = chord;
  return act.send(
    ...holdKeys(act, "keyDown", held),
    sendKey(act, "keyDown", key, held, editingCommands(chord)),
    sendKey(act, "keyUp", key, held),
    ...holdKeys(act, "keyUp", held),
  );
}

export function pressKey(act: Act<Visit>, name: string): Promise<boolean> {
  const key = keyNamed(name);
  return key ? pressChord(act, { held: [], key }) : act.send(act.tab.session.send("Input.insertText", { text: name }));
}

let graphemes: Intl.Segmenter | undefined;

export async function typeText(act: Act<Visit>, given: string, literal: boolean): Promise<void> {
  const text = given.replace(/\r\n?/g, "\n");
  const insert = (piece: string) => act.send(act.tab.session.send("Input.insertText", { text: piece }));
  for (const piece of text.split(/([\n\t])/).filter(Boolean)) {
    const keyed = text.length <= TYPED_LENGTH ? piece : (/[ -~]?$/.exec(piece)?.[0] ?? "");
    if (/^[\n\t]$/.test(piece)) {
      if (!(await (literal ? insert(piece) : pressKey(act, piece)))) return;
      continue;
    }
    if (keyed !== piece && !(await insert(piece.slice(0, piece.length - keyed.length)))) return;
    const ascii = /^[ -~]*$/.test(keyed);
    graphemes ??= ascii ? undefined : new Intl.Segmenter();
    const letters = ascii || !graphemes ? [...keyed] : [...graphemes.segment(keyed)].map(({ segment }) => segment);
    for (const letter of letters) {
      const foreign = letter.length === 1 &&
        !keyNamed(letter) && { key: letter, code: "", windowsVirtualKeyCode: 0, text: letter };
      const taken = await (foreign ? pressChord(act, { held: [], key: foreign }) : pressKey(act, letter));
      if (!taken || act.options.signal?.aborted) return;
    }
  }
}
