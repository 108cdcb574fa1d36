// Values that are worked out as a step runs: `{{@today+3}}`, and `{{@total}}` or `{{@total-1}}` for what `keep` kept.

const COMPUTED = /\{\{@([A-Za-z]\w*)(?:\s*([+-])\s*(\d+(?:\.\d+)?)([dwmy])?)?(?: ([^{}]+))?\}\}/g;

export interface ComputedValue {
  /** `today`, or the name of a kept value. */
  name: string;
  offset?: number;
  /** Days, weeks, months or years. */
  unit: string;
  format: string;
}

/** A template as its other texts and its computed values, in order. */
export function computedParts(template: string): (string | ComputedValue)[] {
  const parts: (string | ComputedValue)[] = [];
  let from = 0;
  for (const match of template.matchAll(COMPUTED)) {
    const [whole, name = "", sign, amount, unit = "d", format = "YYYY-MM-DD"] = match;
    parts.push(template.slice(from, match.index), {
      name,
      offset: sign ? Number(sign + amount) : undefined,
      unit,
      format,
    });
    from = match.index + whole.length;
  }
  return [...parts, template.slice(from)].filter(Boolean);
}

export const keptNamesIn = (template: string): string[] =>
  computedParts(template).flatMap((part) => (typeof part === "string" || part.name === "today" ? [] : part.name));
