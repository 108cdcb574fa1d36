// A list of addresses: one a line, or a column of a spreadsheet's export. A wrong guess here would be a false 404.
import { parse } from "csv-parse/sync";
import { messageOf, usageError } from "../../core/errors.js";
import { isLoopback } from "../../core/target.js";
import { oneLine, quote } from "../../core/text.js";

interface AddressRow {
  line: number;
  cells: string[];
  /** The texts of the cells that were in quotes. */
  quoted: Set<string>;
}

const FILE_NAME = /^[^/?#]*\.(x?html?|php|aspx?|jsp|cfm|cgi|do|mdx?|pdf|txt|xml|json|csv|tsv|xlsx?)([/?#]|$)/i;
const HOST = /^(localhost|\d+(\.\d+){3}|([\p{L}\d-]+\.)+\p{L}{2,})(:\d+)?([/?#]|$)/iu;
const RELATIVE = /^(\.\.?\/|\?\w|\p{Ll}[^/:]*\/|\p{Ll}[^:]*\.(x?html?|php|aspx?|jsp)([?#]|$))/u;
const COLUMN_NAME = /^((page|full|web)[ _]?)?(ur[li]|add?ress?e?|page|path|link|loc|location|href|route)s?$/i;
/** Where a comma or a semicolon is at home in an address: a query, a path parameter, coordinates, a wiki's title. */
const OWN_MARKS = /[?#]\S*$|;\w+=|\.\d+(,-?[\d.]+[a-z]?)+|,[_+%]/g;

const hasHost = (text: string): boolean => HOST.test(text) && !FILE_NAME.test(text);
const isPlainlyAddress = (text = ""): boolean =>
  /^(https?:\/\/|\/)/i.test(text) || (hasHost(text) && text.includes("/"));
const isAddress = (text = ""): boolean =>
  isPlainlyAddress(text) || ((hasHost(text) || RELATIVE.test(text)) && !/\s/.test(text));
const mayBeColumns = (text: string): boolean => /[,;|]/.test(text.replace(OWN_MARKS, ""));

/** `shop.example/a` names a host, and no folder of the target. */
export function withScheme(address: string): string {
  const bare = address.replace(/^\/\//, "");
  return hasHost(bare) ? `${isLoopback(`http://${bare}`) ? "http" : "https"}://${bare}` : address;
}

/** The rows that hold something, without comments. */
function rowsOf(text: string, delimiter: string): AddressRow[] {
  const rows: AddressRow[] = [];
  let quoted = new Set<string>();
  parse(text, {
    ...{ delimiter, record_delimiter: "\n", relax_column_count: true, relax_quotes: true, ltrim: true },
    cast(value, { quoting }) {
      const cell = value.replace(/[\u200b\ufeff]/g, "").trim();
      if (quoting) quoted.add(cell);
      return cell;
    },
    on_record(cells: string[], { lines }) {
      if (cells.some(Boolean) && !/^#(?!\d)/.test(cells[0] ?? "")) rows.push({ line: lines, cells, quoted });
      quoted = new Set();
      return undefined;
    },
  });
  return rows;
}

/** How many rows give a clean address when they are cut at `delimiter`, or 0 if it does not separate columns. */
function fit(text: string, delimiter: string): number {
  let rows: AddressRow[];
  try {
    rows = rowsOf(text, delimiter);
  } catch {
    return 0;
  }
  const listed = rows.filter(({ cells }) => cells.some(isAddress));
  const cut = listed.filter(({ cells }) => cells.length > 1);
  const header = rows[rows.indexOf(listed[0] as AddressRow) - 1]?.cells ?? [];
  const isNoAddress = ({ cells, quoted }: AddressRow) => quoted.size > 0 || !isAddress(cells[0]) || cells.at(-1) === "";
  const everyRow = cut.length > 1 && cut.length === listed.length;
  const separates =
    (header.length > 1 && (cut.length === listed.length || header.some((name) => COLUMN_NAME.test(name)))) ||
    cut.some(isNoAddress) ||
    (everyRow && cut.some(({ cells }) => mayBeColumns(cells.join(delimiter))));
  const isClean = (cell: string): boolean => isAddress(cell) && !/[\s"]/.test(cell) && !mayBeColumns(cell);
  return separates ? 1 + listed.filter(({ cells }) => cells.some(isClean)).length : 0;
}

function delimiterOf(text: string): string {
  if (/\S[^\S\n]*\t[^\S\n]*\S/.test(text) && fit(text, "\t") >= Math.max(fit(text, ";"), fit(text, ","))) return "\t";
  const [best] = [";", ",", "|"].map((mark) => ({ mark, fit: fit(text, mark) })).sort((a, b) => b.fit - a.fit);
  return best?.fit ? best.mark : "\t";
}

/** The column of the addresses. Of several, the header must name one. */
function columnOf(rows: AddressRow[], refuse: (row: AddressRow, why: string) => never): number {
  const test = rows.some(({ cells }) => cells.some(isPlainlyAddress)) ? isPlainlyAddress : isAddress;
  // A title above the table may hold an address too.
  const named = rows.findIndex(({ cells }) => cells.some((name) => COLUMN_NAME.test(name)) && !cells.some(test));
  const listed = rows.slice(named + 1).filter(({ cells }) => cells.some(test));
  const columns = [...new Set(listed.flatMap(({ cells }) => cells.flatMap((cell, at) => (test(cell) ? at : []))))];
  const chosen = columns.length > 1 ? columns.filter((at) => COLUMN_NAME.test(rows[named]?.cells[at] ?? "")) : columns;
  if (columns.length < 2 || chosen.length === 1) return chosen[0] ?? 0;
  const [first = 0, second = 0] = columns;
  const row = listed.find(({ cells }) => test(cells[second])) as AddressRow;
  return refuse(row, `columns ${first + 1} and ${second + 1} both hold addresses. Name only the right one "URL"`);
}

export function parseAddressList(content: string, label: string): string[] {
  const refuse = ({ line }: AddressRow, why: string): never => {
    throw usageError(`${label}, line ${line}: ${why}.`);
  };
  const lines = content.split(/\r\n?|\n/).map((line) => line.replace(/^ +|(?<! ) +$/g, ""));
  const [hint = "", declared] = /^"?sep=(.)"?\1*$/im.exec(lines[0] ?? "") ?? [];
  const text = lines.join("\n").slice(hint.length);
  const delimiter = declared ?? delimiterOf(text);
  let rows: AddressRow[];
  try {
    rows = rowsOf(text, delimiter);
  } catch (error) {
    throw usageError(`${label} is not a list of addresses: ${oneLine(messageOf(error))}. Close the quote.`);
  }
  // With one value a row, an empty cell is only an indent.
  const filled = rows.map((row) => ({ ...row, cells: row.cells.filter(Boolean) }));
  if (delimiter === "\t" && filled.every(({ cells }) => cells.length === 1)) rows = filled;
  const column = columnOf(rows, refuse);
  const cellOf = ({ cells }: AddressRow): string => cells[column] ?? "";
  const named = rows.findIndex((row) => COLUMN_NAME.test(cellOf(row)));
  // A lone word in small letters may be a header, or a page without its slash.
  const mayBePage = (row: AddressRow) =>
    isAddress(cellOf(row)) || (row.cells.length === 1 && /^\p{Ll}\S*$/u.test(cellOf(row)));
  const found = rows.findIndex(mayBePage);
  const isHeader = named >= 0 && rows.slice(0, named).filter((row) => isPlainlyAddress(cellOf(row))).length === 0;
  const first = isHeader ? named + 1 : Math.max(0, found);
  const header = rows[first - 1]?.cells ?? [];
  return rows.slice(first).flatMap((row) => {
    const cell = cellOf(row);
    // Exports that were joined repeat their header.
    if (row.cells.join() === header.join()) return [];
    const shown = quote(cell || row.cells.filter(Boolean).join(" "));
    if (!isAddress(cell)) refuse(row, `${shown} is no page to start on. Give a /path or an http(s) address`);
    if (cell.includes("\ufffd")) refuse(row, `${shown} is not UTF-8. Save the file as UTF-8`);
    const unclear = /[\s"]/.test(cell) || (row.cells.length === 1 && mayBeColumns(cell));
    if (cell.includes("\n") || (unclear && !row.quoted.has(cell)))
      refuse(row, `${shown} may be one address or several columns. Put the address in double quotes`);
    if (header.length > 1 && row.cells.slice(header.length).some(Boolean) && delimiter !== "\t")
      refuse(row, "it has more columns than the header. Put the address in double quotes");
    const address = withScheme(cell);
    if (/^https?:/i.test(address) && !URL.canParse(address)) refuse(row, `${shown} is not a valid address. Correct it`);
    return address;
  });
}
