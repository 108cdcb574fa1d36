// The building blocks of a Markdown report. Their arguments are already escaped.
import { count } from "../../core/text.js";

type Block = string | false | undefined;

export const paragraphs = (...blocks: Block[]): string => blocks.filter(Boolean).join("\n\n");

/** Empty where there is nothing under the title. */
export const section = (title: string, ...blocks: Block[]): string =>
  blocks.some(Boolean) ? paragraphs(`## ${title}`, ...blocks) : "";

export const facts = (rows: [name: string, text: Block][]): string =>
  rows.flatMap(([name, text]) => (text ? `- **${name}:** ${text}` : [])).join("\n");

export const numbered = (items: string[], first = 1): string =>
  items.map((item, index) => `${first + index}. ${item}`).join("\n");

/** A bar ends a cell even inside a code span, unless an odd number of backslashes stands before it. */
export const tableRow = (cells: string[]): string =>
  `| ${cells.map((cell) => cell.replace(/\\*\|/g, "\\|")).join(" | ")} |`;

/** As many blocks as fit in `room` characters, then a line that says how many did not. */
export function fit(blocks: string[], room: number, noun: string, separator = "\n"): string {
  let left = room;
  const cut = blocks.findIndex((block, index) => {
    left -= block.length + separator.length;
    return left < 0 && index > 0;
  });
  if (cut < 0) return blocks.join(separator);
  return paragraphs(
    blocks.slice(0, cut).join(separator),
    `${count(blocks.length - cut, `more ${noun}`)} in report.json.`,
  );
}
