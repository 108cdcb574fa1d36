import type { Observation, UiNode } from "../../core/observation.js";
import { fold } from "../../core/text.js";
import type { Claim } from "./claim.js";

/** Shorter text occurs inside almost any quotation by chance. */
const MIN_PART_CHARS = 3;

/** Spaces are left out, since a line may break anywhere and one sentence may be several nodes. */
const normalise = (text: string): string => fold(text).replace(/\s/g, "").replace(/[“”]/g, '"').replace(/[–—−]/g, "-");

/** A quotation may end where the screen cuts the text off, and may skip a part. */
const piecesOf = (quote: string): string[] => normalise(quote).split("...").filter(Boolean);

export function holdsQuote(text: string, quote: string): boolean {
  const whole = normalise(text);
  return piecesOf(quote).every((piece) => whole.includes(piece));
}

const wordsOf = (node: UiNode): string[] =>
  [node.text ?? node.name, node.value, node.placeholder].filter((words): words is string => Boolean(words));

const drawn = ({ nodes }: Observation): UiNode[] => nodes.filter((node) => node.visibility !== "hidden");

/** The nodes that show a quotation whole, or else those that each show a part of it. */
export function nodesShowing(quote: string, observation: Observation): UiNode[] {
  if (piecesOf(quote).length === 0) return [];
  const nodes = drawn(observation);
  const whole = nodes.filter((node) => wordsOf(node).some((words) => holdsQuote(words, quote)));
  if (whole.length > 0) return whole;
  return nodes.filter((node) =>
    wordsOf(node).some((words) => words.length >= MIN_PART_CHARS && holdsQuote(quote, words)),
  );
}

const QUOTED =
  /"([^"]+)"|“([^”]+)”|«([^»]+)»|„([^“”]+)[“”]|「([^」]+)」|`([^`]+)`|(?<!\p{L})['‘]([^'’]+)['’](?!\p{L})/gu;

export const quotesIn = (sentence: string): string[] =>
  [...sentence.matchAll(QUOTED)].map((match) => (match.slice(1).find(Boolean) ?? "").replace(/[.,]$/, ""));

/** The first text that a claim quotes and the screen does not have. Its summary may also quote what should be there. */
export function missingQuote(claim: Claim, observation: Observation, mission: string): string | undefined {
  const inOrder = drawn(observation).flatMap(wordsOf);
  // A label and the field that it names say the same thing twice in a row.
  const once = inOrder.filter((words, index) => words !== inOrder[index - 1]);
  const screen = [...once, observation.dialog?.message ?? ""].join("");
  const inSummary = quotesIn(claim.summary).filter(
    (quote) => !holdsQuote(`${claim.expected} ${mission} ${observation.title}`, quote),
  );
  return [claim.quote, ...inSummary].find((quote) => !holdsQuote(screen, quote));
}
