// Runs the checks of the registry on facts, and sorts their results.

import { messageOf } from "../core/errors.js";
import type { AppEvent } from "../core/events.js";
import { type Kind, type Sighting, type SkippedCheck, type Suppression, UNPICTURED } from "../core/finding.js";
import { groupBy, uniqueBy } from "../core/group-by.js";
import type { Observation } from "../core/observation.js";
import type { Outcome } from "../core/outcome.js";
import type { Secrets } from "../core/secrets.js";
import { oneLine } from "../core/text.js";
import { DEFAULT_THRESHOLDS } from "../heuristics/thresholds.js";
import { type CheckRecord, type CheckResult, type Failure, incomplete, type ScreenCheck, suppressed } from "./check.js";
import { type ErrorMessage, recordOf, type ScreenFacts } from "./facts.js";
import { isHeld } from "./held-back.js";
import { findingId } from "./keys.js";
import { BUILT_IN, CHECKS, type CheckSet, checksOf } from "./registry.js";

/** The results of some checks that are not a pass. */
export interface Judgement {
  sightings: Sighting[];
  skipped: SkippedCheck[];
  suppressed: Suppression[];
}

interface JudgeOptions {
  checks?: CheckSet;
  /** What the run itself has entered. */
  typed?: readonly string[];
}

type ShownOn = Pick<ScreenFacts, "viewport" | "picture">;

function sightingOf({ kind, severity }: CheckRecord, { element, ...failure }: Failure, screen: ShownOn): Sighting {
  const stated = { kind, severity, viewport: screen.viewport, elements: [], ...failure, source: "measured" as const };
  if (!element) return stated;
  const harm = element.picture === null ? UNPICTURED : failure.harm;
  return {
    ...stated,
    elements: [recordOf(element)],
    picture: element.picture ?? screen.picture,
    more: element.more,
    harm,
  };
}

/** Of the elements of one defect, those with no selector are only counted, unless none has one. */
function withoutUnnamed(same: Sighting[]): Sighting[] {
  const named = same.filter(({ elements: [first] }) => first?.selector !== "");
  const [first, ...rest] = named.length > 0 ? named : same.slice(0, 1);
  const more = (first?.more ?? 0) + same.length - rest.length - 1;
  return first ? [{ ...first, more: more || undefined }, ...rest] : [];
}

/** Sorts the results of one check. `screen` gives the viewport and the picture of a failure that has none. */
export function collect(check: CheckRecord, results: readonly CheckResult[], screen: ShownOn): Judgement {
  const { kind } = check;
  const { sightings, skipped, suppressed }: Judgement = { sightings: [], skipped: [], suppressed: [] };
  for (const result of results) {
    if (result.status === "fail") {
      const { status: _status, ...failure } = result;
      sightings.push(sightingOf(check, failure, screen));
    } else if (result.status === "incomplete") skipped.push({ kind, why: result.why });
    else if (result.status === "suppressed") {
      const { exemption, example, count = 1 } = result;
      const means = check.exemptions?.find(({ name }) => name === exemption)?.means;
      suppressed.push({ kind, exemption, means, count, example: example && oneLine(example, 100) });
    }
  }
  return { sightings: groupBy(sightings, ({ key }) => key).flatMap(withoutUnnamed), skipped, suppressed };
}

/** One judgement of several, with each reason once and the counts of each exemption added up. */
export function combine(judgements: readonly Partial<Judgement>[]): Judgement {
  const skipped = judgements.flatMap((each) => each.skipped ?? []);
  const suppressed = judgements.flatMap((each) => each.suppressed ?? []);
  return {
    sightings: judgements.flatMap((each) => each.sightings ?? []),
    skipped: uniqueBy(skipped, ({ kind, why }) => `${kind} ${why}`),
    suppressed: groupBy(suppressed, ({ kind, exemption }) => `${kind} ${exemption}`).flatMap((same) =>
      same.slice(0, 1).map((first) => ({ ...first, count: same.reduce((sum, { count }) => sum + count, 0) })),
    ),
  };
}

