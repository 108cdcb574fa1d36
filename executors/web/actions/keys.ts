// A US keyboard, as the browser's input commands describe its keys.

export interface Key {
  key: string;
  code: string;
  windowsVirtualKeyCode: number;
  text?: string;
  shifted?: boolean;
}

export const MODIFIER_BITS = { Alt: 1, Control: 2, Meta: 4, Shift: 8 } as const;
export type CdpModifier = keyof typeof MODIFIER_BITS;

export const bitsOf = (held: readonly CdpModifier[] = []): number =>
  held.reduce((bits, each) => bits | MODIFIER_BITS[each], 0);

const NAMED =
  "Backspace:8 Tab:9 Enter:13 Shift:16 Control:17 Alt:18 Pause:19 CapsLock:20 Escape:27 PageUp:33 PageDown:34 End:35 " +
  "Home:36 ArrowLeft:37 ArrowUp:38 ArrowRight:39 ArrowDown:40 PrintScreen:44 Insert:45 Delete:46 Meta:91 ContextMenu:93";
const SIGNS =
  "Semicolon 186 ;: Equal 187 =+ Comma 188 ,< Minus 189 -_ Period 190 .> Slash 191 /? Backquote 192 `~ " +
  "BracketLeft 219 [{ Backslash 220 \\| BracketRight 221 ]} Quote 222 '\"";

const keys = new Map<string, Key>();

function addPrinting(code: string, windowsVirtualKeyCode: number, letters: string): void {
  [...letters].forEach((key, index) => {
    keys.set(key, { key, code, windowsVirtualKeyCode, text: key, shifted: index > 0 });
  });
}

for (const [key = "", number] of NAMED.split(" ").map((pair) => pair.split(":"))) {
  const code = key in MODIFIER_BITS ? `${key}Left` : key;
  keys.set(key, { key, code, windowsVirtualKeyCode: Number(number), text: key === "Enter" ? "\r" : undefined });
}
for (let n = 1; n <= 24; n++) keys.set(`F${n}`, { key: `F${n}`, code: `F${n}`, windowsVirtualKeyCode: 111 + n });
for (const letter of "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
  addPrinting(`Key${letter}`, letter.charCodeAt(0), letter.toLowerCase() + letter);
for (let digit = 0; digit < 10; digit++) addPrinting(`Digit${digit}`, 48 + digit, `${digit}${")!@#$%^&*("[digit]}`);
for (const [, code = "", number, letters = ""] of SIGNS.matchAll(/(\w+) (\d+) (\S\S)/g))
  addPrinting(code, Number(number), letters);
addPrinting("Space", 32, " ");

const ALIASES: Record<string, string> = { Space: " ", "\n": "Enter", "\t": "Tab" };

export const keyNamed = (name: string): Key | undefined => keys.get(ALIASES[name] ?? name);

/** The key that types a character, also one that this keyboard does not have. */
export const keyFor = (text: string): Key => keyNamed(text) ?? { key: text, code: "", windowsVirtualKeyCode: 0, text };

export interface Chord {
  held: CdpModifier[];
  key: Key;
}

/** Undefined for a chord with a name that no key has. */
export function parseChord(chord: string): Chord | undefined {
  const names = chord.split(/(?<=[^+])\+/);
  const last = names.pop() ?? "";
  if (!names.every((name): name is CdpModifier => Object.hasOwn(MODIFIER_BITS, name))) return undefined;
  // In a chord the case of a letter says nothing: Shift does.
  const name = names.length > 0 && /^[a-z]$/i.test(last) ? last.toLowerCase() : last;
  const key = [...name].length === 1 ? keyFor(name) : keyNamed(name);
  if (!key) return undefined;
  const upper = names.includes("Shift") && [...keys.values()].find(({ code, shifted }) => shifted && code === key.code);
  return { held: names, key: upper || key };
}

const COMMANDS: Record<string, string> = {
  a: "selectAll",
  c: "copy",
  x: "cut",
  v: "paste",
  z: "undo",
  Z: "redo",
  y: "redo",
};

/** On macOS the menu bar turns these chords into edits, so the browser has to be told. Either modifier is taken. */
export function editingCommands({ held, key }: Chord): string[] {
  const command = !held.includes("Alt") && (held.includes("Control") || held.includes("Meta")) && COMMANDS[key.key];
  return command ? [command] : [];
}
