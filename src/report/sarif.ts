import type { Finding } from "../core/finding.js";
import { packageVersion } from "../core/paths.js";
import type { Report } from "../core/report.js";
import { printable } from "../core/text.js";
import { relativeUrl } from "./markdown/escape.js";
import { findingText, skippedGroups } from "./plain-text.js";

const LEVELS = { high: "error", medium: "warning", low: "note" } as const;

/** In a SARIF message, square brackets make a link and braces a placeholder. */
const message = (text: string): { text: string } => ({
  text: printable(text)
    .replace(/[\\[\]]/g, "\\$&")
    .replace(/[{}]/g, "$&$&"),
});

const pathOf = (address: string): string => relativeUrl(URL.canParse(address) ? new URL(address).pathname : address);

/** The line of the style rule where that is known, else the page. */
function physicalLocation({ cause, url }: Finding): object {
  const [, file, line] = /^(.+?):(\d+)(?::\d+)?$/.exec(cause?.source ?? "") ?? [];
  const uri = pathOf(file ?? url ?? "") || "index";
  return { artifactLocation: { uri }, region: { startLine: Math.max(1, Number(line ?? 1)) } };
}

function result(finding: Finding, more: object = {}): object {
  const { id, kind, severity, elements, baseline, evidence, repro, source, confirmation } = finding;
  const logicalLocations = elements.slice(0, 1).map(({ selector }) => ({ name: printable(selector), kind: "element" }));
  return {
    ruleId: kind,
    level: LEVELS[severity],
    message: message(findingText(finding)),
    locations: [{ physicalLocation: physicalLocation(finding), logicalLocations }],
    partialFingerprints: { "proofwalk/v1": id },
    baselineState: baseline && (baseline === "new" ? "new" : "unchanged"),
    attachments: [evidence, repro].map((file) => ({ artifactLocation: { uri: relativeUrl(file) } })),
    properties: { source, confirmation },
    ...more,
  };
}

/** SARIF 2.1.0. Findings that were seen once are left out, and ignored ones are suppressed. */
export function sarif(report: Report): string {
  const { findings, ignored, status, reason, critic } = report;
  const kinds = [...new Set([...findings, ...ignored].map(({ kind }) => kind))];
  const notices = [
    `${status}: ${reason}`,
    ...skippedGroups(report).map(({ kinds: skipped, why }) => `Not checked (${skipped.join(", ")}): ${why}`),
    ...(critic.unjudged?.length ? [`The vision critic did not judge ${critic.unjudged.join(", ")}.`] : []),
  ];
  const run = {
    tool: {
      driver: {
        name: "proofwalk",
        version: packageVersion(),
        rules: kinds.map((id) => ({ id, shortDescription: { text: id.replace(/-/g, " ") } })),
      },
    },
    invocations: [
      {
        executionSuccessful: status === "completed" || status === "step_limit",
        toolExecutionNotifications: notices.map((notice) => ({ level: "note", message: message(notice) })),
      },
    ],
    results: [
      ...findings.map((finding) => result(finding)),
      ...ignored.map((finding) =>
        result(finding, { suppressions: [{ kind: "external", justification: finding.reason }] }),
      ),
    ],
  };
  return `${JSON.stringify({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] }, null, 2)}\n`;
}
