import type { Action } from "../../core/action.js";
import type { Sighting } from "../../core/finding.js";
import { incomplete } from "../check.js";
import { collect, combine, type Judgement, resultsOf } from "../judge.js";
import { BUILT_IN } from "../registry.js";
import type { ScenarioCheck, ScenarioResult, ScenarioTrace } from "./scenario.js";

export interface TraceJudgement extends Judgement {
  /** The steps that show each sighting, from the scenario's first screen. */
  stepsOf: Map<Sighting, Action[]>;
}

export function judgeTrace(check: ScenarioCheck, trace: ScenarioTrace, { thresholds } = BUILT_IN): TraceJudgement {
  const last = trace.steps.at(-1);
  const typed = trace.steps.flatMap(({ outcome: { action } }) => (action.verb === "set" ? action.value : []));
  const results: ScenarioResult[] = trace.stopped
    ? [incomplete(`a scenario was cut short: ${trace.stopped}`)]
    : resultsOf(() => check.evaluate(trace, { thresholds, typed }));
  const stepsOf = new Map<Sighting, Action[]>();
  const judgements = results.map(({ steps = trace.steps, ...result }) => {
    const judgement = collect(check, [result], last?.screen ?? trace.start);
    for (const sighting of judgement.sightings) {
      sighting.picture ??= last?.picture;
      stepsOf.set(
        sighting,
        steps.map(({ outcome }) => outcome.replay),
      );
    }
    return judgement;
  });
  return { ...combine(judgements), stepsOf };
}
