/** The DOM's name of each key, and the others that people and models know from xdotool, pyautogui and Android. */
const SPELLINGS: Record<string, string> = {
  Control: "ctrl controll controlleft ctrll ctrlleft",
  Alt: "option opt altl altleft",
  Shift: "shiftl shiftleft",
  Meta: "cmd command super superl win windows metaleft",
  Enter: "return kpenter",
  Escape: "esc",
  Tab: "",
  CapsLock: "",
  ControlOrMeta: "",
  Space: "spacebar",
  Backspace: "",
  Delete: "del",
  Insert: "ins",
  Home: "",
  End: "",
  PageUp: "pgup prior",
  PageDown: "pgdn next",
  ArrowUp: "up uparrow",
  ArrowDown: "down downarrow",
  ArrowLeft: "left leftarrow",
  ArrowRight: "right rightarrow",
  ContextMenu: "menu",
  BrowserBack: "back xf86back",
  "+": "plus",
  "-": "minus",
  "=": "equal equals",
  ",": "comma",
  ".": "period",
  ";": "semicolon",
  "/": "slash",
  "\\": "backslash",
};

const NAMES = new Map(
  Object.entries(SPELLINGS).flatMap(([name, others]) =>
    [name.toLowerCase(), ...others.split(" ").filter(Boolean)].map((spelling) => [spelling, name] as const),
  ),
);

/** The DOM's name for a key that is written as a word, such as `esc` or `Page_Down`. */
export function domKey(word: string): string | undefined {
  const plain = word.toLowerCase().replace(/^keycode_|[\s_-]/g, "");
  return NAMES.get(plain) ?? (/^f\d{1,2}$/.test(plain) ? plain.toUpperCase() : undefined);
}
