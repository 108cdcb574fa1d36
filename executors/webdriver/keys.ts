// Keys as W3C actions name them.

/** In the order of their code points, from U+E003 and from U+E031. */
const FROM_E003 =
  "Backspace Tab Clear - Enter Shift Control Alt Pause Escape Space PageUp PageDown End Home ArrowLeft ArrowUp ArrowRight ArrowDown Insert Delete";
const FROM_E031 = "F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Meta";

const run = (first: number, names: string) =>
  names.split(" ").map((name, index) => [name, String.fromCharCode(first + index)] as const);

// U+E006 is the main Enter key, and U+E007 the one on the number pad.
const CODES = new Map([...run(0xe003, FROM_E003), ...run(0xe031, FROM_E031), ["Enter", "\ue006"]]);

/** Undefined for a key that WebDriver cannot press. */
export const keyValue = (name: string): string | undefined => ([...name].length === 1 ? name : CODES.get(name));

export const keyActions = (type: "keyDown" | "keyUp", names: readonly string[]): object[] =>
  (type === "keyUp" ? names.toReversed() : names).map((name) => ({ type, value: keyValue(name) }));

/** Presses the keys in order, and lets go of them. */
export const chordActions = (names: readonly string[]): object[] => [
  ...keyActions("keyDown", names),
  ...keyActions("keyUp", names),
];

export const keyboard = (actions: object[]): object => ({ type: "key", id: "keyboard", actions });
