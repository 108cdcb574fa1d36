const NAMES =
  `Alt ArrowDown ArrowLeft ArrowRight ArrowUp Backspace CapsLock ContextMenu Control ControlOrMeta Delete End
  Enter Escape Home Insert Meta PageDown PageUp Shift Space Tab`.split(/\s+/);

const SPELLINGS = new Map([
  ...NAMES.map((name) => [name.toLowerCase(), name] as const),
  ...Object.entries({
    ctrl: "Control",
    cmd: "Meta",
    command: "Meta",
    super: "Meta",
    win: "Meta",
    opt: "Alt",
    option: "Alt",
    esc: "Escape",
    return: "Enter",
    del: "Delete",
    up: "ArrowUp",
    down: "ArrowDown",
    left: "ArrowLeft",
    right: "ArrowRight",
    pgup: "PageUp",
    pgdn: "PageDown",
  }),
]);

/** A chord as people write it (`ctrl+a`, `Esc`), in the DOM's key names. */
export function domKeys(chord: string): string {
  if (chord === " ") return "Space";
  return chord
    .trim()
    .replace(/\s*\+\s*/g, "+")
    .replace(/(?<=^|\+)\w{2,}/g, (name) => SPELLINGS.get(name.toLowerCase()) ?? name.replace(/^f(?=\d+$)/, "F"));
}
