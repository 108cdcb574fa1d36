import type { ElementRecord } from "../../core/outcome.js";
import { oneLine, quote } from "../../core/text.js";

const NOUNS: Record<string, string> = {
  img: "image",
  textbox: "field",
  searchbox: "field",
  combobox: "field",
  gridcell: "cell",
  listitem: "item",
  paragraph: "text",
};
const WORDY = /^(text|paragraph|cell|listitem)$/;
const PLAIN = /^(img|textbox|searchbox|combobox|button|link)$/;

/** The end of a selector, with the step before it where that is only a tag. */
function tail(selector: string): string {
  const steps = selector.replace(/:nth-of-type\(\d+\)/g, "").split(" > ");
  return oneLine(steps.slice(/[.#[]/.test(steps.at(-1) ?? "") ? -1 : -2).join(" > "), 60);
}

export const nounOf = ({ role = "generic" }: Partial<ElementRecord> = {}): string =>
  role === "generic" ? "element" : (NOUNS[role] ?? role);

/** An element in a sentence: by its words where it has few, else by the end of its selector. */
export function called(element: ElementRecord | undefined): string {
  if (!element) return "an element";
  const { role, name, text, selector } = element;
  const noun = nounOf(element);
  if (WORDY.test(role) && text) return `the ${noun} ${quote(text, 40)}`;
  if (role !== "generic" && name) return `the ${noun} ${quote(name, 40)}`;
  if (PLAIN.test(role)) return `the ${noun} ${tail(selector)}`;
  return text && text.length <= 30 ? `${tail(selector)} (${quote(text)})` : tail(selector);
}

/** Only a leading article takes a capital: a selector must stay as it is. */
export const sentence = (words: string): string =>
  `${words.replace(/^(the|an) /, (word) => word[0]?.toUpperCase() + word.slice(1))}.`;

export const px = (length: number): string => `${Math.round(length)} px`;
export const percent = (share: number): string => `${Math.max(1, Math.round(Math.min(1, share) * 100))}%`;
