// The cases and requirements of a run, as its report gives them.
import { findingId } from "../../checks/keys.js";
import type { CaseResult, Requirement, RequirementResult } from "../../core/cases.js";
import type { Report } from "../../core/report.js";
import { fold } from "../../core/text.js";
import { type Entry, entriesOf } from "../../journal/entries.js";

/** The planner of a run that `test` made. */
export const CASES_PLANNER = "cases";

export const caseKey = (name: string): string => `case ${fold(name)}`;

/** The id that a case's finding has, or would have. */
export const caseFinding = (name: string): string => findingId({ kind: "unmet-requirement", key: caseKey(name) });

/** The entries without what was journalled of a note or a case before it was withdrawn. */
export function withoutWithdrawn(entries: readonly Entry[]): Entry[] {
  const withdrawnAt = new Map(
    entries.flatMap((entry, at) => (entry.type === "withdrawn" ? [[entry.finding, at]] : [])),
  );
  const idOf = (entry: Entry): string => {
    if (entry.type === "case") return caseFinding(entry.outcome.name);
    return entry.type === "sighting" ? findingId(entry.sighting) : ("finding" in entry && entry.finding) || "";
  };
  return entries.filter((entry, at) => withdrawnAt.size === 0 || at > (withdrawnAt.get(idOf(entry)) ?? -1));
}

export const standingCases = (entries: readonly Entry[]) =>
  entriesOf(withoutWithdrawn(entries), "case").sort((a, b) => a.index - b.index);

/** Fewer characters than this may be a part of any requirement. */
const SHORTEST_QUOTE = 12;

/** The requirements that a case names: by ids such as `R2` or `R2, R5`, or by words that only one of them has. */
export function requirementsNamed(named: string, known: readonly Requirement[]): Requirement[] {
  const ids = /^\s*(?:R\d+\b[\s,]*)+/i.exec(named)?.[0].toUpperCase().match(/R\d+/g);
  if (ids) return known.filter(({ id }) => ids.some((each) => each === id));
  const words = fold(named).replace(/\.$/, "");
  const same = known.filter(({ text }) => fold(text).replace(/\.$/, "") === words);
  const quoted = known.filter(({ text }) => words.length >= SHORTEST_QUOTE && fold(text).includes(words));
  return same.length > 0 ? same : quoted.length === 1 ? quoted : [];
}

/** What a case names by an id, in the specification's words. */
export function requirementText(named: string | undefined, entries: readonly Entry[]): string | undefined {
  const known = named ? requirementsNamed(named, entriesOf(entries, "requirements").at(-1)?.requirements ?? []) : [];
  return known.length > 0 ? known.map(({ id, text }) => `${id}: ${text}`).join(" ") : named;
}

function resultOf(cases: readonly CaseResult[]): RequirementResult["result"] {
  if (cases.some(({ result }) => result === "fail")) return "failed";
  const passed = cases.every(({ result }) => result === "pass") && cases.some(({ held }) => held > 0);
  return passed ? "passed" : "not_tested";
}

export function requirementResults(
  specified: readonly Requirement[],
  cases: readonly CaseResult[],
): RequirementResult[] {
  const all = [...specified];
  for (const { requirement: text } of cases) if (text && requirementsNamed(text, all).length === 0) all.push({ text });
  return all.map((requirement) => {
    const own = cases.filter(
      (each) => each.requirement && requirementsNamed(each.requirement, all).includes(requirement),
    );
    return { ...requirement, result: resultOf(own), cases: own.map(({ name }) => name) };
  });
}

export function casesOf(entries: readonly Entry[]): Pick<Report, "cases" | "requirements"> {
  const cases = standingCases(entries).map(({ outcome }) => outcome);
  const requirements = requirementResults(entriesOf(entries, "requirements").at(-1)?.requirements ?? [], cases);
  return { ...(cases.length > 0 && { cases }), ...(requirements.length > 0 && { requirements }) };
}
