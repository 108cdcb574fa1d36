import { nodeLabel } from "../../snapshot/node-text.js";
import { type CheckResult, fail, type ScreenCheck } from "../check.js";
import { recordOf, type ScreenFacts } from "../facts.js";

function evaluate({ margins }: ScreenFacts): CheckResult[] {
  return margins.map((element) => {
    const { shape, edge, inset, control } = element;
    const where = control ? "where a touch may not reach it" : "where the system draws over it";
    return fail({
      element,
      severity: control ? "high" : "medium",
      summary: `The ${nodeLabel(recordOf(element), 40)} lies in the system's margin at the ${edge}, ${where}.`,
      measured: `its middle is less than ${inset} points from the ${edge} edge`,
      expected: "within the safe area",
      key: `${edge} ${shape}`,
      harm: 0.6,
    });
  });
}

export const unsafeArea: ScreenCheck = {
  kind: "unsafe-area",
  sort: "screen",
  severity: "medium",
  means: "A control or text lies under the status bar, a notch or the home indicator.",
  appearance: "layout",
  ofLayout: true,
  needs: ["margins"],
  evaluate,
};
