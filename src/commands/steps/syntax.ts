// The pieces that step arguments are made of.
import { usageError } from "../../core/errors.js";

const QUOTED = /^\s*(?:!\s*)?(?:[a-z]+:\s*)?"(?:[^"\\]|\\.)*"/s;
const SCOPE = " >> ";
const SELECTOR = /^\s*(?:!\s*)?(?:css|xpath):/;

/** Where an element that starts the text ends: at the first `separator` outside its quotes or a selector's brackets. */
function elementEnd(text: string, separator: string): number {
  const end = partEnd(text, separator);
  const scope = partEnd(end < 0 ? text : text.slice(0, end + SCOPE.length), SCOPE);
  if (scope < 0 || (end >= 0 && end < scope)) return end;
  const inner = elementEnd(text.slice(scope + SCOPE.length), separator);
  return inner < 0 ? inner : scope + SCOPE.length + inner;
}

function partEnd(text: string, separator: string): number {
  const quoted = QUOTED.exec(text);
  if (quoted || !SELECTOR.test(text)) return text.indexOf(separator, quoted?.[0].length);
  let depth = 0;
  let quote = "";
  for (let at = 0; at < text.length; at++) {
    const letter = text.charAt(at);
    if (letter === "\\") at++;
    else if (quote) quote = letter === quote ? "" : quote;
    else if (depth === 0 && text.startsWith(separator, at)) return at;
    else if ("\"'".includes(letter)) quote = letter;
    else if ("[(".includes(letter)) depth++;
    else if ("])".includes(letter)) depth--;
  }
  return -1;
}

/** Splits `element<separator>rest`. The rest is kept exactly. */
export function splitElement(text: string, separator: string): [element: string, rest: string | undefined] {
  const at = elementEnd(text, separator);
  return at < 0 ? [text.trim(), undefined] : [text.slice(0, at).trim(), text.slice(at + separator.length)];
}

export function splitElements(text: string, separator: string): string[] {
  const parts: string[] = [];
  for (let rest: string | undefined = text; rest !== undefined; ) {
    const [part, next] = splitElement(rest, separator);
    parts.push(part);
    rest = next;
  }
  return parts;
}

/** Splits `element<operator>value`. An operator in a scope or in quotes is a part of the element. */
export function splitComparison(text: string): { element: string; is?: string; value?: string } {
  const at = Math.min(...["!=", "=", "<", ">"].map((sign) => elementEnd(text, sign)).filter((end) => end >= 0));
  const [, is, value] = /^([!<>]?=|[<>])(.*)$/s.exec(text.slice(at)) ?? [];
  return { element: text.slice(0, at).trim(), is, value: value?.trim() };
}

/** Takes a time limit such as `@20` off the end. */
export function splitSeconds(text: string): [rest: string, seconds: number | undefined] {
  const match = /@\s*(\d+(?:\.\d+)?)s?\s*$/.exec(text);
  return match ? [text.slice(0, match.index), Number(match[1])] : [text, undefined];
}

/** Two numbers with a comma between them. */
export function numberPair(text: string): [number, number] | undefined {
  const parts = text.split(",").map((part) => (part.trim() ? Number(part) : Number.NaN));
  const [a = Number.NaN, b = Number.NaN] = parts;
  return parts.length === 2 && Number.isFinite(a) && Number.isFinite(b) ? [a, b] : undefined;
}

export function jsonArgument(text: string, what: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw usageError(`${what} must be JSON.`);
  }
}
