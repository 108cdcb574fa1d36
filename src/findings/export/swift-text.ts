// Text from an app, made inert in Swift source.
import { partsOf } from "../../core/template.js";
import { oneLine } from "../../core/text.js";

const SHORT_ESCAPES: Record<string, string> = { "\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t" };
/** All that does not show as itself, and a mark that could join the opening quote. */
const UNSAFE = /^\p{M}|[\\"\p{C}\p{Zl}\p{Zp}]|(?! )\p{Zs}/gu;

function escaped(text: string): string {
  return text.replace(UNSAFE, (character) => {
    // Swift has no way to write half of a surrogate pair.
    const code = /\p{Cs}/u.test(character) ? 0xfffd : (character.codePointAt(0) ?? 0);
    return SHORT_ESCAPES[character] ?? `\\u{${code.toString(16).toUpperCase()}}`;
  });
}

export const swiftString = (text: string): string => `"${escaped(text)}"`;

/** An expression for a text in which `{{NAME}}` is read from the environment when the test runs. */
export function swiftTemplate(text: string, isSecret: (name: string) => boolean = () => true): string {
  const parts = partsOf(text, isSecret).map((part) => {
    if (typeof part === "string") return swiftString(part);
    return `env("${part.name}"${part.fallback === undefined ? "" : `, default: ${swiftString(part.fallback)}`})`;
  });
  return parts.join(" + ") || swiftString("");
}

export const swiftComment = (text: string): string => `// ${oneLine(text, 400).replace(/\p{C}/gu, "")}`;

/** `low-contrast 1a2b` as `LowContrast1a2b`. */
export function swiftName(text: string): string {
  const words =
    text
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .match(/[A-Za-z\d]+/g) ?? [];
  const name = words
    .map((word) => word.replace(/^./, (letter) => letter.toUpperCase()))
    .join("")
    .slice(0, 60);
  return /^[A-Z]/.test(name) ? name : `Journey${name}`;
}
