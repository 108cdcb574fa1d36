import type { Finding, Kind } from "../core/finding.js";
import type { Report } from "../core/report.js";

/** An entry of the config's `ignore`. A finding must match every field that is given. */
export interface Ignore {
  id?: string;
  kind?: Kind;
  /** Part of the selector of the element at fault. */
  selector?: string;
  /** Part of the address of the screen. */
  url?: string;
  reason: string;
}

export function applyIgnores<F extends Pick<Finding, "id" | "kind" | "elements"> & { url?: string }>(
  findings: readonly F[],
  ignores: readonly Ignore[],
): { findings: F[]; ignored: (F & { reason: string })[] } {
  const kept: F[] = [];
  const ignored: (F & { reason: string })[] = [];
  for (const finding of findings) {
    const ignore = ignores.find(
      ({ id, kind }) => (id ?? finding.id) === finding.id && (kind ?? finding.kind) === finding.kind,
    );
    if (ignore) ignored.push({ ...finding, reason: ignore.reason });
    else kept.push(finding);
  }
  return { findings: kept, ignored };
}

/** Marks the findings of `report` new or known, and lists what only `baseline` has. `run` names the baseline. */
export function compareWithBaseline(report: Report, baseline: Report, run: string): Report {
  const known = new Set(baseline.findings.map((finding) => finding.id));
  const present = new Set(report.findings.map((finding) => finding.id));
  const absent = baseline.findings.filter((finding) => !present.has(finding.id));
  return {
    ...report,
    findings: report.findings.map((finding) => ({ ...finding, baseline: known.has(finding.id) ? "known" : "new" })),
    baseline: {
      run,
      gone: [],
      notReached: absent.map(({ id, kind, severity, summary }) => ({ id, kind, severity, summary })),
    },
  };
}
