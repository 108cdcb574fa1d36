import type { Action } from "../../core/action.js";
import type { Picture, Sighting } from "../../core/finding.js";
import type { Box } from "../../core/geometry.js";
import { succeeded } from "../../core/outcome.js";
import { actionText } from "../../snapshot/action-text.js";
import { incomplete } from "../check.js";
import { collect, combine, type Judgement, resultsOf } from "../judge.js";
import { BUILT_IN, checkOf } from "../registry.js";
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
}

export function judgeTrace(check: ScenarioCheck, trace: ScenarioTrace, checks = BUILT_IN): TraceJudgement {
  const { thresholds } = checks;
  const typed = trace.steps.flatMap(({ outcome: { action } }) => (action.verb === "set" ? action.value : []));
  const results: ScenarioResult[] = trace.stopped
    ? [incomplete(`a scenario was cut short: ${trace.stopped}`)]
    : resultsOf(() => check.evaluate(trace, { thresholds, typed }));
  const stepsOf = new Map<Sighting, Action[]>();
  const contrastOf = new Map<Sighting, Contrast>();
  const pictureAt = (at: number) => (at < 0 ? trace.picture : trace.steps[at]?.picture);
  const judgements = results.flatMap(({ kind, at = trace.steps.length - 1, steps, assert, contrast, ...result }) => {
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
      if (assert) sighting.assertion = actionText(assert);
      stepsOf.set(sighting, [...(steps ?? made).map(({ outcome }) => outcome.replay), ...(assert ? [assert] : [])]);
      if (other) contrastOf.set(sighting, { picture: other, boxes: contrast.boxes, isEarlier: contrast.at < at });
    }
    return judgement;
  });
  return { ...combine(judgements), stepsOf, contrastOf };
}
