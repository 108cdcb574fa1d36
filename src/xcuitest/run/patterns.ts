// What String's methods and NSPredicate's operators share.
import { trap } from "./errors.js";

/** Compiles a pattern from a script. Unicode mode rejects escapes that ICU allows, so it is on only for `\p{…}`. */
export function compileRegExp(pattern: string, flags: string, { whole = false } = {}): RegExp {
  try {
    return new RegExp(whole ? `^(?:${pattern})$` : pattern, flags + (pattern.includes("\\p{") ? "u" : ""));
  } catch {
    return trap(`the pattern ${JSON.stringify(pattern)} is not a regular expression that is supported`);
  }
}
