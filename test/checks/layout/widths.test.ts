import fc from "fast-check";
import { expect, test } from "vitest";
import { firstWidths, nextWidth, runsOf } from "../../../src/gather/layout/widths.js";

const width = fc.integer({ min: 322, max: 1398 });

test("the first widths hold both ends and both sides of each breakpoint, with no wide gap", () => {
  fc.assert(
    fc.property(fc.array(width), (breakpoints) => {
      const widths = firstWidths([...breakpoints, 100, 1920]);
      expect([widths[0], widths.at(-1)]).toEqual([1400, 320]);
      expect(widths).toEqual(expect.arrayContaining(breakpoints.flatMap((at) => [at - 1, at])));
      for (const [index, low] of widths.slice(1).entries()) {
        expect(widths[index] - low).toBeGreaterThan(0);
        expect(widths[index] - low).toBeLessThanOrEqual(low < 480 ? 20 : low < 1024 ? 40 : 80);
      }
    }),
  );
});

test("bisection ends on the exact range of a defect that was seen once", () => {
  fc.assert(
    fc.property(width, width, (a, b) => {
      const [min, max] = [Math.min(a, b), Math.max(a, b)];
      const shows = (at) => at >= min && at <= max;
      const widths = [320, (min + max) >> 1, 1400];
      const next = () => nextWidth(widths, (low, high) => shows(low) !== shows(high));
      for (let at = next(); at; at = next())
        widths.splice(
          widths.findIndex((other) => other > at),
          0,
          at,
        );
      expect(runsOf(widths, shows).map((run) => [run[0], run.at(-1)])).toEqual([[min, max]]);
      expect(widths.length).toBeLessThan(26);
    }),
  );
});
