import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ProofwalkError } from "../../src/core/errors.js";
import { button, DONE, exploreFake, fakeApp, field, scripted, text } from "./fake-app.js";

const counter = () =>
  fakeApp((state) => ({
    title: "Counter",
    items: [
      text(`Count ${state.count ?? 0}`),
      text(state.open ? "The menu is open" : "The menu is shut"),
      button("More", () => Object.assign(state, { count: (state.count ?? 0) + 1 })),
      button("Menu", () => Object.assign(state, { open: !state.open })),
      button("Nothing"),
      button("Delete", () => Object.assign(state, { count: -1 })),
      button("Crash", () => Object.assign(state, { presence: "crashed" })),
      button("Browser", () => Object.assign(state, { presence: "background" })),
      field("Token", state),
    ],
  }));

const press = (target, more = {}) => ({ action: { verb: "press", target }, ...more });
const verdicts = (report) => report.steps.map((step) => step.verdict);

describe("how a run ends", () => {
  test("completed, with the claim beside the failed step", async () => {
    const app = counter();
    const end = { status: "completed", reason: "The model is done.", claim: "All works." };
    const { report, read } = await exploreFake(app, { planner: scripted("More", "Nothing", { steps: [], end }) });
    expect(report).toMatchObject(end);
    expect(verdicts(report)).toEqual(["changed", "no_effect"]);
    expect(JSON.parse(read("report.json")).status).toBe("completed");
    expect(app.closed).toBe(true);
  });

  test.each([
    ["is slow", [5], "completed", 2, []],
    ["stalls once", [Infinity, 0], "completed", 2, []],
    ["never loads", [Infinity], "error", 1, ["unreachable"]],
  ])("where a page %s, completed only if the scout saw it", async (_, waits, status, screens, untried) => {
    const next = () => (waits.length > 1 ? waits.shift() : waits[0]);
    const app = fakeApp((state) =>
      state.left
        ? { title: "Report", items: [text("All is well")] }
        : { title: "Home", items: [button("Report", () => Object.assign(state, { left: true, loadsIn: next() }))] },
    );
    const { report } = await exploreFake(app);
    expect([report.status, report.screens.length, report.findings]).toEqual([status, screens, []]);
    expect(report.coverage.untried.map(({ why }) => why)).toEqual(untried);
  });

  test("not at a row of controls that the scout cannot press", async () => {
    const app = fakeApp((state) => ({
      title: "Home",
      items: [
        ...["Alpha", "Beta", "Gamma"].map((name) => button(name, undefined, { hasPopup: true })),
        state.open ? text("The details") : button("Show", () => Object.assign(state, { open: true })),
      ],
    }));
    const { perform } = app.executor;
    app.executor.perform = async (action) =>
      /Alpha|Beta|Gamma/.test(action.target?.handle)
        ? { status: "intercepted", detail: "a mask covers it" }
        : perform(action);
    const { report } = await exploreFake(app);
    expect([report.status, verdicts(report).indexOf("changed")]).toEqual(["completed", 3]);
    expect(verdicts(report).filter((verdict) => verdict === "intercepted")).toHaveLength(6);
  });

  test.each(["CONNECTION_REFUSED", "SOCKET_NOT_CONNECTED"])("as an error, with no finding, on %s", async (code) => {
    const app = counter();
    const { perform, info } = app.executor;
    info.startUrl = "http://shop.test/";
    const events = [{ type: "request", method: "GET", url: `${info.startUrl}cart`, failure: `net::ERR_${code}` }];
    app.executor.perform = async (action) => ({ ...(await perform(action)), events });
    const { report } = await exploreFake(app, { planner: scripted("More", DONE) });
    expect(report).toMatchObject({ status: "error", reason: expect.stringMatching(/stopped answering/), findings: [] });
  });

  test.each([
    ["is gone too", () => Promise.reject(new Error("CONNECTION_REFUSED")), "error", 0],
    ["still opens", async () => counter().executor, "completed", 1],
  ])("on a request that a remote browser lost, where the first page %s", async (_, fork, status, findings) => {
    const app = counter();
    const { perform, info } = app.executor;
    Object.assign(info, { startUrl: "http://127.0.0.1:1/", remote: true });
    const events = [
      { type: "request", method: "GET", url: info.startUrl, resource: "fetch", failure: "EMPTY_RESPONSE" },
    ];
    Object.assign(app.executor, { fork, perform: async (action) => ({ ...(await perform(action)), events }) });
    const { report } = await exploreFake(app, { planner: scripted("More", DONE), confirm: false });
    expect([report.status, report.findings.length]).toEqual([status, findings]);
  });

  test("at the step limit, even inside a batch", async () => {
    const planner = scripted({ steps: [press("More"), press("More")] });
    const { report } = await exploreFake(counter(), { planner, limits: { steps: 7 } });
    expect([report.status, report.steps.length, planner.turns.length]).toEqual(["step_limit", 7, 4]);
  });

  test("with no steps allowed, nobody is asked and nothing is sent", async () => {
    const [app, planner] = [counter(), scripted("More")];
    const { report } = await exploreFake(app, { planner, limits: { steps: 0 } });
    expect([report.status, report.screens.length, planner.turns, app.inputs]).toEqual(["step_limit", 1, [], []]);
  });

  test("at the token limit, with the tokens counted", async () => {
    const planner = scripted({ steps: [press("More")], usage: { inputTokens: 90, outputTokens: 10, calls: 1 } });
    const { report } = await exploreFake(counter(), { planner, limits: { tokens: 250 } });
    expect(report).toMatchObject({ status: "step_limit", usage: { inputTokens: 270, outputTokens: 30, calls: 3 } });
    expect(report.reason).toContain("--max-tokens");
  });

  test("at the time limit, while the planner is still thinking", async () => {
    const hang = ({ signal }) => new Promise((_, fail) => signal.addEventListener("abort", () => fail(signal.reason)));
    const { report } = await exploreFake(counter(), { planner: scripted(hang), limits: { seconds: 1 } });
    expect([report.status, report.reason]).toEqual(["step_limit", "Reached the time limit of 1 s (--max-time)."]);
  });

  test.each([
    ["a dead button", "Nothing"],
    ["a menu that is opened and shut", "Menu"],
    ["an element that is not there", "No such thing"],
    ["a refused control", "Delete"],
  ])("as stuck within 5 steps on %s", async (_, target) => {
    const { report } = await exploreFake(counter(), { planner: scripted(target) });
    expect([report.status, report.reason.slice(0, 5)]).toEqual(["step_limit", "Stuck"]);
    expect(report.steps.length).toBeLessThanOrEqual(5);
  });

  test("as stuck when the planner only ever looks", async () => {
    const { report } = await exploreFake(counter(), { planner: scripted({ steps: [] }) });
    expect(report.reason).toMatch(/^Stuck/);
  });

  test("as app_left_foreground, with a crash as a confirmed finding", async () => {
    const { report } = await exploreFake(counter(), { planner: scripted("More", "Crash", "More") });
    expect([report.status, verdicts(report)]).toEqual(["app_left_foreground", ["changed", "crashed"]]);
    expect(report.findings).toMatchObject([{ kind: "crash", confirmation: "confirmed" }]);
    expect(report.findings[0].steps.slice(1)).toEqual(['press button "Crash"']);
  });

  test("as app_left_foreground when another app comes to the front, with nothing more sent", async () => {
    const app = counter();
    const { report } = await exploreFake(app, { planner: scripted("Browser", "More") });
    expect([report.status, app.inputs]).toEqual(["app_left_foreground", ["press Browser"]]);
  });

  test("as error when the planner fails, keeping the steps before", async () => {
    const fail = () => Promise.reject(new ProofwalkError("The key is wrong."));
    const { report } = await exploreFake(counter(), { planner: scripted("More", fail) });
    expect(report).toMatchObject({ status: "error", reason: "The key is wrong.", steps: [{ verdict: "changed" }] });
  });

  test("as error, with a report, when the preflight fails", async () => {
    const app = counter();
    app.state.presence = "background";
    const { report, folder } = await exploreFake(app);
    expect([report.status, app.inputs, app.closed]).toEqual(["error", [], true]);
    expect(["report.md", "report.html", ".reserve"].map((file) => existsSync(join(folder, file)))).toEqual([
      true,
      true,
      false,
    ]);
  });

  test("as error when a set-up step fails, which is named", async () => {
    const { report } = await exploreFake(counter(), { setup: [press("More").action, press("Sign in").action] });
    expect([report.status, report.steps]).toEqual(["error", []]);
    expect(report.reason).toMatch(/^Set-up step 2 \(press "Sign in"\) failed: not_found/);
  });
});

