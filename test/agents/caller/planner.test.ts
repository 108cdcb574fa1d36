import { expect, it } from "vitest";
import { CallerPlanner } from "../../../src/agents/caller/planner.js";

const press = (x) => ({ verb: "press", target: { x, y: 5 } });
const outcome = (verdict, more = {}) => ({ verdict, action: press(0), ...more });

/** A planner whose caller asks for three presses and then ends, on a desktop app. */
function mission({ degenerate = false, allowCursor = false } = {}) {
  const shown = [];
  const planner = new CallerPlanner({}, ({ turn, answer }) => {
    shown.push(turn.outcomes.map(({ verdict }) => verdict));
    answer({ actions: [1, 2, 3].map(press), done: "Done" });
  });
  const viewer = { executor: { capabilities: { verbs: ["press", "cursorclick"] } } };
  const turn = { observation: { degenerate }, policy: { allowCursor }, viewer, signal: new AbortController().signal };
  return { shown, next: (...outcomes) => planner.next({ ...turn, outcomes }) };
}

it("goes on after a press on a bare point that shows nothing, and tells all verdicts together", async () => {
  const { next, shown } = mission();
  await next();
  const rest = await next(outcome("no_effect", { rawPoint: { x: 1, y: 5 } }));
  expect(rest.steps.map(({ action }) => action.target.x)).toEqual([2, 3]);
  await next(outcome("not_found"));
  expect(shown).toEqual([[], ["no_effect", "not_found"]]);
});

it("stops a turn at a control that does nothing, and does not end the mission", async () => {
  const { next, shown } = mission();
  await next();
  expect((await next(outcome("no_effect"))).end).toBeUndefined();
  expect(shown.at(-1)).toEqual(["no_effect"]);
});

it.each([
  [{ degenerate: true, allowCursor: true }, "cursorclick"],
  [{ degenerate: true }, "press"],
  [{ allowCursor: true }, "press"],
])("with %j, a press is made as a %s", async (app, verb) => {
  expect((await mission(app).next()).steps[0].action.verb).toBe(verb);
});
