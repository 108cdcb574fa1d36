// The record of a check. The built-in checks and a user's own have the same one.
import type { Kind, Severity, Sighting } from "../core/finding.js";
import type { Thresholds } from "../heuristics/thresholds.js";
import type { AssertionWriter } from "./assertion.js";
import type { ElementFact, FactName, ScreenFacts } from "./facts.js";
import type { StepFacts } from "./step/facts.js";

/** What a check says of a defect. Its record and the screen or step give what is left out. */
export type Failure = Pick<Sighting, "summary" | "key"> &
  Partial<Omit<Sighting, "kind" | "source">> & {
    /** The element of the screen's facts that is at fault. It gives `elements` and `picture`. */
    element?: ElementFact;
  };

export type CheckResult =
  | ({ status: "fail" } & Failure)
  | { status: "pass" }
  /** The check could not tell. The report lists it as not checked. */
  | { status: "incomplete"; why: string }
  /** It would fail but for an exemption. The report counts these, and names one `example` of each. */
  | { status: "suppressed"; exemption: string; example?: string; count?: number };

export const fail = (failure: Failure): CheckResult => ({ status: "fail", ...failure });
export const incomplete = (why: string): CheckResult => ({ status: "incomplete", why });
export const suppressed = (exemption: string, example?: string): CheckResult => ({
  status: "suppressed",
  exemption,
  example,
});

/** A case that looks like a defect and is not one. */
export interface Exemption<Subject extends unknown[] = never> {
  name: string;
  /** One sentence, for the report and the reference. */
  means: string;
  applies?(...subject: Subject): unknown;
}

/** The name of the first exemption that applies. */
export function exemptionOf<Subject extends unknown[]>(
  exemptions: readonly Exemption<Subject>[],
  ...subject: Subject
): string | undefined {
  return exemptions.find((exemption) => exemption.applies?.(...subject))?.name;
}

export interface CheckRecord {
  /** In lower case with hyphens. The ids of its findings begin with it. */
  kind: Kind;
  /** The severity of a failure that gives none. */
  severity: Severity;
  /** What a finding of this kind means, in one sentence: for the reference, SARIF and the critic. */
  means: string;
  exemptions?: readonly Exemption[];
  /** A picture can show it, so a model may report it. Kinds with the same word here are easily mistaken for each other. */
  appearance?: string;
  /** It is a fault of layout, which the report lists after broken behaviour. */
  ofLayout?: boolean;
  /** An app tends to have these by the dozen, so the report folds all but the high ones under this heading. */
  foldedAs?: string;
  /** The screen is wrong as a whole, so a mended one need not resemble it. */
  replacesScreen?: boolean;
  /** Writes the assertion of an exported Playwright test. Without one, that test fails until someone writes it. */
  assert?: AssertionWriter;
}

export interface CheckContext {
  thresholds: Thresholds;
  /** What the run itself has entered. The app is right to show that as it came. */
  typed: readonly string[];
}

/** Judges the facts of one screen. `evaluate` is pure: `report` calls it again on a saved run. No result is a pass. */
export interface ScreenCheck extends CheckRecord {
  sort: "screen";
  /** Where one of these could not be gathered in full, the check is incomplete. */
  needs: readonly FactName[];
  /** The adjustable thresholds that it judges by. */
  thresholds?: readonly (keyof Thresholds)[];
  evaluate(screen: ScreenFacts, context: CheckContext): CheckResult[];
}

/** Judges one step, or what the app did outside any step, with the screens around it. */
export interface StepCheck extends CheckRecord {
  sort: "step";
  evaluate(step: StepFacts, context: CheckContext): CheckResult[];
}

/** A kind that nothing measures: a model, a note or a test case states it. */
export interface StatedKind extends CheckRecord {
  sort: "stated";
}

/** The failure, unless an exemption applies. */
export const failUnless = (exemption: string | undefined, failure: Failure): CheckResult =>
  exemption ? suppressed(exemption, failure.element?.name || failure.summary) : fail(failure);
