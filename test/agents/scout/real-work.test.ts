import { expect, test } from "vitest";
import { coverageGate } from "../../../src/commands/run/min-coverage.js";
import { namesLanguage } from "../../../src/heuristics/language-names.js";
import { demoLoginOn } from "../../../src/snapshot/page/demo-login.js";
import { PageView } from "../../../src/snapshot/page/view.js";
import { excludedPath } from "../../../src/step/exclude.js";
import { button, DONE, exploreFake, fakeApp, field, scripted, text } from "../../run/fake-app.js";
import { node, screenOf } from "../../support/fake-app.js";

const deadControls = ({ findings }) =>
  findings.filter(({ kind }) => kind === "dead-control").map(({ elements }) => elements[0].name);

test("a choice that was made already is pressed again after its neighbour, and only a dead control is reported", async () => {
  const app = fakeApp((state) => ({
    title: "Colours",
    items: [
      ...["Red", "Blue"].map((name) => button(name, () => (state.colour = name))),
      button("Mix"),
      text(`Painted ${state.colour ?? "Red"}`),
    ],
  }));
  const { report } = await exploreFake(app);
  expect(app.inputs.slice(0, 3)).toEqual(["press Red", "press Blue", "press Red"]);
  expect(deadControls(report)).toEqual(["Mix"]);
});

test("Next on the only page is not dead", async () => {
  const pager = (label) => fakeApp(() => ({ title: "List", items: [text(label), button("Next")] }));
  const runs = await Promise.all(["Page 1 of 1", "Page 1 of 12"].map((label) => exploreFake(pager(label))));
  expect(runs.map(({ report }) => deadControls(report))).toEqual([[], ["Next"]]);
});

test("the one dot of a carousel is not dead, and a button beside it is", async () => {
  const dot = button("The throne room", undefined, { box: { x: 10, y: 10, width: 16, height: 16 } });
  const { report } = await exploreFake(
    fakeApp(() => ({ title: "Tour", items: [dot, text("Room 1 of 1"), button("Listen")] })),
  );
  expect(deadControls(report)).toEqual(["Listen"]);
});

function tripForm(saved) {
  return fakeApp((state) => {
    const choose = (name) => button(name, () => Object.assign(state, { kind: name, open: false }), { role: "option" });
    const save = () => {
      state.error = !state.kind ? "Choose a kind" : !state.Phone?.startsWith("+") ? "Phone must start with +" : "";
      if (!state.error) saved.push([state.Title, state.kind, state.Phone]);
      state.done = !state.error;
    };
    const kind = button("Kind", () => (state.open = true), { role: "combobox", value: state.kind });
    const form = [
      field("Title", state),
      kind,
      field("Phone", state),
      button("Save", save),
      ...(state.error ? [text(state.error)] : []),
    ];
    return {
      title: "Trip",
      items: state.done ? [text("Saved")] : state.open ? [choose("Select one"), choose("Hike")] : form,
    };
  });
}

test("it fills a custom select, mends the field that a refusal names, and counts the form as completed", async () => {
  const saved = [];
  const { report } = await exploreFake(tripForm(saved), { confirm: false });
  expect(saved[0]).toEqual([expect.stringMatching(/proofwalk\d{5}/), "Hike", "+12025550143"]);
  expect(report.coverage.forms).toMatchObject([{ completed: true }]);
});

test("an excluded element is never pressed, and is listed", async () => {
  const app = fakeApp((state) => ({
    title: "Home",
    items: [button("Stay", () => (state.n = 1)), text(`Seen ${state.n ? "once" : "never"}`), button("Billing")],
  }));
  const { report } = await exploreFake(app, { policy: { exclude: ["button:Billing"] } });
  expect(app.inputs).not.toContain("press Billing");
  expect(report.coverage.untried).toMatchObject([{ control: 'button "Billing"', why: "excluded" }]);
});

test("an excluded path covers what lies under it, and no path that only starts like it", () => {
  const covered = (path) => excludedPath(`http://app.test${path}`, { exclude: ["/admin/", "Save"] }) !== undefined;
  expect(["/admin", "/admin/users?page=2", "/#/admin/x", "/administrators", "/Save"].map(covered)).toEqual([
    true,
    true,
    true,
    false,
    false,
  ]);
});

test.each([
  ["Demo: ann@shop.example / secret1", { user: "ann@shop.example", password: "secret1" }],
  ["Test account Username: admin Password: letmein", { user: "admin", password: "letmein" }],
  ["Write to help@shop.example. Password: forgotten?", undefined],
])("%s", (said, login) => {
  expect(demoLoginOn(new PageView(screenOf([node("text", said)])))).toEqual(login);
});

test("a language is known by its own name", () => {
  expect(["Deutsch", "Bahasa Indonesia", "简体中文", "Settings"].map(namesLanguage)).toEqual([true, true, true, false]);
});

test("--min-coverage compares the visited routes with a share, or with the baseline's", () => {
  const report = (...visits) => ({ coverage: { routes: visits.map((visited) => ({ route: "/", visited })) } });
  expect([50, 51].map((least) => coverageGate(least)(report(true, false)))).toEqual([
    undefined,
    expect.stringContaining("1 of 2"),
  ]);
  expect(coverageGate("baseline", { report: report(true, true) })(report(true))).toContain("2 in the baseline");
  expect(() => coverageGate("baseline")).toThrow("needs a --baseline");
});

test("a button that has nothing to do in an empty deck is pressed again in a full one", async () => {
  const app = fakeApp((state) => {
    const cards = state.full
      ? [text(`Card ${"ABC"[state.at ?? 0]}`), text("Three cards"), text("Verbs")]
      : [text("Empty")];
    const shuffle = () => Object.assign(state, state.full && { at: ((state.at ?? 0) + 1) % 3 });
    return {
      title: "Decks",
      items: [button("Shuffle", shuffle), ...cards, text("Decks"), button("Verbs", () => (state.full = true))],
    };
  });
  const { report } = await exploreFake(app);
  expect(app.inputs.slice(0, 3)).toEqual(["press Shuffle", "press Verbs", "press Shuffle"]);
  expect(deadControls(report)).toEqual([]);
});

test("a form's button is dead only if it does nothing once every field is filled in", async () => {
  const form = (create) =>
    fakeApp((state) => ({
      title: "Schedule",
      items: state.done
        ? [text("Created")]
        : [field("Title", state), field("Room", state), button("Create", () => create(state))],
    }));
  const needsBoth = (state) => Object.assign(state, { done: Boolean(state.Title && state.Room) });
  const runs = await Promise.all([needsBoth, () => {}].map((create) => exploreFake(form(create))));
  expect(runs.map(({ report }) => deadControls(report))).toEqual([[], ["Create"]]);
});

test("a model's press on the choice that is made already is tried in another state by its replay", async () => {
  const app = fakeApp((state) => ({
    title: "Entry",
    items: [
      ...["Expense", "Income"].map((name) => button(name, () => (state.sort = name))),
      button("Split"),
      text(`New ${state.sort ?? "Expense"}`),
    ],
  }));
  const { report } = await exploreFake(app, { planner: scripted("Expense", "Split", DONE) });
  expect(deadControls(report)).toEqual(["Split"]);
  expect(report.findings[0].steps.slice(1)).toEqual([expect.stringContaining("Split")]);
});
