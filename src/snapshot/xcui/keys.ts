/** The members of `XCUIKeyboardKey`, with the DOM's name for each. */
export const KEY_NAMES: Record<string, string> = {
  return: "Enter",
  enter: "Enter",
  tab: "Tab",
  space: "Space",
  escape: "Escape",
  delete: "Backspace",
  forwardDelete: "Delete",
  upArrow: "ArrowUp",
  downArrow: "ArrowDown",
  leftArrow: "ArrowLeft",
  rightArrow: "ArrowRight",
  home: "Home",
  end: "End",
  pageUp: "PageUp",
  pageDown: "PageDown",
};

/** The members of `XCUIElement.KeyModifierFlags`. */
export const MODIFIER_NAMES: Record<string, string> = {
  command: "Meta",
  control: "Control",
  option: "Alt",
  shift: "Shift",
};

/** The characters that stand for keys in typed text: control codes, and AppKit's private ones. */
export const KEY_CHARACTERS: Record<string, string> = {
  Enter: "\n",
  Tab: "\t",
  Space: " ",
  Escape: "\x1b",
  Backspace: "\b",
  Delete: "\uf728",
  ArrowUp: "\uf700",
  ArrowDown: "\uf701",
  ArrowLeft: "\uf702",
  ArrowRight: "\uf703",
  Home: "\uf729",
  End: "\uf72b",
  PageUp: "\uf72c",
  PageDown: "\uf72d",
};

const KEYS = new Map([
  ...Object.entries(KEY_CHARACTERS).map(([key, character]) => [character, key] as const),
  ["\r", "Enter"],
  ["\x7f", "Backspace"],
]);

export const keyOfCharacter = (character: string): string | undefined => KEYS.get(character);
