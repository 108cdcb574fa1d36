// Which widths a sweep tries, and the ranges that follow from what it saw.

export const NARROWEST = 320;
export const WIDEST = 1400;

export type WidthRange = [min: number, max: number];

/** Layouts break more often, and over shorter ranges, the narrower they are. */
const stride = (width: number): number => (width < 480 ? 20 : width < 1024 ? 40 : 80);

/** Both sides of each breakpoint, and then whatever it takes to leave no gap wider than a stride. Widest first. */
export function firstWidths(breakpoints: readonly number[]): number[] {
  const sides = breakpoints
    .flatMap((width) => [width - 1, width])
    .filter((width) => width > NARROWEST && width < WIDEST);
  const fixed = [...new Set([NARROWEST, ...sides, WIDEST])].sort((a, b) => a - b);
  const filled = fixed.flatMap((from, index) => {
    const gap = (fixed[index + 1] ?? from + 1) - from;
    const steps = Math.ceil(gap / stride(from));
    return Array.from({ length: steps }, (_, step) => from + Math.round((gap * step) / steps));
  });
  return filled.reverse();
}

/** The runs of neighbouring widths at which something shows. `widths` is in rising order. */
export function runsOf(widths: readonly number[], shows: (width: number) => boolean): number[][] {
  const runs: number[][] = [[]];
  for (const width of widths) {
    if (shows(width)) runs.at(-1)?.push(width);
    else runs.push([]);
  }
  return runs.filter((run) => run.length > 0);
}

/** The middle of the widest gap between neighbouring widths that is still worth a look. `widths` is in rising order. */
export function nextWidth(
  widths: readonly number[],
  worth: (low: number, high: number) => boolean,
): number | undefined {
  const gaps = widths.slice(1).map((high, index): WidthRange => [widths[index] ?? high, high]);
  const [widest] = gaps
    .filter(([low, high]) => high - low > 1 && worth(low, high))
    .sort((a, b) => b[1] - b[0] - (a[1] - a[0]));
  return widest && Math.floor((widest[0] + widest[1]) / 2);
}
