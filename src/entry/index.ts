import { bindCommands, type Commands } from "./library.js";

export type { AssertionContext, TestAssertion } from "../checks/assertion.js";
export type { CheckContext, CheckResult, ScreenCheck, StepCheck } from "../checks/check.js";
export type { ControlFact, ElementFact, ImageFact, ScreenFacts, TextFact } from "../checks/facts.js";
export type { Check } from "../checks/registry.js";
export type { ScenarioCheck } from "../checks/scenario/scenario.js";
export type { StepFacts } from "../checks/step/facts.js";
export type { Reply } from "../commands/command.js";
export type { StepResult, StepsResult } from "../commands/steps/perform.js";
export type { Action, Locator } from "../core/action.js";
export { EXIT, ProofwalkError } from "../core/errors.js";
export type { Finding, Kind, Severity } from "../core/finding.js";
export type { Journey } from "../core/journey.js";
export type { Outcome, Verdict } from "../core/outcome.js";
export type { Report } from "../core/report.js";
export { type CallOptions, type Commands, createProofwalk, type Proofwalk } from "./library.js";

/** Every command, as the CLI runs it: a plain target is opened and closed again, and a session lives in its helper. */
export const proofwalk: Commands = bindCommands({});
export default proofwalk;

export const {
  explore,
  plan,
  test,
  report,
  merge,
  act,
  run,
  snapshot,
  capture,
  check,
  note,
  list,
  doctor,
  sessionOpen,
  sessionList,
  sessionClose,
} = proofwalk;
