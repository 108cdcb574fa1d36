import type { Finding } from "../../core/finding.js";
import type { Observation, UiNode } from "../../core/observation.js";
import { describeScreen, missingTexts, missingWords, whyElsewhere } from "../../snapshot/same-place.js";
import { expectedOf } from "../reached.js";

export interface RecheckArrival {
  /** The screen on which the run saw the defect, and the one that the replay came to. */
  stored: Observation;
  now: Observation;
  /** The element at fault as it shows now, or false if it does not. Undefined for a finding with no element. */
  element?: UiNode | false;
  /** A step that had no effect in the replay. */
  idleStep?: string;
}

/** So many texts may have gone along with an element that was taken out. */
const MAY_GO = 1;

/** Why this is not the screen of the finding, or undefined if it is. */
export function whyNotThere(finding: Pick<Finding, "kind" | "elements">, arrival: RecheckArrival): string | undefined {
  const { element, idleStep } = arrival;
  const [then, now] = [describeScreen(arrival.stored), describeScreen(arrival.now)];
  const expected = expectedOf(finding);
  const gone = expected.broken ? [] : missingTexts(then, now, expected);
  if (idleStep && (gone.length > 0 || element === false)) return `${idleStep} had no effect`;
  if (element === false && gone.length > MAY_GO) return `its element does not show, and ${missingWords(gone)}`;
  const mayBeEmpty = Boolean(element && element.name !== "" && element.name === finding.elements[0]?.name);
  return whyElsewhere(then, now, { ...expected, mayBeEmpty });
}
