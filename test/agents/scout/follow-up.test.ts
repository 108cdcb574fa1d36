import { expect, test } from "vitest";
import { sampleFor } from "../../../src/core/sample-files.js";
import { MoveRanking } from "../../../src/run/frontier/ranking.js";
import { DeclaredRoutes } from "../../../src/run/frontier/routes.js";
import { button, exploreFake, fakeApp, field, text } from "../../run/fake-app.js";

const distractions = ["About", "Help", "News"].map((name) => button(name));

test("it goes through a wizard whose Next waits for a choice at each step", async () => {
  const steps = [
    ["Cut", "Colour"],
    ["Ann", "Bo", "Cy"],
    ["Morning", "Noon", "Evening", "Night"],
  ];
  const app = fakeApp((state) => {
    const at = state.at ?? 0;
    const choices = steps[at]?.map((name) =>
      button(name, () => (state.chosen = name), { pressed: state.chosen === name }),
    );
    const next = button("Next", () => Object.assign(state, { at: at + 1, chosen: undefined }), {
      disabled: !state.chosen,
    });
    return { title: "Book", items: choices ? [...choices, next, ...distractions] : [text("Booked")] };
  });
  await exploreFake(app, { confirm: false, limits: { steps: 6 } });
  const presses = ["Cut", "Next", "Ann", "Next", "Morning", "Next"];
  expect(app.inputs.slice(0, 6)).toEqual(presses.map((name) => `press ${name}`));
});

test("it creates a record, opens it and edits it, before it tries anything else", async () => {
  const saved = [];
  const app = fakeApp((state) => {
    const save = () => saved.push(Object.assign(state, { record: state.Title, editing: false }).record);
    if (state.editing) return { title: "Note", items: [field("Title", state), button("Save", save)] };
    const open = () => (state.editing = true);
    const records = state.record ? [button(state.record, open)] : [];
    return { title: "Notes", items: [...distractions, button("Add note", open), ...records] };
  });
  await exploreFake(app, { confirm: false, limits: { steps: 10 } });
  expect(saved.filter(Boolean).slice(0, 2)).toEqual([
    expect.stringMatching(/proofwalk\d{5}$/),
    expect.stringMatching(/proofwalk\d{5} edited$/),
  ]);
});

test("a switch of the theme, and what hides or locks, come last", async () => {
  const names = ["Toggle theme", "Lock flow", "Hide", "Export", "Print preview"];
  const app = fakeApp((state) => ({
    title: "Flows",
    items: [...names.map((name) => button(name, () => (state.last = name))), text(state.last ?? "Ready")],
  }));
  await exploreFake(app, { confirm: false });
  expect(app.inputs.slice(0, 2)).toEqual(["press Export", "press Print preview"]);
});

test("a router's routes give moves to its plain pages, and make one route of each record's", () => {
  const routes = new DeclaredRoutes();
  const paths = ["/posts/:slug", "/posts/new", "/logout", "/admin/users"];
  const policy = { origins: ["http://app"], exclude: ["/admin"] };
  const moves = routes.declare([...paths.map((path) => `http://app${path}`), "http://other/page"], policy);
  expect(moves.map(({ does }) => does)).toEqual([{ verb: "open", url: "http://app/posts/new" }]);
  expect(["/posts/spring", "/posts/new", "/posts"].map((route) => routes.covering(route))).toEqual([
    "/posts/:slug",
    "/posts/new",
    "/posts",
  ]);
});

test.each([
  [undefined, "sample:png"],
  ["image/jpeg", "sample:jpg"],
  [".PDF, .doc", "sample:pdf"],
  ["text/*", "sample:txt"],
  ["video/*", undefined],
])("a file field that accepts %s gets %s", (accept, sample) => {
  expect(sampleFor(accept)).toBe(sample);
});

test("behind a tour it presses nothing until the tour is closed", async () => {
  const names = ["Inject", "Debug", "Catch", "Status", "Link", "Split", "Sort"];
  const app = fakeApp((state) => {
    const behind = (name, at) => ({
      ...button(name, () => (state.last = name)),
      ...(!state.closed && { visibility: at < 5 ? "covered" : "offscreen", refusal: { status: "intercepted" } }),
    });
    const close = button("", () => (state.closed = true), { description: "times" });
    return { title: "Flows", items: [...names.map(behind), state.closed ? text(state.last ?? "Ready") : close] };
  });
  const { report } = await exploreFake(app, { confirm: false });
  expect(app.inputs.slice(0, 8)).toEqual(["press", ...names.map((name) => `press ${name}`)]);
  expect(report.status).toBe("completed");
});

test("it gives a rating that the form asks for only in a toast that was showing already", async () => {
  const app = fakeApp((state) => {
    const stars = [1, 2, 3].map((rating) =>
      button("", () => Object.assign(state, { rating }), { description: "star" }),
    );
    const submit = () => Object.assign(state, state.rating && state.Review ? { done: true } : { refused: true });
    const toast = state.refused ? [{ ...text("Please fill in all fields"), visibility: "blocked" }] : [];
    return {
      title: "Review",
      items: state.done ? [text("Thanks")] : [...stars, field("Review", state), button("Submit", submit), ...toast],
    };
  });
  await exploreFake(app, { confirm: false, limits: { steps: 5 } });
  expect(app.inputs.slice(0, 5)).toEqual(["press Submit", "set Review", "press Submit", "press", "press Submit"]);
});

test("it gives numbered fields different values", async () => {
  const polls = [];
  const app = fakeApp((state) => {
    const names = ["Option 1", "Option 2"];
    const save = () => polls.push(names.map((name) => state[name]));
    return { title: "Poll", items: [...names.map((name) => field(name, state)), button("Save", save)] };
  });
  await exploreFake(app, { confirm: false, limits: { steps: 4 } });
  const [first, second] = polls.find(([option]) => option);
  expect([first, second]).toEqual([expect.stringMatching(/^Sample proofwalk\d+$/), `${first} 2`]);
});

test("late in a walk it leaves what promises little, and still presses each button that has a name of its own", () => {
  const ranking = new MoveRanking();
  const move = (type, name) => ({ type, name, similar: [], misses: 0 });
  const [scroll, save] = [move("scroll", "scrolling"), move("button", "Save")];
  expect([0.2, 0.9].map((spent) => ranking.isWorthMaking(scroll, 0.1, spent))).toEqual([true, false]);
  expect(ranking.isWorthMaking(scroll, 5, 0.9)).toBe(true);
  expect(ranking.isWorthMaking(save, 0.1, 0.9)).toBe(true);
  ranking.learn(save, new Set(), false);
  expect(ranking.isWorthMaking(save, 0.1, 0.9)).toBe(false);
});
