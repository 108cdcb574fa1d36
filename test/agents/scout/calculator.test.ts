import { expect, test } from "vitest";
import { button, exploreFake, fakeApp, field, text } from "../../run/fake-app.js";

/** As on a real one, + shows nothing, and nor does C on 0. */
function calculator({ clears = true } = {}) {
  const state = { shown: "0", first: 0, fresh: true };
  const show = (shown: string, fresh = true) => void Object.assign(state, { shown, fresh });
  const keys = [
    button("C", () => clears && show("0")),
    button("+", () => void Object.assign(state, { first: Number(state.shown), fresh: true })),
    button("=", () => show(String(state.first + Number(state.shown)))),
    ...[..."0123456789"].map((digit) => button(digit, () => show(state.fresh ? digit : state.shown + digit, false))),
  ];
  const placed = keys.map((key, at) => ({
    ...key,
    box: { x: 48 * (at % 4), y: 60 + 48 * (at >> 2), width: 44, height: 44 },
  }));
  return fakeApp(() => ({ title: "Calculator", items: [text(state.shown), ...placed] }));
}

test.concurrent.each([
  [true, []],
  [false, ['"C"']],
])("on a calculator it does a sum, and calls C dead only if it is (it clears: %s)", async (clears, dead) => {
  const app = calculator({ clears });
  const { report } = await exploreFake(app, { confirm: false });
  expect(app.inputs.slice(0, 4)).toEqual(["press 7", "press +", "press 5", "press ="]);
  const findings = report.findings.filter(({ kind }) => kind === "dead-control");
  expect(findings.map(({ summary }) => /".*"/.exec(summary)[0])).toEqual(dead);
});

test("it leaves the menu bar showing, and only opens and cancels the toolkit's font chooser", async () => {
  const app = fakeApp(
    (state) => ({
      title: state.choosing ? "Pick a Result Font" : "Preferences",
      items: state.choosing
        ? [button("Serif"), button("Select"), button("Cancel", () => Object.assign(state, { choosing: false }))]
        : [button("Show menu bar"), button("Sans", () => Object.assign(state, { choosing: true }))],
    }),
    {
      ...{ surface: "desktop", userFiles: true, verbs: ["menu"] },
      queries: { menus: async () => [{ path: ["View", "Show menu bar"], disabled: false }] },
    },
  );
  await exploreFake(app);
  expect(app.inputs).toEqual(["press Sans", "press Cancel"]);
});

test("a native form's button is not dead for ignoring empty fields", async () => {
  const app = fakeApp((state) => ({
    title: "Constants",
    items: [field("Name", state), field("Value", state), button("Add")],
  }));
  const { report } = await exploreFake(app, { confirm: false, limits: { steps: 1 } });
  expect([app.inputs[0], report.findings]).toEqual(["press Add", []]);
});
