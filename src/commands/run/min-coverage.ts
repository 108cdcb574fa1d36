import { usageError } from "../../core/errors.js";
import type { Baseline, Report } from "../../core/report.js";
import { count } from "../../core/text.js";

const visitedIn = ({ coverage }: Report): number => coverage.routes?.filter(({ visited }) => visited).length ?? 0;

/** Gives a function that says how a report falls short of --min-coverage, if it does. */
export function coverageGate(
  least: number | string | undefined,
  baseline?: Baseline,
): (report: Report) => string | undefined {
  const before = baseline?.report.coverage.routes && visitedIn(baseline.report);
  if (least === "baseline" && before === undefined)
    throw usageError("--min-coverage baseline needs a --baseline that lists its routes. Make one with the scout.");
  return (report) => {
    const [visited, known] = [visitedIn(report), report.coverage.routes?.length ?? 0];
    if (least === undefined) return undefined;
    if (known === 0) return "Too little coverage: no routes are known. Only the scout counts them, on the web.";
    if (least === "baseline")
      return visited < (before ?? 0)
        ? `Too little coverage: ${count(visited, "route")} visited, and ${before} in the baseline.`
        : undefined;
    return visited * 100 < Number(least) * known
      ? `Too little coverage: ${visited} of ${count(known, "route")} visited, under ${least}%.`
      : undefined;
  };
}
