import { XMLBuilder } from "fast-xml-parser";
import type { CaseResult } from "../core/cases.js";
import type { Finding } from "../core/finding.js";
import type { Report } from "../core/report.js";
import { oneLine, printable } from "../core/text.js";
import { caseDetails } from "./cases.js";
import { findingText, skippedGroups } from "./plain-text.js";

type Result = { failure: object } | { error: object } | { skipped: string } | Record<string, never>;

/** XML 1.0 has no way to write control characters, lone surrogates, U+FFFE or U+FFFF. */
const xmlText = (text: string): string =>
  Buffer.from(printable(text))
    .toString()
    .replace(/[\ufffe\uffff]/g, "");

const testCase = (group: string, name: string, result: Result): Record<string, unknown> => ({
  "@name": xmlText(oneLine(name, 300)),
  "@classname": xmlText(`proofwalk.${group}`),
  "@time": "0",
  ...result,
});

const skipped = (why: string): Result => ({ skipped: xmlText(oneLine(why)) });
const caseOf = (finding: Finding, result: Result): Record<string, unknown> =>
  testCase(finding.kind, `${finding.id}: ${finding.summary}`, result);

function failure(finding: Finding): Result {
  if (finding.baseline === "known") return skipped("known from the baseline");
  const [type, message, text] = [finding.severity, oneLine(finding.summary, 400), findingText(finding)].map(xmlText);
  return { failure: { "@type": type, "@message": message, "#text": text } };
}

/** A case that could not be carried out is an error, so that it does not pass unseen. */
function userCase(each: CaseResult, { findings, ignored }: Report): Record<string, unknown> {
  const [found, excused] = [findings, ignored].map((list) => list.find(({ id }) => id === each.finding));
  const stopped = { "@type": each.result, "@message": xmlText(oneLine(caseDetails(each), 600)) };
  const failed = found ? failure(found) : excused ? skipped("the config ignores its finding") : { failure: stopped };
  return testCase("cases", each.name, { pass: {}, fail: failed, blocked: { error: stopped } }[each.result]);
}

/** One case for the run itself, one for each of the user's cases, one a finding, and a skipped one for whatever was not checked. */
export function junit(report: Report): string {
  const { status, reason, critic, cases: userCases = [] } = report;
  const ended = status === "completed" || status === "step_limit";
  const cases = [
    testCase(
      "run",
      "the run ends normally",
      ended ? {} : { error: { "@type": status, "@message": xmlText(oneLine(reason, 600)) } },
    ),
    ...userCases.map((each) => userCase(each, report)),
    ...report.findings
      .filter(({ id }) => !userCases.some(({ finding }) => finding === id))
      .map((finding) => caseOf(finding, failure(finding))),
    ...report.seenOnce.map((finding) => caseOf(finding, skipped("it did not come back on a replay"))),
    ...report.ignored.map((finding) => caseOf(finding, skipped(`ignored: ${finding.reason}`))),
    ...skippedGroups(report).map(({ kinds, why }) => testCase("checks", kinds.join(", "), skipped(why))),
    ...(critic.status === "failed" || critic.status === "partial"
      ? [testCase("checks", "vision critic", skipped(critic.reason ?? critic.status))]
      : []),
  ];
  const amount = (key: string): number => cases.filter((each) => key in each).length;
  const totals = {
    "@tests": cases.length,
    "@failures": amount("failure"),
    "@errors": amount("error"),
    "@time": (report.durationMs / 1000).toFixed(3),
  };
  const testsuite = {
    "@name": xmlText(oneLine(report.target)),
    ...totals,
    "@skipped": amount("skipped"),
    "@timestamp": report.startedAt.slice(0, 19),
    testcase: cases,
  };
  const builder = new XMLBuilder({
    ignoreAttributes: false,
    attributeNamePrefix: "@",
    format: true,
    suppressEmptyNode: true,
    suppressBooleanAttributes: false,
  });
  return `<?xml version="1.0" encoding="UTF-8"?>\n${builder.build({ testsuites: { "@name": "proofwalk", ...totals, testsuite } })}`;
}
