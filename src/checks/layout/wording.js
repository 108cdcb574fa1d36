import { oneLine, quote } from "../../core/text.js";
const NOUNS = { img: "image", textbox: "field", searchbox: "field", combobox: "field" };
const WORDY = /^(text|paragraph|cell|listitem)$/;
/** An element in a sentence: by its words where it has few, else by the end of its selector. */
export function called(element) {
    if (!element)
        return "an element";
    const { role, name, text, selector } = element;
    if (WORDY.test(role) && text)
        return `the text ${quote(text, 40)}`;
    const noun = NOUNS[role] ?? role;
    if (role !== "generic" && name)
        return `the ${noun} ${quote(name, 40)}`;
    const last = oneLine(selector
        .split(" > ")
        .at(-1)
        ?.replace(/:nth-of-type\(\d+\)/, "") ?? "", 60);
    return text && text.length <= 30 ? `${last} (${quote(text)})` : last;
}
/** Only a leading article takes a capital: a selector must stay as it is. */
export const sentence = (words) => `${words.replace(/^(the|an) /, (word) => word[0]?.toUpperCase() + word.slice(1))}.`;
export const px = (length) => `${Math.round(length)} px`;
export const percent = (share) => `${Math.max(1, Math.round(Math.min(1, share) * 100))}%`;
