// Numbers and dates as an app prints them.

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MONTH = `(${MONTHS.join("|")})[a-z]*\\.?`;
const DAY = "(\\d{1,2})(?:st|nd|rd|th|\\.)?";
const DAY_MS = 86_400_000;

const localNow = (): number => Date.now() - new Date().getTimezoneOffset() * 60_000;

/** The day so many days from an ISO date, or from today. */
export const daysFrom = (days: number, date?: string): string =>
  new Date((date ? Date.parse(date) : localNow()) + days * DAY_MS).toISOString().slice(0, 10);

/** Whether a text names the month and day of an ISO date, in any of the usual orders. */
export function namesDay(text: string, date: string): boolean {
  const [, month = 1, day] = date.split("-").map(Number);
  const name = `${MONTHS[month - 1]}[a-z]*\\.?`;
  const [m, d] = [`0?${month}`, `0?${day}`];
  const forms = [
    `${name} ${d}`,
    `${d}(st|nd|rd|th|\\.)? ${name}`,
    `\\d{4}[-/.]${m}[-/.]${d}`,
    `(${m}/${d}|${d}[-/.]${m})[-/.]\\d{2,4}`,
  ];
  return new RegExp(`(?<![\\d/.-])(${forms.join("|")})(?!\\d)`, "i").test(text);
}

/** Whether a text names the month and year of an ISO date or month. */
export function namesMonth(text: string, date: string): boolean {
  const [year, month = 1] = date.split("-").map(Number);
  const forms = [
    `${MONTHS[month - 1]}[a-z]*\\.? (${DAY},? )?${year}`,
    `${year}[-/.]0?${month}`,
    `0?${month}[-/.](\\d\\d?/)?${year}`,
  ];
  return new RegExp(`(?<!\\d)(${forms.join("|")})(?!\\d)`, "i").test(text);
}

/** The amount of a text that is one number with at most a sign or a unit, such as "$1,200.50" or "8%". */
export function amountOf(text: string): number | undefined {
  const [, sign, digits] =
    /^([-−+]?)[$€£¥]?\s?(\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?)\s?[\p{L}%°$€£/]{0,6}$/u.exec(text) ?? [];
  return digits === undefined ? undefined : Number(digits.replaceAll(",", "")) * (sign && sign !== "+" ? -1 : 1);
}

/** The time of a text that is one date with a year, where the order of its day and month is not in doubt. */
export function timeOf(text: string): number | undefined {
  const isDate = new RegExp(`^(${MONTH} ${DAY},? \\d{4}|${DAY} ${MONTH},? \\d{4}|\\d{4}-\\d\\d-\\d\\d)$`, "i").test(
    text,
  );
  return (isDate && Date.parse(text.replace(/(?<=\d)(st|nd|rd|th)/, ""))) || undefined;
}

/** The days that a text names by their month's name or as ISO dates, each as a number that counts days. */
export function datesIn(text: string): number[] {
  const dates = text.match(new RegExp(`\\b(${MONTH} ${DAY}|${DAY} ${MONTH})(?!\\d)|\\d{4}-\\d\\d-\\d\\d`, "gi")) ?? [];
  const timeIn = (date: string) =>
    Date.parse(date.includes("-") ? date : `${date.replace(/(?<=\d)(st|nd|rd|th)/, "")} 2000 UTC`);
  return dates.map((date) => Math.round(timeIn(date) / DAY_MS));
}

/** The one sum of money in a short text, such as "Total: $1,200.50". */
export function moneyIn(text: string): number | undefined {
  const [only, ...more] = text.length < 40 ? (text.match(/[-−]?[$€£¥]\s?\d[\d,]*(\.\d+)?(?![\dkKM])/g) ?? []) : [];
  return only && more.length === 0 ? amountOf(only) : undefined;
}

/** What is left of a number's text without the number. Amounts can be compared only where this is the same. */
export const unitOf = (text: string): string => text.replace(/[-−+\d.,\s]|s$/g, "");

export function isOrdered<T>(values: readonly T[], compare: (a: T, b: T) => number): boolean {
  const steps = values.slice(1).map((value, index) => compare(values[index] as T, value));
  return steps.every((step) => step <= 0) || steps.every((step) => step >= 0);
}
