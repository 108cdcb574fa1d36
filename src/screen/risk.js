import { fold } from "../core/text.js";
import { AGREES, HARMLESS, IRREVERSIBLE, TOUCHES_FILES } from "./risk-words.js";
import { treeOf } from "./tree.js";
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;
/** A longer label is a title or a sentence, which only counts when it starts with the word. */
const LABEL_WORDS = 7;
/** Choosing among these decides nothing yet. */
const CHOICES = new Set([
    "checkbox",
    "radio",
    "tab",
    "combobox",
    "listbox",
    "slider",
    "textbox",
    "searchbox",
    "spinbutton",
]);
/** The Unicode classes stand once around each group of words: one for each word takes a second to compile. */
function anyOf(entries, flags = "u") {
    const group = (chosen) => `(?:${chosen.map((entry) => fold(entry.replace(/\*$/, ""))).join("|") || "(?!)"})`;
    const others = entries.filter((entry) => !UNSPACED.test(entry));
    const [starts, whole] = [true, false].map((open) => group(others.filter((entry) => entry.endsWith("*") === open)));
    const unspaced = group(entries.filter((entry) => UNSPACED.test(entry)));
    return new RegExp(`(?<![\\p{L}\\p{M}])(?:${whole}(?![\\p{L}\\p{M}])|${starts}\\p{L}*)|${unspaced}`, flags);
}
let patterns;
function compiled() {
    patterns ??= {
        irreversible: anyOf(Object.values(IRREVERSIBLE).flat()),
        inAddress: anyOf([
            "delete",
            "destroy",
            "remove",
            "unsubscribe",
            "logout",
            "log out",
            "logoff",
            "signout",
            "sign out",
            "loggut",
            "logg ut",
        ]),
        files: anyOf(TOUCHES_FILES),
        harmless: anyOf(HARMLESS, "gu"),
        agrees: anyOf(AGREES),
    };
    return patterns;
}
/** `deleteRow`, `btn-sign_out` and `/account/log-out` as words. */
const spaced = (text) => fold(text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").replace(/[-_/.?&=+]/g, " "));
/** The word in a text that speaks of something that cannot be taken back. */
export function irreversibleIn(text, { userFiles } = {}) {
    const { irreversible, files, harmless } = compiled();
    const plain = spaced(text).replace(harmless, " ");
    return (irreversible.exec(plain) ?? (userFiles ? files.exec(plain) : null))?.[0];
}
/** The word in an address that says that merely opening it deletes something or signs out. */
export function irreversibleAddress(url) {
    if (!URL.canParse(url))
        return undefined;
    const { pathname, search, hash } = new URL(url);
    // Only where the word is a whole segment or value: "/blog/how-to-remove-stains" is an article.
    const parts = `${pathname}${search}${hash}`.split(/[/?&=#]/).map((part) => spaced(part.replace(/\.\w{2,5}$/, "")));
    return parts
        .filter((part) => part.split(" ").length <= 2)
        .map((part) => compiled().inAddress.exec(part)?.[0])
        .find(Boolean);
}
function inLabel(label, options) {
    const words = label.trim().split(/\s+/);
    return irreversibleIn(words.length > LABEL_WORDS ? words.slice(0, 2).join(" ") : label, options);
}
/** The word that makes pressing this node look irreversible: on it, on its icon, in its address, or in the question that it agrees to. */
export function irreversibleWord(node, observation, options = {}) {
    const tree = treeOf(observation);
    const control = tree.controlOf(node) ?? node;
    if (CHOICES.has(control.role) || control.editable)
        return undefined;
    const wordless = !/\p{L}{2}/u.test(control.name);
    const hints = wordless ? [control.description, control.id, control.testId, tree.textInside(control, 5)] : [];
    const word = [node.name, control.name, control.text, ...hints].map((label) => label && inLabel(label, options)).find(Boolean) ||
        (/🗑/u.test(control.name) ? "delete" : undefined) ||
        (control.href && control.href.split("#")[0] !== observation.url?.split("#")[0]
            ? irreversibleAddress(control.href)
            : undefined);
    if (word)
        return word;
    const dialog = tree.ancestors(control).find((up) => up.modal || up.role === "dialog" || up.role === "alertdialog");
    if (!dialog || !compiled().agrees.test(fold(control.name)))
        return undefined;
    const question = tree.descendants(dialog, 30).filter((inner) => !tree.controlOf(inner));
    return irreversibleIn([dialog, ...question].map((part) => part.name).join(" "), options);
}
