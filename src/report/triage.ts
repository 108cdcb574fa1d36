// Sorts a run's findings into the sections in which a reader deals with them.
import { checkOf } from "../checks/registry.js";
import { type Finding, type Kind, SEVERITIES } from "../core/finding.js";
import { groupBy } from "../core/group-by.js";

const foldedAs = (kind: Kind): string | undefined => checkOf(kind)?.foldedAs;

const SECTIONS = ["main", "folded", "unconfirmed", "thirdParty", "known"] as const;
export type Sections = Record<(typeof SECTIONS)[number], Finding[]>;

/** Broken behaviour, then layout, then the rest. */
const rankOfKind = ({ kind }: Finding): number => (foldedAs(kind) ? 2 : checkOf(kind)?.ofLayout ? 1 : 0);

/** A run in which nothing was replayed has no findings that are less sure than others. */
function sectionOf(finding: Finding, someConfirmed: boolean): keyof Sections {
  if (finding.baseline === "known") return "known";
  if (finding.thirdParty) return "thirdParty";
  // What someone saw needs its own sentence, and was never going to be replayed.
  if (finding.source === "model" && !finding.assertion) return "main";
  if (foldedAs(finding.kind) && finding.severity !== "high") return "folded";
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

interface FoldedKind {
  title: string;
  findings: Finding[];
  /** One for each pair of colours, or else for each component. */
  lines: Finding[][];
}

export function foldByKind(folded: readonly Finding[]): FoldedKind[] {
  return groupBy(folded, ({ kind }) => kind).map((findings) => ({
    title: foldedAs(findings[0]?.kind ?? "") ?? "",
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
