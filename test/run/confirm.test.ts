import { availableParallelism } from "node:os";
import { expect, test, vi } from "vitest";
import { limitsOf } from "../../src/commands/run/run-explore.js";
import { button, DONE, exploreFake, fakeApp, field, scripted, text } from "./fake-app.js";
import { fakeSite, ORIGIN } from "./fake-site.js";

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

const restarts = (app) => app.inputs.filter((input) => input === "restart").length;

/** Every page has the same fault in its footer, and some have one of their own. */
const pages = (faults) =>
  fakeApp((state) => {
    const here = state.stack.at(-1);
    const links = Object.keys(faults).map((name) => button(name, () => state.stack.push(name)));
    const own = here === "home" ? links : [text(`All about ${here}`), ...faults[here](state), text("Owner: undefined")];
    return { title: here, items: own };
  });
const visiting = (...names) =>
  scripted(...names.flatMap((name) => [name, { steps: [{ action: { verb: "back" } }] }]), DONE);

test("findings that show on one screen share a replay, though one of them was first seen on another", async () => {
  const app = pages({ News: () => [], Basket: () => [text("Total: NaN")] });
  const { report } = await exploreFake(app, { planner: visiting("News", "Basket") });
  expect(report.findings.map(({ confirmation, steps }) => [confirmation, steps.at(-1)])).toEqual(
    Array(2).fill(["confirmed", 'press button "Basket"']),
  );
  expect(restarts(app)).toBe(1);
});

