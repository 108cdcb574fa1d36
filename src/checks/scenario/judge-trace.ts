import type { Action } from "../../core/action.js";
import type { AppEvent } from "../../core/events.js";
import type { Picture, Sighting } from "../../core/finding.js";
import type { Box } from "../../core/geometry.js";
import { succeeded } from "../../core/outcome.js";
import { actionText } from "../../snapshot/action-text.js";
import { incomplete } from "../check.js";
import { collect, combine, type Judgement, judgeStep, resultsOf } from "../judge.js";
import { BUILT_IN, type CheckSet, checkOf } from "../registry.js";
import type { ScenarioCheck, ScenarioResult, ScenarioTrace } from "./scenario.js";

/** The screen that is shown beside a finding's own. */
export interface Contrast {
  picture: Picture;
  boxes: Box[];
  isEarlier: boolean;
}

export interface TraceJudgement extends Judgement {
  /** The steps that show each sighting, from the scenario's first screen. */
  stepsOf: Map<Sighting, Action[]>;
  contrastOf: Map<Sighting, Contrast>;
  planOf: Map<Sighting, unknown>;
}

const isFault = (event: AppEvent): boolean =>
  event.type === "page-error" || (event.type === "request" && (event.status ?? 0) >= 500);

/** The uncaught errors and server errors of a scenario's steps, up to the first step that upsets the app on purpose. */
function faultsIn({ start, steps }: ScenarioTrace, checks: CheckSet): ScenarioResult[] {
  const upset = steps.findIndex(({ outcome }) => /^(network|translate)$/.test(outcome.action.verb));
  return (upset < 0 ? steps : steps.slice(0, upset)).flatMap(({ outcome, late, screen }, at) => {
    const events = [...outcome.events, ...late].filter((it) => it.type !== "request" || isFault(it));
    if (!events.some(isFault)) return [];
    const held = steps.slice(0, at).flatMap((step) => [...step.outcome.events, ...step.late]);
    const record = { outcome: { ...outcome, events }, before: steps[at - 1]?.screen ?? start, after: screen, held };
    return judgeStep(record, { checks })
      .sightings.filter(({ kind }) => kind === "page-error" || kind === "failed-request")
      .map((sighting) => ({ ...sighting, status: "fail" as const, at }));
  });
}

export function judgeTrace(check: ScenarioCheck, trace: ScenarioTrace, checks = BUILT_IN): TraceJudgement {
  const { thresholds } = checks;
  const typed = trace.steps.flatMap(({ outcome: { action } }) => (action.verb === "set" ? action.value : []));
  const results: ScenarioResult[] = trace.stopped
    ? [incomplete(`a scenario was cut short: ${trace.stopped}`)]
    : [...resultsOf(() => check.evaluate(trace, { thresholds, typed })), ...faultsIn(trace, checks)];
  const stepsOf = new Map<Sighting, Action[]>();
  const contrastOf = new Map<Sighting, Contrast>();
  const planOf = new Map<Sighting, unknown>();
  const pictureAt = (at: number) => (at < 0 ? trace.picture : trace.steps[at]?.picture);
  const judgements = results.flatMap(
    ({ kind, plan, at = trace.steps.length - 1, steps, assert, contrast, ...result }) => {
      const own = kind ? checkOf(kind, checks) : check;
      if (!own) return [];
      const judgement = collect(own, [result], trace.steps[at]?.screen ?? trace.start);
      // An earlier step that changed nothing would end a journey.
      const made = trace.steps
        .slice(0, at + 1)
        .filter(({ outcome }, place) => place === at || succeeded(outcome.verdict));
      const other = contrast && pictureAt(contrast.at);
      for (const sighting of judgement.sightings) {
        sighting.picture ??= pictureAt(at) ?? trace.steps.at(-1)?.picture;
        planOf.set(sighting, plan ?? trace.plan);
        if (assert) sighting.assertion = actionText(assert);
        stepsOf.set(sighting, [...(steps ?? made).map(({ outcome }) => outcome.replay), ...(assert ? [assert] : [])]);
        if (other) contrastOf.set(sighting, { picture: other, boxes: contrast.boxes, isEarlier: contrast.at < at });
      }
      return judgement;
    },
  );
  return { ...combine(judgements), stepsOf, contrastOf, planOf };
}
