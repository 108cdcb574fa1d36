// Sorts a run's findings into the sections in which a reader deals with them.
import { type Finding, SEVERITIES } from "../core/finding.js";
import { groupBy } from "../core/group-by.js";

const LAYOUT_KINDS = new Set([
  "overlap",
  "clipped-text",
  "overflow",
  "protrusion",
  "stray-wrap",
  "distorted-image",
  "obscured-control",
  "unsafe-area",
  "visual",
]);
/** Kinds that an app tends to have by the dozen, with the heading under which they are folded. */
const FOLDED_KINDS = new Map([
  ["low-contrast", "Faint text"],
  ["unnamed-control", "Controls with no name"],
  ["small-target", "Targets too small to hit"],
  ["a11y", "Accessibility rules"],
]);

const SECTIONS = ["main", "folded", "unconfirmed", "thirdParty", "known"] as const;
export type Sections = Record<(typeof SECTIONS)[number], Finding[]>;

/** Broken behaviour, then layout, then the rest. */
const rankOfKind = ({ kind }: Finding): number => (FOLDED_KINDS.has(kind) ? 2 : LAYOUT_KINDS.has(kind) ? 1 : 0);

/** A run in which nothing was replayed has no findings that are less sure than others. */
function sectionOf(finding: Finding, someConfirmed: boolean): keyof Sections {
  if (finding.baseline === "known") return "known";
  if (finding.thirdParty) return "thirdParty";
  if (FOLDED_KINDS.has(finding.kind) && finding.severity !== "high") return "folded";
  return someConfirmed && finding.confirmation !== "confirmed" ? "unconfirmed" : "main";
}

export function triage(findings: readonly Finding[]): Sections {
  const isConfirmed = (finding: Finding): boolean => finding.confirmation === "confirmed";
  const isOpinion = ({ source, assertion }: Finding): boolean => source === "model" && !assertion;
  const someConfirmed = findings.some((each) => isConfirmed(each) && each.baseline !== "known" && !each.thirdParty);
  const sorted = findings.toSorted(
    (a, b) =>
      Number(isConfirmed(b)) - Number(isConfirmed(a)) ||
      Number(isOpinion(a)) - Number(isOpinion(b)) ||
      rankOfKind(a) - rankOfKind(b) ||
      SEVERITIES.indexOf(b.severity) - SEVERITIES.indexOf(a.severity),
  );
  const sections: Sections = { main: [], folded: [], unconfirmed: [], thirdParty: [], known: [] };
  for (const finding of sorted) sections[sectionOf(finding, someConfirmed)].push(finding);
  return sections;
}

/** The findings in the order in which every format lists them. */
export function inTriageOrder(findings: readonly Finding[]): Finding[] {
  const sections = triage(findings);
  return SECTIONS.flatMap((name) => sections[name]);
}

export interface FoldedKind {
  title: string;
  findings: Finding[];
  /** One for each pair of colours, or else for each component. */
  lines: Finding[][];
}

export function foldByKind(folded: readonly Finding[]): FoldedKind[] {
  return groupBy(folded, ({ kind }) => kind).map((findings) => ({
    title: FOLDED_KINDS.get(findings[0]?.kind ?? "") ?? "",
    findings,
    lines: groupBy(findings, ({ akin, id }) => akin ?? id),
  }));
}

/** The first steps that all of these findings share, where there are enough to be worth telling once. */
export function sharedSteps(findings: readonly Finding[]): string[] {
  const [first, ...others] = findings;
  if (!first || others.length === 0) return [];
  const differs = first.steps.findIndex((step, index) => others.some(({ steps }) => steps[index] !== step));
  const shared = differs < 0 ? first.steps : first.steps.slice(0, differs);
  return shared.length > 1 ? shared : [];
}
