// Plays the scenario phase on an app in memory, with no browser.
import { judgeTrace } from "../../../src/checks/scenario/judge-trace.js";
import { PROPERTY_CHECKS } from "../../../src/checks/scenario/kinds.js";
import { hasDialog } from "../../../src/checks/scenario/model/texts.js";
import { newMark } from "../../../src/core/mark.js";

/** Tries all that the checks propose, each on a fresh app, after a walk of one press, and gives the judgements. */
export function tryAll(open, pressed = "About") {
  const walked = open();
  const start = walked.observe();
  const { outcome, screen } = walked.step({ verb: "press", target: { name: pressed } });
  const graph = {
    capabilities: { intercepts: true, verbs: ["reload", "network", "timezone", "translate"] },
    screens: new Map([
      ["s1", start],
      ["s2", screen],
    ]),
    transitions: [{ from: "s1", to: "s2", steps: [outcome] }],
    traces: [],
  };
  const opensDialog = hasDialog(screen) && !hasDialog(start);
  const tried = new Map();
  for (const leads of [true, true, true, undefined]) {
    for (const check of PROPERTY_CHECKS) {
      for (const { id, plan, screen: first } of check
        .candidates(graph)
        .filter((it) => it.leads === leads && !tried.has(it.id))) {
        const app = open();
        if (first === "s2" && opensDialog) app.step(outcome.action);
        const trace = { plan, mark: newMark(), start: app.observe(), steps: [] };
        const steps = check.steps(trace);
        let asked = steps.next();
        for (; !asked.done; asked = steps.next(trace.steps.at(-1)))
          trace.steps.push({ label: asked.value.label, ...app.step(asked.value.action) });
        // A trace is judged as it is read from its file.
        const stored = JSON.parse(JSON.stringify({ ...trace, unfinished: !asked.value }));
        tried.set(id, { property: plan.property, ...judgeTrace(check, stored) });
        if (leads) graph.traces.push({ screen: opensDialog ? first : "s1", trace });
      }
    }
  }
  return [...tried.values()];
}

/** One line for each finding, as sightings with one key are one finding. */
export function linesOf(judgements) {
  const sightings = judgements.flatMap((judgement) => judgement.sightings).reverse();
  return [...new Map(sightings.map(({ kind, key, summary }) => [kind + key, `${kind}: ${summary}`])).values()];
}
