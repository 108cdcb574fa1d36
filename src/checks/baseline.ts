import type { Finding } from "../core/finding.js";
import type { Verdict } from "../core/outcome.js";
import type { AbsentFinding, Report, ReportScreen, ReportStep } from "../core/report.js";
import { pagePattern, textPattern } from "./keys.js";

const TRIED = new Set<Verdict>(["changed", "satisfied", "no_effect", "unverified"]);

/** A screen as far as a report tells: its page, its query, and how it was shown. */
function whereabouts({ url, title, viewport, conditions }: ReportScreen): string {
  const query = url && URL.canParse(url) ? textPattern(new URL(url).search) : "";
  const { appearance, locale, rtl, textScale, touch } = conditions ?? {};
  return JSON.stringify([
    url ? pagePattern(url) + query : textPattern(title),
    viewport.width,
    appearance,
    locale,
    rtl,
    textScale,
    touch,
  ]);
}

/** Where a report has been, and what it did there. */
class Ground {
  private readonly places: Map<string, string>;
  private readonly moves: Set<string>;

  constructor(readonly report: Report) {
    this.places = new Map(report.screens.map((screen) => [screen.id, whereabouts(screen)]));
    this.moves = new Set(report.steps.filter(({ verdict }) => TRIED.has(verdict)).map((step) => this.moveOf(step)));
  }

  placeOf(screen: string | undefined): string | undefined {
    return this.places.get(screen ?? "");
  }

  moveOf(step: ReportStep): string {
    return `${this.placeOf(step.from)} ${textPattern(step.text)}`;
  }

  visited(place: string | undefined): boolean {
    return [...this.places.values()].some((each) => each === place);
  }

  made(move: string): boolean {
    return this.moves.has(move);
  }
}

/** Whether the check that made a finding ran in full this time. */
function wasChecked({ kind, source, widths }: Finding, report: Report, baseline: Report): boolean {
  if (source === "model") return report.critic.status === "ok";
  const excused = new Set(baseline.coverage.skippedChecks.map((check) => `${check.kind} ${check.why}`));
  // A limit that the baseline had too did not keep it from this finding.
  const skipped = report.coverage.skippedChecks.some(
    (check) => check.kind === kind && !excused.has(`${kind} ${check.why}`),
  );
  const inRange = (width: number): boolean => Boolean(widths?.some(([min, max]) => width >= min && width <= max));
  return (
    !skipped &&
    (!widths || "sweep" in report.environment || report.screens.some((screen) => inRange(screen.viewport.width)))
  );
}

/** A finding is gone only if this run was on each of its pages, and took the steps that led to it. */
function wasReached(finding: Finding, now: Ground, then: Ground): boolean {
  if (!finding.screens.every((screen) => now.visited(then.placeOf(screen)))) return false;
  return finding.steps.every((text) => {
    const taken = then.report.steps.filter((step) => step.text === text && step.action.verb !== "open");
    return taken.length === 0 || taken.some((step) => now.made(then.moveOf(step)));
  });
}

const brief = ({ id, kind, severity, summary }: Finding): AbsentFinding => ({ id, kind, severity, summary });
const idsIn = ({ findings, seenOnce, ignored }: Report): Set<string> =>
  new Set([...findings, ...seenOnce, ...ignored].map(({ id }) => id));

/** Marks the findings of `report` new or known, and lists what only `baseline` has. `run` names the baseline. */
export function compareWithBaseline(report: Report, baseline: Report, run: string): Report {
  const [known, present] = [idsIn(baseline), idsIn(report)];
  const [now, then] = [new Ground(report), new Ground(baseline)];
  const milder = new Set(baseline.findings.flatMap(({ id, severity }) => (severity === "high" ? [] : id)));
  // A colour that was a little faint in one place must not excuse text that cannot be read in another.
  const isKnown = ({ id, severity }: Finding): boolean => known.has(id) && !(severity === "high" && milder.has(id));
  const marked = (finding: Finding): Finding => ({ ...finding, baseline: isKnown(finding) ? "known" : "new" });
  const absent = baseline.findings.filter(({ id }) => !present.has(id));
  const gone = absent.filter((finding) => wasChecked(finding, report, baseline) && wasReached(finding, now, then));
  return {
    ...report,
    findings: report.findings.map(marked),
    seenOnce: report.seenOnce.map(marked),
    baseline: {
      run,
      gone: gone.map(brief),
      notReached: absent.filter((finding) => !gone.includes(finding)).map(brief),
    },
  };
}
