import { expect, test } from "vitest";
import { button, DONE, exploreFake, fakeApp, field, scripted, text } from "./fake-app.js";

function store({ total = () => "Total: NaN", verbs = ["back", "restart"] } = {}) {
  return fakeApp(
    (state) => {
      const go = (name, to = name) => button(name, () => state.stack.push(to));
      const pages = {
        home: [text("Welcome"), go("News"), go("Goods"), go("Basket"), go("Form")],
        News: [text("All quiet"), go("Home", "home")],
        Goods: [
          text(`In the basket: ${state.items ?? 0}`),
          button("Add", () => Object.assign(state, { items: 1 })),
          go("Home", "home"),
        ],
        Basket: [text(state.items ? total() : "It is empty"), go("Home", "home")],
        Form: [
          field("Name", state),
          text(state.failed && !state.Name ? "Give a name" : "Who?"),
          button("Next", () => (state.Name ? state.stack.push("Hello") : Object.assign(state, { failed: true }))),
        ],
        Hello: [text("Hello undefined"), go("Home", "home")],
      };
      return { title: state.stack.at(-1), items: pages[state.stack.at(-1)] };
    },
    { verbs },
  );
}

const WANDERING = ["News", "Home", "Basket", "Home", "Goods", "Add", "Home", "News", "Home", "Basket", DONE];
const names = (journey) => journey.steps.map((step) => step.target.name);

test("a finding's steps are cut to those that it needs, the one that left no trace on the way included", async () => {
  const { report, read } = await exploreFake(store(), { planner: scripted(...WANDERING) });
  expect(report.findings).toMatchObject([{ kind: "raw-text", confirmation: "confirmed" }]);
  expect(names(JSON.parse(read(report.findings[0].repro)))).toEqual(["Goods", "Add", "Home", "Basket"]);
});

test("what was typed stays in the way, and the failed try before it goes", async () => {
  const set = { steps: [{ action: { verb: "set", target: "Name", value: "Ada" } }] };
  const { report, read } = await exploreFake(store(), {
    planner: scripted("News", "Home", "Form", "Next", set, "Next", DONE),
  });
  expect(names(JSON.parse(read(report.findings[0].repro)))).toEqual(["Form", "Name", "Next"]);
});

test("one that does not come back is set apart as seen once", async () => {
  const app = store({ total: () => (app.inputs.includes("restart") ? "Total: 12" : "Total: NaN") });
  const { report } = await exploreFake(app, { planner: scripted(...WANDERING) });
  expect([report.findings, report.seenOnce.map((finding) => finding.confirmation)]).toEqual([[], ["seen_once"]]);
});

test("an app that cannot be restarted keeps its findings, marked as not replayed", async () => {
  const { report } = await exploreFake(store({ verbs: [] }), { planner: scripted(...WANDERING) });
  expect(report.findings).toMatchObject([{ confirmation: "not_replayed" }]);
  expect(report.coverage.notes.join()).toContain("not replayed");
});
