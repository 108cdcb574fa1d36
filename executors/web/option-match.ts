// Which option a value means. The page uses it for a native select, and the executor for a scripted list.
import { fold, quote } from "../../src/core/text.js";
import { type Refusal, unfit } from "./messages.js";

const LISTED = 15;

/** Exact beats partial, and a label beats a value. More than one comes back where they match equally. */
export function matching<T>(all: T[], wanted: string, label: (each: T) => string, value?: (each: T) => string): T[] {
  const tests = [
    (each: T) => label(each) === wanted,
    (each: T) => fold(label(each)) === fold(wanted),
    (each: T) => value?.(each) === wanted,
    (each: T) => fold(wanted) !== "" && fold(label(each)).includes(fold(wanted)),
  ];
  return tests.map((test) => all.filter(test)).find((found) => found.length > 0) ?? [];
}

export function noSingleOption(wanted: string, found: string[], all: string[]): Refusal {
  const choices = found.length > 0 ? found : all;
  const listed = choices.slice(0, LISTED).map((label) => quote(label, 40));
  const more = choices.length > LISTED ? `, or ${choices.length - LISTED} more` : "";
  const detail = `it has ${found.length > 0 ? "more than one option like" : "no option"} ${quote(wanted)}`;
  return unfit(detail, listed.length > 0 ? `Choose one of ${listed.join(", ")}${more}.` : undefined);
}
