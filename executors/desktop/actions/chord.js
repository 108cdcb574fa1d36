const NAMES = { Control: "ctrl", Enter: "return", " ": "space", Spacebar: "space" };
const MODIFIERS = new Set(["Alt", "Control", "Meta", "Shift"]);
/** A key of the DOM, as cua-driver names it on this system. */
export const keyName = ({ keyNames }, key) => keyNames[key] ?? NAMES[key] ?? key.replace(/^(Arrow|Key|Digit)(?=.)/, "").toLowerCase();
/** `Control+Shift+Z` as arguments for `press_key`. Undefined where something before the last key is no modifier. */
export function parseChord(system, chord) {
    const held = chord.split(/\+(?=.)/);
    const key = held.pop() ?? "";
    if (!held.every((each) => MODIFIERS.has(each)))
        return undefined;
    // `Control+A` names the key, but a lone `A` is the capital.
    if (held.length === 0 && /^[A-Z]$/.test(key))
        held.push("Shift");
    return { key: keyName(system, key), modifiers: held.map((each) => keyName(system, each)) };
}
