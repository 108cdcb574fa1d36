// What real toolkits report, and the checks must not take for a defect.
import { expect, it } from "vitest";
import type { RawElement } from "../../../executors/desktop/protocol.js";
import { describe } from "../../../executors/desktop/view/describe.js";
import { judgeStep } from "../../../src/checks/judge.js";
import type { Observation, UiNode } from "../../../src/core/observation.js";
import { surveyOfTree } from "../../../src/gather/content/tree-survey.js";

const box = { x: 0, y: 0, width: 80, height: 30 };
const element = (facts: Partial<RawElement>) =>
  ({ nativeRole: "", name: "", enabled: true, visible: true, actions: [], children: [], ...facts }) as RawElement;

function windowWith(facts: Partial<RawElement>): Observation {
  const node = { ...describe(element(facts)), handle: "1", box, visibility: "visible" } as UiNode;
  return { presence: "running", title: "", viewport: box, scale: 1, windowOrigin: box, nodes: [node] };
}

it("tells a greyed label from a faint one", () => {
  expect(describe(element({ role: "static_text", name: "Size:", enabled: false }))?.disabled).toBe(true);
});

it.each([
  [{ role: "button" }, true],
  [{ role: "button", description: "Next (F3)" }, false],
  [{ role: "text_area", editable: true }, false],
])("takes %o for unnamed: %s", (facts, unnamed) => {
  expect(surveyOfTree(windowWith(facts)).controls).toMatchObject([{ unnamed }]);
});

it("does not call a tab unnamed that GTK 4 lists under the window's title", () => {
  const seen = windowWith({ role: "tab" });
  seen.nodes[0].parent = "0";
  seen.nodes.unshift({ handle: "0", role: "tablist", name: "", box, visibility: "visible" });
  seen.nodes.push({ handle: "2", role: "text", name: "Preferences", box, visibility: "visible" });
  expect(surveyOfTree(seen).controls).toMatchObject([{ unnamed: false }]);
});

it.each([
  [{ role: "button", name: "Greet" }, 1],
  [{ role: "button", name: "Find" }, 0],
  [{ role: "button", name: "Help" }, 0],
  [{ role: "tab", name: "Untitled", focused: true }, 0],
])("finds %o dead %i times when a press shows nothing", (facts, times) => {
  const before = windowWith(facts);
  const outcome = { verdict: "no_effect", action: { verb: "press" }, element: { ...before.nodes[0], selector: "" } };
  expect(judgeStep({ outcome: { ...outcome, events: [] }, before, after: before }).sightings).toHaveLength(times);
});
