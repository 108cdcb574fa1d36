import RandExp from "randexp";

const LONGEST = { pattern: 200, sample: 64 };
const MOST_CHOICES = 200;

/**
 * A text that a field's `pattern` is likely to take, such as `[A-Z]{2}\d{4}`. A pattern from an app can take for ever
 * to match and to expand, so it is never run here, and its repeats are counted.
 */
export function sampleOf(pattern: string): string | undefined {
  if (pattern.length > LONGEST.pattern || /\(\?[=!<]|\\[1-9]/.test(pattern)) return undefined;
  let choices = 0;
  try {
    const generator = new RandExp(pattern);
    generator.max = 2;
    generator.defaultRange.subtract(32, 47);
    // It is asked for a number of repeats, and for a place among characters. A second digit or letter avoids a zero.
    generator.randInt = (from, to) => {
      if (from > LONGEST.sample || ++choices > MOST_CHOICES) throw new RangeError("The sample is too long.");
      return from === 1 ? Math.min(to, 3) : from || Number(to >= 9);
    };
    const sample = generator.gen();
    return sample.length <= LONGEST.sample ? sample || undefined : undefined;
  } catch {
    return undefined;
  }
}
