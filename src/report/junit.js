import { XMLBuilder } from "fast-xml-parser";
import { oneLine, printable } from "../core/text.js";
import { findingText, skippedGroups } from "./words.js";
/** XML 1.0 has no way to write control characters, lone surrogates, U+FFFE or U+FFFF. */
const xmlText = (text) => Buffer.from(printable(text))
    .toString()
    .replace(/[\ufffe\uffff]/g, "");
const testCase = (group, name, result) => ({
    "@name": xmlText(oneLine(name, 300)),
    "@classname": xmlText(`proofwalk.${group}`),
    "@time": "0",
    ...result,
});
const skipped = (why) => ({ skipped: xmlText(oneLine(why)) });
const caseOf = (finding, result) => testCase(finding.kind, `${finding.id}: ${finding.summary}`, result);
function failure(finding) {
    if (finding.baseline === "known")
        return skipped("known from the baseline");
    const [type, message, text] = [finding.severity, oneLine(finding.summary, 400), findingText(finding)].map(xmlText);
    return { failure: { "@type": type, "@message": message, "#text": text } };
}
/** One case for the run itself, one a finding, and a skipped one for whatever was not checked. */
export function junit(report) {
    const { status, reason, critic } = report;
    const ended = status === "completed" || status === "step_limit";
    const cases = [
        testCase("run", "the run ends normally", ended ? {} : { error: { "@type": status, "@message": xmlText(oneLine(reason, 600)) } }),
        ...report.findings.map((finding) => caseOf(finding, failure(finding))),
        ...report.seenOnce.map((finding) => caseOf(finding, skipped("it did not come back on a replay"))),
        ...report.ignored.map((finding) => caseOf(finding, skipped(`ignored: ${finding.reason}`))),
        ...skippedGroups(report).map(({ kinds, why }) => testCase("checks", kinds.join(", "), skipped(why))),
        ...(critic.status === "failed" || critic.status === "partial"
            ? [testCase("checks", "vision critic", skipped(critic.reason ?? critic.status))]
            : []),
    ];
    const amount = (key) => cases.filter((each) => key in each).length;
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
