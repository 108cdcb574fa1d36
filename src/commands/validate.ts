import leven from "leven";
import type { z } from "zod";
import { usageError } from "../core/errors.js";
import { oneLine, quote } from "../core/text.js";

const FIELDS_LISTED = 12;
/** No known name is longer, and comparing takes time in proportion to the length. */
const MAX_WORD_CHARS = 40;
/** With more edits than this, a suggestion is more often another word than the one that was meant. */
const MAX_TYPOS = 2;

type Path = readonly PropertyKey[];

const fieldName = (path: Path): string =>
  path.length === 0
    ? "the value"
    : `"${path
        .map(String)
        .join(".")
        .replace(/\.(\d+)/g, "[$1]")}"`;

/** ` Did you mean "press"?` for a near miss, else nothing. */
export function didYouMean(word: string, known: readonly string[]): string {
  const scored = known.map((name) => ({
    name,
    off: leven(word.slice(0, MAX_WORD_CHARS).toLowerCase(), name.toLowerCase()),
  }));
  const [best] = scored.sort((a, b) => a.off - b.off);
  return best && best.off <= Math.min(MAX_TYPOS, word.length - 2) ? ` Did you mean "${best.name}"?` : "";
}

/** Of the ways in which a value could have been right, the one that it came nearest to. */
function nearest(issue: z.core.$ZodIssue): z.core.$ZodIssue {
  if (issue.code !== "invalid_union") return issue;
  const faults = (issues: z.core.$ZodIssue[]) =>
    issues.some(({ code, path }) => code === "invalid_type" && path.length === 0) ? Infinity : issues.length;
  const [best] = issue.errors.filter((issues) => faults(issues) < Infinity).sort((a, b) => faults(a) - faults(b));
  const inner = best?.[0];
  return inner ? nearest({ ...inner, path: [...issue.path, ...inner.path] }) : issue;
}

const TYPES: Record<string, string> = {
  int: "a whole number",
  array: "a list",
  object: "an object",
  boolean: "true or false",
};

function complaint(issue: z.core.$ZodIssue): string {
  if (issue.input === undefined && issue.code !== "custom") return "is missing";
  switch (issue.code) {
    case "invalid_type":
      return `must be ${TYPES[issue.expected] ?? `a ${issue.expected}`}`;
    case "invalid_value":
      return `must be ${issue.values.length > 1 ? "one of " : ""}${issue.values.map(String).join(", ")}`;
    case "too_small":
      if (issue.origin === "string" || issue.origin === "array") return "must not be empty";
      return `must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}`;
    case "too_big":
      return `must be at most ${issue.maximum}${issue.origin === "array" ? " items" : ""}`;
    case "invalid_union":
      return "has the wrong form";
    default:
      return /^[a-z]/.test(issue.message) ? issue.message : `is wrong: ${issue.message}`;
  }
}

/** Parses a value, or throws one line that names the field. The value itself is never repeated: it may be private. */
export function validate<S extends z.ZodType>(
  schema: S,
  value: unknown,
  where: { label: string | ((path: Path) => string); name?: (path: Path) => string; keys?: readonly string[] },
): z.output<S> {
  const result = schema.safeParse(value, { reportInput: true });
  if (result.success) return result.data;
  const { issues } = result.error;
  // A misspelt key also shows as a missing one, and the spelling is the better clue.
  const issue = nearest(issues.find(({ code }) => code === "unrecognized_keys") ?? (issues[0] as z.core.$ZodIssue));
  const at = issue.code === "unrecognized_keys" ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
  const label = typeof where.label === "string" ? where.label : where.label(at);
  const name = where.name ?? fieldName;
  if (issue.code !== "unrecognized_keys") throw usageError(`${label}: ${name(issue.path)} ${complaint(issue)}.`);
  const key = issue.keys[0] ?? "";
  const inside = issue.path.length > 0 ? ` in ${oneLine(name(issue.path))}` : "";
  const known = (where.keys ?? []).filter((each) => !each.startsWith("$"));
  const listed = !inside && known.length > 0 && known.length <= FIELDS_LISTED ? ` It takes ${known.join(", ")}.` : "";
  throw usageError(`${label}: unknown field ${quote(key)}${inside}.${didYouMean(key, where.keys ?? []) || listed}`);
}
