// The input that the verbs are made of. Each way to reach a browser brings its own.
import type { ExactOf } from "../../../src/core/action.js";
import type { Point } from "../../../src/core/geometry.js";
import type { Chord } from "./keys.js";

export type ClickOptions = Pick<ExactOf<"press">, "button" | "count" | "holdMs" | "modifiers">;

/** A pointer that is held down. */
export interface PointerDrag {
  begin(): Promise<void>;
  moveTo(to: Point, steps: number): Promise<void>;
  end(): Promise<void>;
}

/** What answers with a boolean says whether the page has taken the input and can take more. */
export interface InputDevice {
  /** Only leads up to an action, so it does not count as input that was sent. */
  move(point: Point): Promise<unknown>;
  click(point: Point, options?: ClickOptions): Promise<void>;
  wheel(point: Point, by: Point): Promise<boolean>;
  stroke(from: Point): PointerDrag;
  pressKey(name: string): Promise<boolean>;
  pressChord(chord: Chord): Promise<boolean>;
  /** Puts text in at once, as a phone's keyboard does with a word. Absent where that is no faster than keys. */
  insertText?(text: string): Promise<boolean>;
  /** With `literal`, a line break or a tab is text. Without it they are the Enter and Tab keys. */
  typeText(text: string, literal: boolean): Promise<void>;
}
