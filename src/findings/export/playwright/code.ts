// Text from an app reaches the generated file only through these, so it stays a string or a comment.
import { type ComputedValue, computedParts } from "../../../core/computed-values.js";
import { partsOf } from "../../../core/template.js";
import { oneLine } from "../../../core/text.js";

/** What would end a line, reorder one or hide in one. */
const UNSEEN = /[\x7f-\x9f\u200b-\u200f\u2028-\u202e\u2066-\u2069\ufeff]/g;

export const literal = (text: string): string =>
  JSON.stringify(text).replace(UNSEEN, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`);

export const comment = (text: string): string => `// ${oneLine(text, 300)}`;

/** An object of our own keys, without what is undefined. Empty where nothing is left. */
export function options(values: Record<string, string | number | boolean | undefined | false>): string {
  const given = Object.entries(values).filter(([, value]) => value !== undefined && value !== false);
  return given.length > 0 ? `{ ${given.map(([key, value]) => `${key}: ${value}`).join(", ")} }` : "";
}

/** Collects the helpers that the generated code calls. */
export class Code {
  readonly helpers = new Set<string>();

  call(helper: string, ...args: string[]): string {
    this.helpers.add(helper);
    return `${helper}(${args.join(", ")})`;
  }

  /** A helper's name, to hand it to another. */
  mention(helper: string): string {
    this.helpers.add(helper);
    return helper;
  }

  private computed({ name, offset, unit, format }: ComputedValue): string {
    if (name === "today") return this.call("dateFromToday", String(offset ?? 0), literal(unit), literal(format));
    const kept = `kept.get(${literal(name)})`;
    return offset === undefined ? kept : `String(Number((${this.call("numberIn", kept)} + ${offset}).toFixed(6)))`;
  }

  /** A string in which dates and kept values are worked out when the test runs. */
  text(template: string): string {
    const parts = computedParts(template).map((part) =>
      typeof part === "string" ? this.withVariables(part) : this.computed(part),
    );
    return parts.join(" + ") || '""';
  }

  /** A string in which each `{{NAME}}` is read from the environment when the test runs. */
  private withVariables(text: string): string {
    const parts = partsOf(text).map((part) =>
      typeof part === "string"
        ? literal(part)
        : this.call("secret", ...[part.name, part.fallback ?? []].flat().map(literal)),
    );
    return parts.join(" + ") || '""';
  }
}
