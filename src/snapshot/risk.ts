import type { Observation, UiNode } from "../core/observation.js";
import { fold } from "../core/text.js";
import { AGREES, HARMLESS, IRREVERSIBLE, TOUCHES_FILES } from "../heuristics/risk-words.js";
import { treeOf } from "./tree.js";

interface RiskOptions {
  /** The app works on its user's own files, so Save, Close and Quit count too. */
  userFiles?: boolean;
  /** The app keeps preferences for an account. */
  signedIn?: boolean;
}

/** Why a step looks as if it cannot be taken back. */
export interface Risk {
  sort: keyof typeof IRREVERSIBLE | "files" | "confirmation" | "preference";
  word: string;
  inAddress?: boolean;
}

const IN_ADDRESS = /\b(?:delete|destroy|remove|unsubscribe|(log ?out|log ?off|sign ?out|logg ?ut))\b/;
const PREFERENCES = ["lang", "language", "locale", "theme", "style", "skin"];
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
function anyOf(entries: string[], flags = "u"): RegExp {
  const group = (chosen: string[]): string =>
    `(?:${chosen.map((entry) => fold(entry.replace(/\*$/, ""))).join("|") || "(?!)"})`;
  const others = entries.filter((entry) => !UNSPACED.test(entry));
  const [starts, whole] = [true, false].map((open) => group(others.filter((entry) => entry.endsWith("*") === open)));
  const unspaced = group(entries.filter((entry) => UNSPACED.test(entry)));
  return new RegExp(`(?<![\\p{L}\\p{M}])(?:${whole}(?![\\p{L}\\p{M}])|${starts}\\p{L}*)|${unspaced}`, flags);
}

type Patterns = Record<keyof typeof IRREVERSIBLE | "files" | "harmless" | "agrees", RegExp>;

let patterns: Patterns | undefined;

function compiled(): Patterns {
  patterns ??= {
    ...(Object.fromEntries(Object.entries(IRREVERSIBLE).map(([sort, words]) => [sort, anyOf(words)])) as Patterns),
    files: anyOf(TOUCHES_FILES),
    harmless: anyOf(HARMLESS, "gu"),
    agrees: anyOf(AGREES),
  };
  return patterns;
}

/** `deleteRow`, `btn-sign_out` and `/account/log-out` as words. */
const spaced = (text: string): string => fold(text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").replace(/[-_/.?&=+]/g, " "));

/** The gravest thing that a text speaks of which cannot be taken back. */
export function riskIn(text: string, { userFiles }: RiskOptions = {}): Risk | undefined {
  const plain = spaced(text).replace(compiled().harmless, " ");
  for (const sort of ["sign out", "pay", "send", "credentials", "delete", "files"] as const) {
    const word = sort === "files" && !userFiles ? undefined : compiled()[sort].exec(plain)?.[0];
    // No command restores a user's own files.
    if (word) return { word, sort: userFiles && sort === "delete" ? "files" : sort };
  }
  return undefined;
}

/** The risk of an address that says that merely opening it deletes something or signs out. */
export function addressRisk(url: string): Risk | undefined {
  if (!URL.canParse(url)) return undefined;
  const { pathname, search, hash } = new URL(url);
  // Only where the word is a whole segment or value: "/blog/how-to-remove-stains" is an article.
  const parts = `${pathname}${search}${hash}`.split(/[/?&=#]/).map((part) => spaced(part.replace(/\.\w{2,5}$/, "")));
  for (const part of parts.filter((each) => each.split(" ").length <= 2)) {
    const [word, signsOut] = IN_ADDRESS.exec(part) ?? [];
    if (word) return { word, sort: signsOut ? "sign out" : "delete", inAddress: true };
  }
  return undefined;
}

/** A link to the same page in another language, theme or style. Apps store that choice for the account, on a GET too. */
function preferenceRisk(href: string, page: string | undefined): Risk | undefined {
  if (!page || !URL.canParse(href) || !URL.canParse(page)) return undefined;
  const [to, from] = [new URL(href), new URL(page)];
  const word = PREFERENCES.find(
    (name) => to.searchParams.has(name) && to.searchParams.get(name) !== from.searchParams.get(name),
  );
  return word && to.pathname === from.pathname ? { word, sort: "preference", inAddress: true } : undefined;
}

function inLabel(label: string, options: RiskOptions): Risk | undefined {
  const words = label.trim().split(/\s+/);
  return riskIn(words.length > LABEL_WORDS ? words.slice(0, 2).join(" ") : label, options);
}

/** What makes pressing this node look irreversible: a word on it, on its icon, in its address, or in the question that it agrees to. */
export function controlRisk(node: UiNode, observation: Observation, options: RiskOptions = {}): Risk | undefined {
  const tree = treeOf(observation);
  const control = tree.controlOf(node) ?? node;
  if (CHOICES.has(control.role) || control.editable) return undefined;
  const wordless = !/\p{L}{2}/u.test(control.name);
  const hints = wordless ? [control.description, control.id, control.testId, tree.textInside(control, 5)] : [];
  const labels = [node.name, control.name, control.text, ...hints, /🗑/u.test(control.name) ? "delete" : ""];
  const leadsAway = control.href && control.href.split("#")[0] !== observation.url?.split("#")[0];
  const risk =
    (leadsAway ? addressRisk(control.href ?? "") : undefined) ??
    (options.signedIn ? preferenceRisk(control.href ?? "", observation.url) : undefined) ??
    labels.map((label) => (label ? inLabel(label, options) : undefined)).find(Boolean);
  if (risk) return risk;
  const dialog = tree.ancestors(control).find((up) => up.modal || up.role === "dialog" || up.role === "alertdialog");
  if (!dialog || !compiled().agrees.test(fold(control.name))) return undefined;
  const question = tree.descendants(dialog, 30).filter((inner) => !tree.controlOf(inner));
  return riskIn([dialog, ...question].map((part) => part.name).join(" "), options);
}
