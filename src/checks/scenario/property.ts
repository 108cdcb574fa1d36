// A property is one thing that a sound app does, with the steps that test it. It may be broken in ways of several kinds.
import type { Action, ExactVerb } from "../../core/action.js";
import type { Kind } from "../../core/finding.js";
import type { Observation, UiNode } from "../../core/observation.js";
import type { Outcome } from "../../core/outcome.js";
import type { Failure } from "../check.js";
import type { ScenarioResult, ScenarioSteps, ScenarioTrace } from "./scenario.js";
import type { Tester } from "./tester.js";

export type { ScenarioResult as Result, ScenarioSteps as Steps, ScenarioTrace as Trace };

/** What the walk and the first round of scenarios have seen. */
export interface Seen {
  screens: { id: string; observation: Observation }[];
  /** Each with the last of its steps. */
  transitions: { from: string; to: string; before: Observation; after: Observation; outcome: Outcome }[];
  traces: readonly { screen: string; trace: ScenarioTrace }[];
  verbs: readonly ExactVerb[];
  /** The app loads pages or data as it goes, so its records are likely to be on its server. */
  hasServer: boolean;
  /** A change to a record that was there before can be held back, so it may be tried. */
  isGuarded: boolean;
  isPhone: boolean;
  /** Its scripts send requests, which can be failed. */
  fetches: boolean;
}

/** Those of one property that were not cut short. */
export const tracesOf = <Plan>({ traces }: Seen, name: string) =>
  traces.filter(({ trace }) => !trace.stopped && (trace.plan as { property?: string }).property === name) as {
    screen: string;
    trace: ScenarioTrace<Plan>;
  }[];

export interface Candidate<Plan> {
  /** Of those with one id, only the first is tried. */
  id: string;
  title: string;
  screen: string;
  /** From 0 to 100: what it is likely to find, for the steps that it costs. */
  priority: number;
  plan: Plan;
}

export interface Property<Plan> {
  /** Stored plans name it. */
  name: string;
  /** The kind under which it is listed where it was not tried. */
  kind: Kind;
  /** Other properties propose their steps from its traces. */
  leads?: boolean;
  /** What each further try is worth, as a share of the last, where one piece of code is likely to serve them all. */
  repeated?: number;
  /** However often it fails, an app gets one finding of it. */
  hasOneCause?: boolean;
  /** The screen before a step whose label begins with one of these words may be the other side of a finding's picture. */
  pictureBefore?: readonly string[];
  candidates(seen: Seen): Candidate<Plan>[];
  /** Says whether it came far enough to be judged. */
  steps(tester: Tester, plan: Plan): ScenarioSteps<boolean>;
  evaluate(trace: ScenarioTrace<Plan>): ScenarioResult[];
}

export interface Defect extends Pick<Failure, "key" | "severity" | "summary" | "measured" | "expected"> {
  /** What to box on the screen that shows it. */
  nodes?: UiNode[];
  /** The screen to show beside that one, by the place of its step in the trace: -1 for the start. */
  contrast?: { at: number; nodes: UiNode[] };
  /** It holds once the defect is mended. */
  assert?: Action;
}

/** A defect that shows after the step at this place in the trace. */
export function failure(
  kind: Kind,
  { at }: { at: number },
  { nodes = [], contrast, ...defect }: Defect,
): ScenarioResult {
  const elements = nodes.map(({ role, name, text = name, box }) => ({
    role,
    name,
    text,
    selector: `${role}:${name}`,
    box,
  }));
  const other = contrast && { at: contrast.at, boxes: contrast.nodes.map(({ box }) => box) };
  return { status: "fail", kind, at, elements, contrast: other, ...defect };
}

export const incomplete = (kind: Kind, why: string): ScenarioResult => ({ status: "incomplete", kind, why });

export const suppressed = (kind: Kind, exemption: string, example?: string): ScenarioResult => ({
  status: "suppressed",
  kind,
  exemption,
  example,
});
