// What every format says of a run's cases and requirements, as plain text.
import type { CaseResult, RequirementResult } from "../core/cases.js";
import type { Report } from "../core/report.js";

export const REQUIREMENT_RESULTS = { failed: "failed", not_tested: "not tested", passed: "passed" } as const;
export const CASE_RESULTS = { fail: "failed", blocked: "not tested", pass: "passed" } as const;

function tally<Result extends string>(items: { result: Result }[], names: Record<Result, string>): string {
  const amountOf = (name: string): number => items.filter(({ result }) => names[result] === name).length;
  return ["passed", "failed", "not tested"].map((name) => `${amountOf(name)} ${name}`).join(", ");
}

export const casesText = ({ cases }: Report): string | undefined => cases && `Cases: ${tally(cases, CASE_RESULTS)}`;

export const requirementsText = ({ requirements = [] }: Report): string | undefined =>
  requirements.length > 0 ? `Requirements: ${tally(requirements, REQUIREMENT_RESULTS)}` : undefined;

const worstFirst = <Item extends { result: string }>(items: Item[], names: object): Item[] =>
  Object.keys(names).flatMap((result) => items.filter((item) => item.result === result));

export const sortedCases = ({ cases = [] }: Report): CaseResult[] => worstFirst(cases, CASE_RESULTS);

export const sortedRequirements = ({ requirements = [] }: Report): RequirementResult[] =>
  worstFirst(requirements, REQUIREMENT_RESULTS);

/** Where a case stopped and why, and what limits its result. */
export function caseDetails({ step, expected, seen, remark }: CaseResult): string {
  const parts = [expected && `${step ? `Step ${step}` : "Expected"}: ${expected}`, seen && `Seen: ${seen}`, remark];
  return parts.flatMap((part) => (part ? `${part.replace(/\.$/, "")}.` : [])).join(" ");
}
