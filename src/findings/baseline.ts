import { hasNewControl, withPresentIds } from "../checks/former-ids.js";
import { pagePattern, textPattern } from "../checks/keys.js";
import { isStepKind } from "../checks/registry.js";
import type { Finding } from "../core/finding.js";
import { groupBy, groupsByKey } from "../core/group-by.js";
import type { Verdict } from "../core/outcome.js";
import { type AbsentFinding, allFindings, type Report, type ReportScreen, type ReportStep } from "../core/report.js";
import { type Described, whyElsewhere } from "../snapshot/same-place.js";
import { expectedOf, isOnControl, whyStepFellShort } from "./reached.js";

const TRIED = new Set<Verdict>(["changed", "satisfied", "no_effect", "unverified"]);

/** A screen as far as a report tells: its page, its query, and how it was shown. */
function placeKey({ url, title, viewport, conditions }: ReportScreen): string {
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
class ReportIndex {
  readonly screens: Map<string | undefined, Described>;
  private readonly places: Map<string, string>;
  private readonly moves: Map<string, ReportStep[]>;

  constructor(readonly report: Report) {
    this.screens = new Map(report.screens.map((screen) => [screen.id, screen]));
    this.places = new Map(report.screens.map((screen) => [screen.id, placeKey(screen)]));
    const tried = report.steps.filter(({ verdict }) => TRIED.has(verdict));
    this.moves = groupsByKey(tried, (step) => this.moveOf(step));
  }

  placeOf(screen: string | undefined): string | undefined {
    return this.places.get(screen ?? "");
  }

  moveOf(step: ReportStep): string {
    return `${this.placeOf(step.from)} ${textPattern(step.text)}`;
  }

  isErrorPage(screen = ""): boolean {
    return allFindings(this.report).some((it) => it.kind === "error-page" && it.screens.includes(screen));
  }

  screensAt(place: string | undefined): ReportScreen[] {
    return this.report.screens.filter(({ id }) => this.placeOf(id) === place && !this.isErrorPage(id));
  }

  stepsOf(move: string): ReportStep[] {
    return this.moves.get(move) ?? [];
  }
}

/** Whether the check that made a finding ran in full this time. */
function wasChecked({ kind, widths }: Finding, report: Report, baseline: Report): boolean {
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

/** Whether this run saw, at each address of a finding, a screen that had it, and not something in its place. */
function sawItsScreens(finding: Finding, now: ReportIndex, then: ReportIndex): boolean {
  const expected = expectedOf(finding);
  return groupBy(finding.screens, (id) => then.placeOf(id) ?? "").every((ids) => {
    const all = ids.flatMap((id) => then.screens.get(id) ?? []);
    const wanted = all.some(({ content }) => content) ? all.filter(({ content }) => content) : all;
    const there = now.screensAt(then.placeOf(ids[0]));
    return wanted.some((old) => there.some((fresh) => !whyElsewhere(old, fresh, expected)));
  });
}

/** Whether a step on the finding's own control came as far as what used to fail. */
function worked(finding: Finding, step: ReportStep, now: ReportIndex): boolean {
  if (now.isErrorPage(step.to)) return false;
  if (step.verdict === "no_effect" && finding.kind !== "failed-request") return false;
  const [from, to] = [now.screens.get(step.from), now.screens.get(step.to)];
  return !from || !to || !whyStepFellShort(finding, from, to);
}

function tookItsSteps(finding: Finding, now: ReportIndex, then: ReportIndex): boolean {
  return finding.steps.every((text, index) => {
    const taken = then.report.steps.filter((step) => step.text === text && step.action.verb !== "open");
    const again = taken.flatMap((step) => now.stepsOf(then.moveOf(step)));
    const decides = index === finding.steps.length - 1 && isOnControl(finding);
    return taken.length === 0 || again.some((step) => !decides || worked(finding, step, now));
  });
}

/** An error may be missing only because a script or a request that it needs has begun to fail on its page. */
function hasNewFailure(finding: Finding, now: ReportIndex, then: ReportIndex): boolean {
  const places = new Set(finding.screens.map((id) => then.placeOf(id)));
  const known = idsIn(then.report);
  return [...now.report.findings, ...now.report.seenOnce]
    .filter(({ id, kind, severity }) => kind === "failed-request" && severity !== "low" && !known.has(id))
    .some(({ screens }) => screens.some((id) => places.has(now.placeOf(id))));
}

const brief = ({ id, kind, severity, summary }: Finding): AbsentFinding => ({ id, kind, severity, summary });
const idsIn = (report: Report): Set<string> => new Set(allFindings(report).map(({ id }) => id));

/** Marks the findings of `report` new or known, and lists what only `stored` has. `run` names the baseline. */
export function compareWithBaseline(report: Report, stored: Report, run: string): Report {
  const baseline = withPresentIds(stored, report);
  const [known, present] = [idsIn(baseline), idsIn(report)];
  const [now, then] = [new ReportIndex(report), new ReportIndex(baseline)];
  const milder = new Set(baseline.findings.flatMap(({ id, severity }) => (severity === "high" ? [] : id)));
  // A colour that was a little faint in one place must not excuse text that cannot be read in another.
  const isKnown = ({ id, severity }: Finding): boolean => known.has(id) && !(severity === "high" && milder.has(id));
  const marked = (finding: Finding): Finding => ({
    ...finding,
    baseline: isKnown(finding) && !hasNewControl(finding, baseline) ? "known" : "new",
  });
  const absent = [...baseline.findings, ...baseline.seenOnce].filter(({ id }) => !present.has(id));
  // What no replay ever brought back may be absent by chance.
  const gone = absent
    .filter((finding) => finding.confirmation === "confirmed" && wasChecked(finding, report, baseline))
    .filter((finding) => !(isStepKind(finding.kind) && hasNewFailure(finding, now, then)))
    .filter((finding) => sawItsScreens(finding, now, then) && tookItsSteps(finding, now, then));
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
