import { fold } from "../core/text.js";

const CODES =
  `ar bg cs da de el en es et fa fi fr ga he hi hr hu id is it ja ko lt lv ml nb nl pl pt ro ru si sk sl sr sv
  th tr uk vi zh`.split(/\s+/);

let names: Set<string> | undefined;

/** Whether a label is what a language calls itself, as in a menu that switches the whole app to it. */
export function namesLanguage(label: string): boolean {
  names ??= new Set(CODES.map((code) => fold(new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code)));
  const words = fold(label).split(/[\s(]+/);
  return words.length <= 3 && words.some((word) => names?.has(word) || word.includes("中文"));
}
