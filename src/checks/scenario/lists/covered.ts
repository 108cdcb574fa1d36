// A control that shows only under the pointer is not there when its screen is measured, so a scenario finds what covers it.
import { quote } from "../../../core/text.js";
import { treeOf } from "../../../snapshot/tree.js";
import { hasDialog } from "../model/texts.js";
import { failure, type Result, type Trace } from "../property.js";
import { pageOf } from "./row-controls.js";

/** A row's control took no press, because something with no text and no role lies over it. */
export function judgeCovered({ start, steps }: Trace): Result[] {
  const at = steps.findIndex(({ outcome }) => outcome.verdict === "intercepted");
  const [step, before] = [steps[at], steps[at - 1]?.screen ?? start];
  if (!step || hasDialog(before)) return [];
  const { action, replay, summary } = step.outcome;
  if (action.verb !== "press" || replay.verb !== "press" || typeof action.target !== "object") return [];
  const control = "handle" in action.target ? treeOf(before).get(action.target.handle) : undefined;
  if (control?.visibility !== "covered" || control.coveredBy) return [];
  const label = control.name || control.description || "";
  // One that every row shows is measured with its screen.
  if (before.nodes.filter(({ name, description }) => (name || description) === label).length > 1) return [];
  const covered = failure(
    "obscured-control",
    { at },
    {
      key: `row ${pageOf(before)}`,
      summary: `The button ${quote(label)} of a row cannot be pressed: another element lies over it.`,
      measured: summary.replace(/, so nothing was sent$/, ""),
      expected: "a press on a control reaches it",
      nodes: [control],
      assert: { verb: "hover", target: replay.target },
    },
  );
  return [{ ...covered, steps: steps.slice(0, at) }];
}