describe("staying in control", () => {
  test("the rest of a batch is dropped after a failure, and the planner is told", async () => {
    const [app, planner] = [counter(), scripted({ steps: [press("More"), press("Nothing"), press("Menu")] }, DONE)];
    await exploreFake(app, { planner, confirm: false });
    expect(app.inputs).toEqual(["press More", "press Nothing"]);
    expect(planner.turns[1].outcomes.map((outcome) => outcome.verdict)).toEqual(["changed", "no_effect"]);
  });

  test.each([
    ["nobody to ask", undefined, "rejected"],
    ["a no", async () => false, "rejected"],
    ["a yes", async () => true, "changed"],
  ])("a safety question with %s", async (_, confirm, verdict) => {
    const app = counter();
    // Scenarios follow a wide mission, but not one in which a safety question was refused.
    const narrow = verdict === "changed";
    const planner = { ...scripted({ steps: [press("More", { question: "Really?" })] }, DONE), narrow };
    const { report } = await exploreFake(app, { planner, policy: { confirm, allowDestructive: true } });
    expect([verdicts(report), app.inputs.length]).toEqual([[verdict], verdict === "changed" ? 1 : 0]);
  });

  test("a dry run says what the guards would do, and sends nothing", async () => {
    const app = counter();
    const { preview, report } = await exploreFake(app, { planner: scripted("Delete"), dryRun: true });
    expect(preview).toMatchObject({ element: { name: "Delete" }, refusal: { guard: "irreversible" } });
    expect([report.steps, app.inputs]).toEqual([[], []]);
  });

  test("a secret stays out of the journal and the report, even in a raw reply", async () => {
    const steps = [{ action: { verb: "set", target: "Token", value: "{{TOKEN}}" } }];
    const planner = scripted(
      { steps },
      { ...DONE, raw: "I typed s3cret-value", end: { ...DONE.end, claim: "s3cret-value" } },
    );
    const { read } = await exploreFake(counter(), { planner, variables: () => "s3cret-value" });
    for (const file of ["journal.jsonl", "report.json", "report.md"]) expect(read(file)).not.toContain("s3cret-value");
    expect(read("journal.jsonl")).toContain("I typed {{TOKEN}}");
  });
});

