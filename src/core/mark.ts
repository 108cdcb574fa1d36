import { randomInt } from "node:crypto";

const MARK = /proofwalk\d{5}/gi;

/**
 * A word for a run to put in the values that it enters, by which a person and the run itself know its records. Only
 * its digits differ between runs, and finding ids and screen identity ignore digits.
 */
export const newMark = (): string => `proofwalk${randomInt(10_000, 100_000)}`;

export const withMarksAs = (text: string, word: string): string => text.replace(MARK, word);

export const marksIn = (text: string): string[] => text.toLowerCase().match(MARK) ?? [];
