import { fold } from "../core/text.js";

/** Words of a specification that say how it is asked for, and that no screen need show. */
const SPEC_FILLER: ReadonlySet<string> = new Set(
  `a able about after all allow allows also an and any app application are as at basic be before brief but by can cannot
  certain clear could display do does each easily entering etc every example for from full has have how i if in include
  including information into is it its let lets like may me multiple must my need needs no not of on one only or other own
  page pages people provide quickly see shall short should show showing shows simple site so some such support system than
  that the their them then there these they this those through to up use user users using via view visitor visitors want we
  web webpage website what when where which who will with within without would you your`.split(/\s+/),
);

/** Words that begin with the same so many letters are taken for forms of one word. */
const STEM = 5;

const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

/** The words of a text that say something, numbers too. */
export const wordsIn = (text: string): string[] =>
  [...segmenter.segment(fold(text))].flatMap(({ segment, isWordLike }) =>
    isWordLike && !SPEC_FILLER.has(segment) ? segment : [],
  );

export const stemOf = (word: string): string => word.replace(/(?<=.{3})(ing|ed|es|e|s)$/, "").slice(0, STEM);

export const stemsIn = (text: string): string[] => wordsIn(text).map(stemOf);