describe("the critic", () => {
  const usage = { inputTokens: 5, outputTokens: 1, calls: 1 };
  const lead = {
    kind: "visual",
    severity: "low",
    source: "model",
    summary: "Odd.",
    key: "odd",
    elements: [],
    viewport: { width: 200, height: 600 },
  };
  const run = (judge) =>
    exploreFake(counter(), { planner: scripted("Menu", "Menu", DONE), critic: { name: "fake", judge } });

  test("sees each distinct screen once, and its lead on both is one finding", async () => {
    const { report } = await run(async (screens, { onCritique }) => {
      for (const { id } of screens) onCritique({ screen: id, usage, sightings: [lead] });
    });
    expect([report.critic.status, report.usage.calls]).toEqual(["ok", 2]);
    expect(report.findings).toMatchObject([{ source: "model", screens: ["s1", "s2"], confirmation: "not_replayed" }]);
  });

  test("may fail halfway, and the report names the screens that it missed", async () => {
    const { report } = await run(async (_, { onCritique }) => {
      onCritique({ screen: "s1", usage, sightings: [] });
      throw new Error("No quota.");
    });
    expect(report).toMatchObject({
      status: "completed",
      critic: { status: "partial", reason: "No quota.", unjudged: ["s2"] },
    });
  });
});
