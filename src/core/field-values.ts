// What a value that is asked of a field means. The page and the verdict both go by it.

/** What a toggle is asked to be, where the word is one that says so. */
export function wantedState(value: string): boolean | undefined {
  if (/^(true|on|yes|1|checked)$/i.test(value.trim())) return true;
  return /^(false|off|no|0|unchecked)$/i.test(value.trim()) ? false : undefined;
}

export const evenLines = (text: string): string => text.replace(/\r\n?/g, "\n");

const LETTERS = /[\p{L}\p{N}]+/gu;
/** A currency or a unit: a sign, or a short word that stands apart. */
const UNIT = /^\p{L}{1,3}\s|\s\p{L}{1,3}$|[\p{Sc}%°]/gu;
const AMOUNT = /^(-?)\s?(\d{1,3}(?:[,.'\s]\d{3})*|\d+)(?:[.,](\d{1,2}))?$/;
const NUMBER = /^(-?)(\d+)(?:\.(\d+))?$/;
const COUNTRY_CODE = /^\+\d{1,3}(?=[ (])/;

const lettersIn = (text: string): string => text.match(LETTERS)?.join("") ?? "";

/** How many letters and digits come before each run of other signs. */
const breaksIn = (text: string): number[] =>
  [...text.matchAll(/[^\p{L}\p{N}]+/gu)].map(({ index }) => lettersIn(text.slice(0, index)).length);

const plainNumber = ([, minus, whole = "", fraction = ""]: string[]): string =>
  `${minus}${lettersIn(whole)}.${fraction.replace(/0+$/, "")}`;

/** Whether a field shows `wanted` itself in its own format, as the mask for a phone, a card or an amount does. */
export function isFormatted(shown: string, wanted: string): boolean {
  const [amount, number] = [AMOUNT.exec(shown.replace(UNIT, "").trim()), NUMBER.exec(wanted)];
  if (amount && number) return plainNumber(amount) === plainNumber(number);
  const isDigits = /^(?!-)[\d\s()./+-]+$/.test(wanted);
  const bare = isDigits ? lettersIn : (text: string) => text.replace(/[ -]/g, "");
  const own = isDigits && !wanted.startsWith("+") ? shown.replace(COUNTRY_CODE, "") : shown;
  const breaks = breaksIn(own);
  return bare(wanted) !== "" && bare(own) === bare(wanted) && breaksIn(wanted).every((at) => breaks.includes(at));
}

/** Whether all the letters and digits of `typed` are still in a field, in their order. */
export function keepsLetters(shown: string, typed: string): boolean {
  let from = 0;
  for (const letter of lettersIn(typed)) {
    from = shown.indexOf(letter, from) + 1;
    if (from === 0) return false;
  }
  return shown !== "";
}