test("the worst finding is replayed first", async () => {
  const app = pages({
    About: () => [],
    Zoo: (state) => [button("Feed", () => Object.assign(state, { presence: "crashed" }))],
  });
  const { read } = await exploreFake(app, {
    planner: scripted("About", { steps: [{ action: { verb: "back" } }] }, "Zoo", "Feed"),
  });
  expect(read("journal.jsonl").match(/(?<="type":"replay".*"finding":")[a-z]+/g)).toEqual(["crash", "raw"]);
});

test("a finding that the baseline has confirmed needs no replay, and can still be gone later", async () => {
  const run = (app, report?) =>
    exploreFake(app, { planner: scripted(...WANDERING), baseline: report && { run: "earlier", report } });
  const first = await run(store());
  const app = store();
  const second = await run(app, first.report);
  expect(second.report.findings).toMatchObject([
    { baseline: "known", confirmation: "confirmed", steps: first.report.findings[0].steps },
  ]);
  expect([restarts(app), second.report.coverage.notes.join()]).toEqual([0, expect.stringContaining("1 known finding")]);
  const third = await run(store({ total: () => "Total: 12" }), second.report);
  expect(third.report.baseline.gone).toMatchObject([{ id: first.report.findings[0].id }]);

  const unconfirmed = {
    ...first.report,
    findings: first.report.findings.map((it) => ({ ...it, confirmation: "not_replayed" })),
  };
  const again = store();
  await run(again, unconfirmed);
  expect(restarts(again)).toBeGreaterThan(0);
});

test.each([
  ["in twins where the app's state is its context's own", {}, true],
  ["in turn where a reset restores the server's data", { resets: true }, false],
])("replays run %s", async (_, policy, inTwins) => {
  const make = () => pages({ News: () => [text("Date: null")], Basket: () => [text("Total: NaN")] });
  const [app, twins] = [make(), []];
  app.executor.capabilities.throwaway = true;
  app.executor.fork = async () => twins[twins.push(make()) - 1].executor;
  const { report } = await exploreFake(app, { planner: visiting("News", "Basket"), policy });
  expect(report.findings.map(({ confirmation }) => confirmation)).toEqual(Array(3).fill("confirmed"));
  expect(twins.map(({ closed }) => closed)).toEqual(inTwins && availableParallelism() > 1 ? [true] : []);
});

test("a run whose walk is cut short by the time limit still confirms what it found", async () => {
  const hang = ({ signal }) => new Promise((_, fail) => signal.addEventListener("abort", () => fail(signal.reason)));
  // Only the walk's share of the time runs out.
  const walkEnds = (turn) => {
    const plan = hang(turn);
    vi.advanceTimersByTime(210_000);
    return plan;
  };
  const lines = [];
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
  const { report } = await exploreFake(store(), {
    planner: scripted("Goods", "Add", "Home", "Basket", walkEnds),
    limits: { seconds: 300 },
    progress: (line) => lines.push(line),
  }).finally(() => vi.useRealTimers());
  expect(report).toMatchObject({
    status: "step_limit",
    reason: expect.stringContaining("300 s"),
    findings: [{ confirmation: "confirmed" }],
  });
  expect([lines[0], lines.at(-1)]).toEqual([
    expect.stringMatching(/^Step 1\/150, 1 screen, \d:\d\d left: press/),
    expect.stringMatching(/^Replaying, 0\/1 finding done, \d:\d\d left$/),
  ]);
});

test("the scout gets five minutes for each walk, and more with more steps", () => {
  const seconds = (input, byScout = true, walks = 1) => limitsOf(input, byScout, walks).seconds;
  expect([
    seconds({}),
    seconds({}, true, 3),
    seconds({ maxSteps: 600 }),
    seconds({ maxTime: "1m" }, true, 3),
    seconds({}, false),
  ]).toEqual([300, 900, 1200, 60, undefined]);
});

test.each([true, false])("the switch to a dark theme stays in the steps, with confirm: %s", async (confirm) => {
  const app = fakeApp((state) => {
    const go = (name) => button(name, () => state.stack.push(name));
    const night = button("Night", () => Object.assign(state, { dark: !state.dark }), { pressed: state.dark });
    const pages = { home: [go("News"), go("Basket")], News: [night, go("home")], Basket: [text("Total: NaN")] };
    return { title: state.stack.at(-1), items: pages[state.stack.at(-1)] };
  });
  const planner = scripted("News", "home", "News", "Night", "home", "Basket", DONE);
  const { report, read } = await exploreFake(app, { planner, confirm });
  expect(names(JSON.parse(read(report.findings[0].repro)))).toEqual(["News", "Night", "home", "Basket"]);
});

test("a scenario reaches its form by another hour where the one that the walk chose has been taken", async () => {
  const app = fakeApp((state) => {
    const free = app.inputs.includes("restart") ? ["11:00", "12:00"] : ["9:00", "10:00"];
    if (!state.hour) return { title: "Hours", items: free.map((hour) => button(hour, () => (state.hour = hour))) };
    if (state.sent) return { title: "Done", items: [{ role: "status", name: "Visit booked." }] };
    const send = () => (state.sent = Boolean(state.Email));
    return { title: "Details", items: [field("Email", state), button("Submit", send)] };
  });
  const { report, read } = await exploreFake(app, { limits: { steps: 30 } });
  const finding = report.findings.find(({ kind }) => kind === "accepts-invalid");
  expect(finding).toMatchObject({ confirmation: "confirmed" });
  expect(JSON.parse(read(finding.repro)).steps[0].target.name).toBe("12:00");
});

test("a page that shows a defect only when it is opened by its address is confirmed by that one step", async () => {
  const site = fakeSite(({ path, state }) => {
    const press = () => Object.assign(state, { url: `${ORIGIN}/basket`, page: { items: [text("It is empty")] } });
    if (path === "/") return { items: [button("Basket", press)] };
    return { title: path, items: [text(path === "/news" ? "All quiet" : "Total: NaN")] };
  });
  const open = (path) => ({ steps: [{ action: { verb: "open", url: ORIGIN + path } }] });
  const planner = scripted("Basket", open("/news"), open("/basket"), DONE);
  const { report, read } = await exploreFake(site, { planner });
  expect(JSON.parse(read(report.findings[0].repro)).steps).toEqual([{ verb: "open", url: "/basket" }]);
});

test("a finding's steps are those that brought up its controls, though each screen on the way was a new one", async () => {
  const app = fakeApp((state) => {
    const parts = ["Name", "Work", "School", "Skills"];
    const open = (part) => () => Object.assign(state, { part, seen: [...(state.seen ?? []), `${part} was seen`] });
    if (!state.editing) return { title: "Papers", items: [button("New", () => (state.editing = true))] };
    const own = state.part === "Skills" ? [button("Rate", () => (state.level = "Level: NaN"))] : [];
    if (state.part === "School") own.push(field("Town", state));
    const texts = [...(state.seen ?? []), state.level ?? "No level"].map(text);
    return { title: "Editor", items: [...parts.map((part) => button(part, open(part))), ...own, ...texts] };
  });
  const fillIn = { steps: [{ action: { verb: "set", target: "Town", value: "Oslo" } }] };
  const planner = scripted("New", "Name", "Work", "School", fillIn, "Skills", "Rate", DONE);
  const { report, read } = await exploreFake(app, { planner });
  expect(names(JSON.parse(read(report.findings[0].repro)))).toEqual(["New", "Skills", "Rate"]);
  expect(app.inputs.filter((input) => input === "restart")).toHaveLength(1);
});
