import { expect, test } from "vitest";
import { button, exploreFake, fakeApp, field, text } from "../../run/fake-app.js";

const CONTACTS = Array.from({ length: 26 }, (_, at) => `${String.fromCharCode(65 + at)}nders Berg`);

function phone(options?) {
  return fakeApp((state) => {
    const open = (to) => () => Object.assign(state, { top: 0 }).stack.push(to);
    const row = (name, to = name) => ({ ...button(name, open(to)), role: "listitem" });
    const here = state.stack.at(-1);
    const pages = {
      home: [row("People"), row("Settings"), row("Profile"), row("Kasse"), button("Logg ut", open("Gone"))],
      People: [...CONTACTS.map((name) => row(name, "Person")), button("Archive", open("Archive"))],
      Person: [text("A person"), button("Delete contact", open("Gone"))],
      Archive: [text("Nobody is archived")],
      Settings: [row("Display"), row("Sound"), row("Privacy"), row("Storage"), row("About")],
      Profile: [
        field("Email", state),
        field("Phone", state),
        button("Continue", () => open(/@/.test(state.Email) && /^\d+$/.test(state.Phone) ? "Saved" : "Refused")()),
      ],
    };
    return {
      title: here,
      items: pages[here] ?? [text(`This is ${here}`), button(`${here} help`, open("Help"))],
      scrolls: here === "People",
    };
  }, options);
}

const titles = (report) => [...new Set(report.screens.map((screen) => screen.title))].sort();
const whys = (report) => Object.fromEntries(report.coverage.untried.map(({ control, why }) => [control, why]));

test("on a phone it reaches every screen, scrolls, samples rows, tries forms and never backs out of the app", async () => {
  const app = phone();
  const { report } = await exploreFake(app, { confirm: false });
  expect(report.status).toBe("completed");
  expect(titles(report).join(" ")).toBe(
    "About Archive Display Help Kasse People Person Privacy Profile Refused Saved Settings Sound Storage home",
  );
  expect(app.inputs.filter((input) => input.endsWith("Berg")).length).toBeLessThan(8);
  expect(whys(report)).toMatchObject({ 'button "Logg ut"': "irreversible", 'button "Delete contact"': "irreversible" });
  expect(Object.values(whys(report))).toContain("sampled");
  expect(report.steps.length).toBeLessThan(70);
});

test("it goes first to what the mission names, and lists the rest as out of budget", async () => {
  const app = phone();
  const { report } = await exploreFake(app, { mission: "finn feil i kassen", limits: { steps: 1 } });
  expect(app.inputs).toEqual(["press Kasse"]);
  expect(whys(report)).toMatchObject({ 'listitem "People"': "budget", 'button "Kasse help"': "budget" });
});

test.each([
  [{ status: "rejected", guard: "unsupported" }, 1],
  [{ status: "intercepted" }, 2],
])("controls that answer %j do not end the walk", async (refusal, tries) => {
  const names = ["Angle", "Word size", "Rates", "Precision"];
  const items = [...names.map((name) => button(name, undefined, { refusal })), button("Help", () => {})];
  const app = fakeApp(() => ({ title: "Preferences", items }));
  const { report } = await exploreFake(app, { confirm: false, mission: names.join(" ") });
  expect(report.status).toBe("completed");
  expect(app.inputs.filter((input) => input === "press Angle")).toHaveLength(tries);
  expect(app.inputs).toContain("press Help");
  expect(whys(report)).toMatchObject({ 'button "Angle"': "unreachable" });
});

test("--allow-destructive lets it press what looks irreversible", async () => {
  const { report } = await exploreFake(phone(), { confirm: false, policy: { allowDestructive: true } });
  expect(titles(report)).toContain("Gone");
});

test("with no way back it says what it could not reach", async () => {
  const { report } = await exploreFake(phone({ verbs: [] }), { confirm: false });
  expect(Object.values(whys(report))).toContain("unreachable");
});

test("on a desktop it uses the menu verb, and leaves the user's document and windows alone", async () => {
  const menus = [
    "File>Save",
    "File>Quit",
    "Edit>Paste",
    "Edit>Move>Line Up",
    "View>Full Screen",
    "Help>About",
    ...CONTACTS.map((name) => `View>Type>${name}`),
  ];
  const app = fakeApp(
    (state) => ({
      title: state.dialog2 ? "Options" : "Editor",
      items: state.dialog2
        ? [
            { role: "dialog", name: "Options", modal: true },
            button("Cancel", () => Object.assign(state, { dialog2: false })),
          ]
        : [
            button("Minimize"),
            button("Close"),
            button("Options", () => Object.assign(state, { dialog2: true })),
            field("Text", state, { multiline: true }),
          ],
    }),
    {
      surface: "desktop",
      userFiles: true,
      verbs: ["menu"],
      queries: { menus: async () => menus.map((path) => ({ path: path.split(">"), disabled: false })) },
    },
  );
  const { report } = await exploreFake(app);
  expect(app.inputs.filter((input) => !input.includes("Type")).sort()).toEqual([
    "menu Help>About",
    "press Cancel",
    "press Options",
  ]);
  expect(app.inputs.filter((input) => input.includes("Type"))).toHaveLength(2);
  expect(whys(report)).toMatchObject({
    'button "Close"': "irreversible",
    'menu item "File > Save"': "irreversible",
    'menu item "Edit > Paste"': "writes",
  });
});

test("in a file chooser it presses nothing but the way out", async () => {
  const app = fakeApp(
    (state) => ({
      title: state.choosing ? "Attach" : "Editor",
      items: state.choosing
        ? [
            { role: "dialog", name: "Attach", modal: true },
            field("File name:", state),
            button("Parent Directory"),
            button("Open"),
            button("Cancel", () => Object.assign(state, { choosing: false })),
          ]
        : [button("Attach", () => Object.assign(state, { choosing: true }))],
    }),
    { surface: "desktop", userFiles: true },
  );
  await exploreFake(app);
  expect(app.inputs).toEqual(["press Attach", "press Cancel"]);
});

test("it declines a confirmation unless the data can be restored, and ends a storm of dialogs", async () => {
  const asking = (message, again) =>
    fakeApp(
      (state) => {
        if (again && state.asked) state.dialog = { type: "alert", message };
        return {
          title: "Ask",
          items: [button("Tidy up", () => Object.assign(state, { asked: true, dialog: { type: "confirm", message } }))],
        };
      },
      { verbs: [] },
    );
  const [risky, mild, restored] = ["Delete all notes?", "Sure?", "Sure?"].map((message) => asking(message, false));
  await Promise.all([exploreFake(risky), exploreFake(mild), exploreFake(restored, { policy: { resets: true } })]);
  expect([risky, mild, restored].map(({ inputs }) => inputs[1])).toEqual([
    "dialog dismiss",
    "dialog dismiss",
    "dialog accept",
  ]);
  const { report } = await exploreFake(asking("Hello", true));
  expect([report.status, report.steps.length < 10]).toEqual(["step_limit", true]);
});
