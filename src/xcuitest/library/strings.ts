import { escapeRegExp, withoutDiacritics } from "../../core/text.js";
import { trap } from "../run/errors.js";
import { caseNames, double, instance, int, items, text } from "../run/expect.js";
import { compileRegExp } from "../run/patterns.js";
import {
  bounded,
  Closure,
  EnumCase,
  isArray,
  type MaybeValue,
  Struct,
  struct,
  textOf,
  type Value,
  withinBounds,
} from "../run/values.js";
import { hasItem } from "./collections.js";
import { define, entriesFor } from "./define.js";

export const CHARACTER_SETS: Record<string, string> = {
  whitespaces: String.raw`[\p{Zs}\t]`,
  newlines: String.raw`[\n\v\f\r\x85\u2028\u2029]`,
  whitespacesAndNewlines: String.raw`[\s\x85]`,
  decimalDigits: String.raw`\p{Nd}`,
  letters: String.raw`[\p{L}\p{M}]`,
  alphanumerics: String.raw`[\p{L}\p{M}\p{N}]`,
};

const characterSet = (pattern: string): Value => struct("CharacterSet", { pattern });

/** A pattern for one character of the set. */
const patternOf = (set: MaybeValue): string =>
  set instanceof EnumCase
    ? (CHARACTER_SETS[set.name] ?? trap(`.${set.name} is not a character set`))
    : text(instance(set, Struct, "CharacterSet").fields.get("pattern"));

function search(wanted: MaybeValue, options: MaybeValue): RegExp {
  const names = caseNames(options);
  const source = names.includes("regularExpression") ? text(wanted) : escapeRegExp(text(wanted));
  return compileRegExp(source || "(?!)", names.includes("caseInsensitive") ? "gi" : "g");
}

function formatted(format: string, args: readonly Value[]): string {
  const left = [...args];
  return format.replace(
    /%(0?)(\d{0,3})(?:\.(\d\d?))?l{0,2}(.)/g,
    (whole, zero: string, width: string, digits: string | undefined, kind: string) => {
      if (kind === "%") return "%";
      if (!"@difu".includes(kind)) trap(`${whole} in a format is not supported`);
      const value = left.shift() ?? null;
      const shown =
        kind === "@" ? textOf(value) : kind === "f" ? double(value).toFixed(Number(digits ?? 6)) : String(int(value));
      return zero && shown.startsWith("-")
        ? `-${shown.slice(1).padStart(Number(width) - 1, "0")}`
        : shown.padStart(Number(width), zero || " ");
    },
  );
}

const KINDS = {
  isNumber: /^\p{N}/u,
  isWholeNumber: /^\p{Nd}/u,
  isLetter: /^\p{L}/u,
  isWhitespace: /^\s/,
  isUppercase: /^\p{Lu}/u,
  isLowercase: /^\p{Ll}/u,
};
const unmarked = (value: string): string => withoutDiacritics(value).toLowerCase();

export const strings = [
  ...define<string>("String", {
    ...Object.fromEntries(Object.entries(KINDS).map(([name, kind]) => [name, (self: string) => kind.test(self)])),
    "contains(_)": (self, [part]) =>
      part instanceof Closure ? hasItem(self, part) : part !== "" && self.normalize().includes(text(part).normalize()),
    "localizedCaseInsensitiveContains(_)": (self, [part]) =>
      part !== "" && self.toLowerCase().includes(text(part).toLowerCase()),
    "localizedStandardContains(_)": (self, [part]) => part !== "" && unmarked(self).includes(unmarked(text(part))),
    "hasPrefix(_) | starts(with)": (self, [part]) => self.normalize().startsWith(text(part).normalize()),
    "hasSuffix(_)": (self, [part]) => self.normalize().endsWith(text(part).normalize()),
    "lowercased()": (self) => self.toLowerCase(),
    "uppercased()": (self) => self.toUpperCase(),
    capitalized: (self) => self.toLowerCase().replace(/(?<![\p{L}\p{M}'’])\p{L}/gu, (letter) => letter.toUpperCase()),
    "trimmingCharacters(in)": (self, [set]) =>
      self.replace(new RegExp(`^(?:${patternOf(set)})+|(?:${patternOf(set)})+$`, "gu"), ""),
    "replacingOccurrences(of with options?) | replacing(_ with)": (self, [wanted, by, options]) =>
      bounded(
        self.replace(
          search(wanted, options),
          caseNames(options).includes("regularExpression") ? text(by) : text(by).replaceAll("$", "$$$$"),
        ),
      ),
    // Only whether there is one can be asked, since string indices are not supported.
    "range(of options?)": (self, [wanted, options]) =>
      search(wanted, options).test(self) ? struct("StringRange") : null,
    "components(separatedBy)": (self, [by]) =>
      typeof by === "string" ? (by ? self.split(by) : [self]) : self.split(new RegExp(patternOf(by), "u")),
    "split(separator omittingEmptySubsequences?)": (self, [by, omits = true]) =>
      self.split(text(by)).filter((part) => part || !omits),
  }),
  ...define(
    "CharacterSet.Type",
    entriesFor(Object.keys(CHARACTER_SETS), (name) => [name, () => characterSet(patternOf(new EnumCase(name)))]),
  ),
  ...["CharacterSet", "Case"].flatMap((type) =>
    define<Value>(type, { inverted: (self) => characterSet(`(?!${patternOf(self)})[^]`) }),
  ),
  ...["String", "Numeric", "Bool", "Array"].flatMap((type) => define<Value>(type, { description: textOf })),
  ...define("", {
    "String(_?)": (_, [value = ""]) => (isArray(value) ? value.map(text).join("") : textOf(value)),
    "String(describing) | Character(_)": (_, [value = null]) => textOf(value),
    "String(repeating count)": (_, [part, n]) => {
      withinBounds(text(part).length * int(n));
      return int(n) < 0 ? trap("a count cannot be negative") : text(part).repeat(int(n));
    },
    "String(format _...)": (_, [format, args]) => formatted(text(format), items(args)),
    "CharacterSet(charactersIn)": (_, [members]) =>
      characterSet(`(?:${[...text(members)].map(escapeRegExp).join("|") || "(?!)"})`),
  }),
];
