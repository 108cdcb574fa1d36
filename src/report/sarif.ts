import { existsSync } from "node:fs";
import { join } from "node:path";
import { checkOf } from "../checks/registry.js";
import type { Finding } from "../core/finding.js";
import { packageVersion } from "../core/paths.js";
import type { Report } from "../core/report.js";
import { printable } from "../core/text.js";
import { relativeUrl } from "./markdown/escape.js";
import { findingText, skippedGroups } from "./plain-text.js";
import { repositoryPath } from "./repository.js";

const LEVELS = { high: "error", medium: "warning", low: "note" } as const;

/** In a SARIF message, square brackets make a link and braces a placeholder. */
const message = (text: string): { text: string } => ({
  text: printable(text)
    .replace(/[\\[\]]/g, "\\$&")
    .replace(/[{}]/g, "$&$&"),
});

/** Code scanning needs a file of the repository. A finding with no known line goes on one that stands for the app. */
const PROJECT_FILES = ["proofwalk.config.json", "package.json", "index.html", "README.md"];

function physicalLocation({ code }: Finding, cwd: string | undefined): object {
  const file =
    code?.file ?? PROJECT_FILES.find((each) => cwd && existsSync(join(cwd, each))) ?? "proofwalk.config.json";
  const uri = relativeUrl(cwd ? repositoryPath(cwd, file) : file);
  return { artifactLocation: { uri, uriBaseId: "%SRCROOT%" }, region: { startLine: code?.line ?? 1 } };
}

function result(finding: Finding, cwd: string | undefined): object {
  const { id, kind, severity, elements, baseline, evidence, repro, source, confirmation } = finding;
  const logicalLocations = elements.slice(0, 1).map(({ selector }) => ({ name: printable(selector), kind: "element" }));
  return {
    ruleId: kind,
    level: LEVELS[severity],
    message: message(`${findingText(finding)}${finding.code ? "" : "\nIts line of source is not known."}`),
    locations: [{ physicalLocation: physicalLocation(finding, cwd), logicalLocations }],
    // GitHub matches alerts between runs by the first key alone.
    partialFingerprints: { primaryLocationLineHash: id, "proofwalk/v1": id },
    baselineState: baseline && (baseline === "new" ? "new" : "unchanged"),
    attachments: [evidence, repro].filter(Boolean).map((file) => ({ artifactLocation: { uri: relativeUrl(file) } })),
    properties: { source, confirmation },
  };
}

function rule(id: Finding["kind"]): object {
  const text = checkOf(id)?.means ?? id.replace(/-/g, " ");
  return { id, shortDescription: message(text), fullDescription: message(text), help: message(text) };
}

/**
 * SARIF 2.1.0. `cwd` is the folder that the run was made in. Findings that were seen once are left out. So are
 * ignored ones, since GitHub opens an alert for a suppressed result too.
 */
export function sarif(report: Report, cwd?: string): string {
  const { findings, status, reason, critic } = report;
  const kinds = [...new Set(findings.map(({ kind }) => kind))];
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
        rules: kinds.map(rule),
      },
    },
    invocations: [
      {
        executionSuccessful: status === "completed" || status === "step_limit",
        toolExecutionNotifications: notices.map((notice) => ({ level: "note", message: message(notice) })),
      },
    ],
    results: findings.map((finding) => result(finding, cwd)),
  };
  return `${JSON.stringify({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] }, null, 2)}\n`;
}
