import { oneLine } from "../../core/text.js";
import { sightingAt } from "../facts.js";
/** One finding a rule of the audit, with every element that breaks it as a place. */
export function a11y(facts) {
    return facts.audit.map((issue) => sightingAt(facts, issue, 0.2, {
        kind: "a11y",
        severity: issue.severity,
        summary: `${oneLine(issue.help).replace(/\.$/, "")} (${issue.tool}, ${oneLine(issue.rule, 60)}).`,
        measured: issue.detail && oneLine(issue.detail, 300),
        key: `${issue.tool} ${issue.rule}`,
    }));
}
