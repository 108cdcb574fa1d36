// Text from an app or a model must not format, link, embed or mention anything. Escaping is not enough: GitHub and
// GitLab find @names, #numbers, addresses and commit ids after the Markdown is parsed. They leave code spans alone.
import { oneLine } from "../../core/text.js";

/** Any text as one code span on one line. */
export function code(text: string, limit = 200): string {
  const line = oneLine(text, limit) || " ";
  const fence = "`".repeat(Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  const pad = /^`|`$/.test(line) ? " " : "";
  return fence + pad + line + pad + fence;
}

/** A path tells most at its end, where the file's name and the line are. */
export const shortenStart = (path: string, limit: number): string =>
  path.length > limit ? `…${path.slice(1 - limit).replace(/^[\udc00-\udfff]/, "")}` : path;

const WORD = String.raw`\p{L}[\p{L}\p{M}\p{N}]*(?:['’_-]\p{L}+)*`;
const NUMBER = String.raw`\d{1,6}(?:[.,:x]\d{1,4})*(?:%|\p{L}{1,2})?`;
const PLAIN = new RegExp(String.raw`^\(?(?:${WORD}|${NUMBER})?[).,;:]{0,3}$`, "u");
const COMMIT_ID = /(?=[a-f]*\d)[\da-f]{7}/i;
/** A quotation, also one whose end was cut off. */
const QUOTED = /("(?:[^"\\]|\\.)*(?:"|…$)|„[^“”]*[“”]|“[^”]*”|«[^»]*»|「[^」]*」)/;

function unquoted(text: string): string {
  return text.replace(/\S+/g, (word) => {
    if (PLAIN.test(word) && !COMMIT_ID.test(word)) return word;
    const [, head = "", body = word, tail = ""] = /^(\(?)([^()]+?)(\)?[.,;:]?)$/s.exec(word) ?? [];
    return head + code(body, 400) + tail;
  });
}

/** A sentence with its quotations, and every word that is not a plain one, in code spans. */
export function prose(text: string, limit = 500): string {
  const parts = oneLine(text, limit)
    .split(QUOTED)
    .map((part, index) => (index % 2 === 1 ? code(part, limit) : unquoted(part)));
  // Two spans that touch would read as one fence, and a leading "1." as a list.
  const joined = parts.reduce(
    (all, part) => (all.endsWith("`") && part.startsWith("`") ? `${all} ${part}` : all + part),
    "",
  );
  return joined.replace(/^(\d+)([.)])(?=\s|$)/, "$1\\$2");
}

/** A link to a file in the run folder. */
export const link = (label: string, path: string): string => `[${label}](${relativeUrl(path)})`;

/** A path in the run folder as an address that can lead nowhere else. */
export function relativeUrl(path: string): string {
  const parts = Buffer.from(path)
    .toString()
    .split(/[\\/]/)
    .filter((part) => part && part !== "..");
  return parts
    .map((part) => encodeURIComponent(part).replace(/[()'!*~]/g, (char) => `%${char.charCodeAt(0).toString(16)}`))
    .join("/");
}