/** A check that throws, as a user's own may, costs only its own results. */
export function resultsOf(evaluate: () => CheckResult[]): CheckResult[] {
  try {
    return [...evaluate()];
  } catch (error) {
    return [incomplete(`the check threw an error: ${oneLine(messageOf(error))}`)];
  }
}

/** An error page is told once. How a stack trace or a framework's page is laid out is not the app's to mend. */
function isPartOfErrorPage(kind: Kind, page: ErrorMessage | undefined): boolean {
  if (!page || kind === "error-page") return false;
  return page.sort === "framework" || kind === "raw-text" || (page.sort === "technical" && kind === "overflow");
}

/** A screen of format 1 holds only what failed the built-in checks, by the thresholds of that time. */
function gapsOf(check: ScreenCheck, { missing, failuresOnly }: ScreenFacts, { thresholds }: CheckSet): string[] {
  const gaps = missing.flatMap(({ fact, why }) => (check.needs.includes(fact) ? why : []));
  const isOther =
    !CHECKS.includes(check) || check.thresholds?.some((name) => thresholds[name] !== DEFAULT_THRESHOLDS[name]);
  return failuresOnly && isOther ? [...gaps, "a run of version 0.1.0 stored only what failed its own checks"] : gaps;
}

export function judgeScreen(facts: ScreenFacts, { checks = BUILT_IN, typed = [] }: JudgeOptions = {}): Judgement {
  const context = { typed, thresholds: checks.thresholds };
  const results = checksOf("screen", checks).map((check) => ({
    check,
    own: resultsOf(() => check.evaluate(facts, context)),
  }));
  const isErrorPage = results.some(({ check, own }) => check.kind === "error-page" && own[0]?.status === "fail");
  const judgements = results.map(({ check, own }) => {
    const isPart = isErrorPage && isPartOfErrorPage(check.kind, facts.errorMessage);
    const told = own.map((result) =>
      isPart && result.status === "fail" ? suppressed("on-error-page", result.summary) : result,
    );
    return collect(check, [...told, ...gapsOf(check, facts, checks).map(incomplete)], facts);
  });
  return combine([...judgements, { skipped: [...facts.skipped, ...facts.layout.skipped] }]);
}

/** One step with the screens around it, or what the app did outside any step, as when it first loaded. */
type StepRecord = ({ outcome: Outcome; before: Observation } | { events: readonly AppEvent[] }) & {
  after: Observation;
  /** The requests that were held back from the present document before now. */
  held?: readonly AppEvent[];
  guessed?: boolean;
};

function judgeUnmasked(record: StepRecord, { checks = BUILT_IN, typed = [] }: JudgeOptions): Judgement {
  const own = "outcome" in record ? { ...record, events: record.outcome.events } : { ...record, before: record.after };
  const step = { ...own, held: [...(record.held ?? []), ...own.events].filter(isHeld) };
  const context = { typed, thresholds: checks.thresholds };
  const judged = combine(
    checksOf("step", checks).map((check) =>
      collect(
        check,
        resultsOf(() => check.evaluate(step, context)),
        step.before,
      ),
    ),
  );
  return { ...judged, sightings: [...new Map(judged.sightings.map((each) => [findingId(each), each])).values()] };
}

/**
 * With `secrets` the judgement is free of them. The real facts decide what is found and how severe it is. The masked
 * ones give the words and the key, so that a finding's id does not depend on the value of a secret.
 */
export function judgeStep(record: StepRecord, options: JudgeOptions & { secrets?: Secrets } = {}): Judgement {
  const { secrets } = options;
  const found = judgeUnmasked(record, options);
  if (!secrets || Object.values(found).every((results) => results.length === 0)) return found;
  const masked = judgeUnmasked(secrets.redactDeep(record), options);
  const alike = masked.sightings.map(({ kind }) => kind).join() === found.sightings.map(({ kind }) => kind).join();
  if (!alike) return { ...masked, sightings: secrets.redactDeep(found.sightings) };
  const sightings = found.sightings.map((each, index) => ({
    ...each,
    ...masked.sightings[index],
    severity: each.severity,
  }));
  return { ...masked, sightings };
}
