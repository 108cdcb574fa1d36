// The keyboard, by CDP.
import { evenLines } from "../../../src/core/field-values.js";
import type { CdpApp } from "../app.js";
import type { Interaction } from "./interaction.js";
import { bitsOf, type CdpModifier, type Chord, editingCommands, type Key, keyFor, keyNamed } from "./keys.js";

/** Longer text goes in at once, as if pasted, and only its end is typed. */
export const TYPED_LENGTH = 80;

let graphemes: Intl.Segmenter | undefined;

/** A segmenter is slow to load, and ASCII needs none. */
function lettersOf(text: string): string[] {
  if (/^[ -~]*$/.test(text)) return [...text];
  graphemes ??= new Intl.Segmenter();
  return [...graphemes.segment(text)].map(({ segment }) => segment);
}

export class CdpKeyboard {
  constructor(protected readonly interaction: Interaction<CdpApp>) {}

  protected get session() {
    return this.interaction.tab.session;
  }

  private sendKey(type: "keyDown" | "keyUp", key: Key, held: readonly CdpModifier[], commands?: string[]) {
    const { shifted, text, ...codes } = key;
    const modifiers = bitsOf(shifted ? [...held, "Shift"] : held);
    const prints = type === "keyDown" && text !== undefined && held.every((each) => each === "Shift");
    const event = { ...codes, modifiers, commands, text: prints ? text : undefined };
    return this.session.send("Input.dispatchKeyEvent", {
      ...event,
      type: type === "keyDown" && !prints ? "rawKeyDown" : type,
    });
  }

  /** Presses or lets go of modifier keys, in the order that a person does. */
  protected holdKeys(type: "keyDown" | "keyUp", held: readonly CdpModifier[] = []): Promise<unknown>[] {
    const order = type === "keyDown" ? held : held.toReversed();
    return order.flatMap((name, index) => {
      const key = keyNamed(name);
      return key
        ? this.sendKey(type, key, type === "keyDown" ? order.slice(0, index + 1) : order.slice(index + 1))
        : [];
    });
  }

  pressChord(chord: Chord): Promise<boolean> {
    const { held, key } = chord;
    return this.interaction.send(
      ...this.holdKeys("keyDown", held),
      this.sendKey("keyDown", key, held, editingCommands(chord)),
      this.sendKey("keyUp", key, held),
      ...this.holdKeys("keyUp", held),
    );
  }

  pressKey(name: string): Promise<boolean> {
    const key = name.length === 1 ? keyFor(name) : keyNamed(name);
    return key ? this.pressChord({ held: [], key }) : this.insertText(name);
  }

  insertText(text: string): Promise<boolean> {
    return this.interaction.send(this.session.send("Input.insertText", { text }));
  }

  async typeText(given: string, literal: boolean): Promise<void> {
    const text = evenLines(given);
    for (const piece of text.split(/([\n\t])/).filter(Boolean)) {
      if (/^[\n\t]$/.test(piece)) {
        if (!(await (literal ? this.insertText(piece) : this.pressKey(piece)))) return;
        continue;
      }
      const keyed = text.length <= TYPED_LENGTH ? piece : (/[ -~]?$/.exec(piece)?.[0] ?? "");
      if (keyed !== piece && !(await this.insertText(piece.slice(0, piece.length - keyed.length)))) return;
      for (const letter of lettersOf(keyed)) {
        if (!(await this.pressKey(letter)) || this.interaction.options.signal?.aborted) return;
      }
    }
  }
}
