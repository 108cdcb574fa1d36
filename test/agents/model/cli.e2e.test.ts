// The whole CLI, in a real browser, through each real SDK.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { startShop } from "../../../examples/shop/server.mjs";
import { platform } from "../../../executors/web/index.js";
import { centre } from "../../../src/core/geometry.js";
import { createDriver } from "../../../src/step/driver.js";
import { numberOf, PROVIDERS } from "../../stand-ins/index.mjs";
import { useStandIn } from "../../stand-ins/use.js";
import { proofwalk, proofwalkJson } from "../../support/cli.js";
import { scratch } from "../../support/scratch.js";

const EMAIL = "ada.private@example.com";
const PRODUCT = "/product/morning-mug";

let shop: Awaited<ReturnType<typeof startShop>>;
/** Where things are, in fractions of the viewport: what a model would read off the picture. */
const places = {};

beforeAll(async () => {
  // The twin has no defects to replay, which keeps these runs short.
  shop = await startShop({ fixed: true });
  const driver = createDriver(await platform.open({ kind: "web", url: shop.url + PRODUCT }, {}));
  const learn = async (name) => {
    const { box } = (await driver.resolve(name)).node;
    const corners = [box.x / 1280, box.y / 800, (box.x + box.width) / 1280, (box.y + box.height) / 800];
    places[name] = { x: centre(box).x / 1280, y: centre(box).y / 800, corners };
  };
  try {
    await learn("Add to basket");
    for (const target of ["Add to basket", "Go to checkout"]) await driver.step({ verb: "press", target });
    await learn("textbox:Email");
  } finally {
    await driver.close();
  }
});
afterAll(() => shop.close());

const turn = (...gestures) => ({ gestures });
const byNumber =
  (action, name, text = "") =>
  (request) =>
    turn({ act: { action, number: numberOf(request, name), text } });

async function explore(provider, scripts, flags = [], mission = "Legg koppen i kurven, og oppgi {{BUYER_EMAIL}}") {
  const standIn = await useStandIn(provider, scripts);
  const out = join(scratch(), "run");
  const args = ["explore", shop.url + PRODUCT, mission, "--model", provider, "--out", out, ...flags];
  const result = await proofwalk(args, { env: { BUYER_EMAIL: EMAIL } });
  const read = (file) => readFileSync(join(out, file), "utf8");
  return { ...result, standIn, out, read, report: () => JSON.parse(read("report.json")) };
}

const lead = (request) => {
  const finding = {
    kind: "visual",
    severity: "low",
    summary: "The label is odd.",
    expected: "",
    quote: "Add to basket",
  };
  const box = request.box(places["Add to basket"].corners);
  const findings = [
    { ...finding, box },
    { ...finding, kind: "raw-text", quote: "undefined", box },
  ];
  return { json: { findings: request.text.includes("Morning") ? findings : [] } };
};

it.each(PROVIDERS)("%s runs a mission on the shop, and its critic judges the screens", async (provider) => {
  const planner = [
    () => turn({ click: places["Add to basket"], intent: "Legg i kurven" }),
    byNumber("press", "Go to checkout"),
    () => turn({ click: places["textbox:Email"] }),
    turn({ type: "{{BUYER_EMAIL}}" }),
    byNumber("set", "Delivery", "Express"),
    turn({ act: { action: "open", text: shop.url.replace("127.0.0.1", "localhost") } }),
    { say: "Alt gikk fint." },
  ];
  const { exit, stderr, standIn, report, read, out } = await explore(provider, { planner, critic: lead });

  expect(exit, stderr).toBe(0);
  expect(stderr.split("\n")[0]).toMatch(new RegExp(`Planner: ${provider}:.*Screenshots go to 127.0.0.1`));
  const { status, steps, critic, findings, usage, screens } = report();
  expect(steps.map(({ action, element, verdict }) => `${action.verb} ${element?.name ?? ""}: ${verdict}`)).toEqual([
    "press Add to basket: changed",
    "press Go to checkout: changed",
    "press Email: changed",
    expect.stringMatching(/^type (Email)?: changed$/),
    "set Delivery: changed",
    "open : rejected",
  ]);
  expect([status, critic.status]).toEqual(["completed", "ok"]);
  expect(standIn.requests("critic").length).toBeGreaterThanOrEqual(screens.length);
  expect(findings).toMatchObject([{ source: "model", kind: "visual" }]);
  expect(findings[0].elements[0].name).toBe("Add to basket");
  expect(readdirSync(join(out, "findings"))).toContain(`${findings[0].id}.png`);
  const calls = standIn.requests().length;
  expect(usage).toEqual({ inputTokens: 1000 * calls, outputTokens: 100 * calls, calls });
  expect(read("report.md")).toMatch(/Alt gikk fint.*rejected/s);
  expect(read("journal.jsonl")).toMatch(/"raw":.*Alt gikk fint/);
  const sent = JSON.stringify(standIn.requests().map((request) => request.body));
  expect(standIn.requests("planner")[4].text).toContain('= "{{BUYER_EMAIL}}"');
  expect(sent + read("journal.jsonl") + read("report.json")).not.toMatch(/ada\.private|test-key/);
});

describe("a run with a model", () => {
  const noCritic = ["--critic", "off"];
  const add = (more?) => () => turn({ click: places["Add to basket"], ...more });

  it("writes cases for --spec after the scout's walk, and reports the one that fails", async () => {
    const spec = join(scratch(), "spec.md");
    writeFileSync(spec, "- A mug can be put in the basket.\n- A mug can be compared.\n");
    const cases = [
      { name: "a mug can be added", requirement: "R1", steps: ["press:Add to basket", "expect:Go to checkout"] },
      { name: "a mug can be compared", requirement: "R2", steps: ["expect:Compare@0"] },
    ];
    const scripts = { cases: [{ json: { cases } }, { json: { fault: "app" } }] };
    const { report, standIn } = await explore("openai", scripts, [...noCritic, "--spec", spec, "--max-steps", "2"], "");
    expect(standIn.requests("cases")[0].text).toMatch(/"Add to basket".*R2: A mug can be compared/s);
    expect(report()).toMatchObject({
      requirements: [{ result: "passed" }, { result: "failed" }],
      findings: [{ kind: "unmet-requirement", confirmation: "confirmed" }],
    });
  });

  it("prints the first real action in a dry run, and performs nothing", async () => {
    const { exit, stdout, standIn } = await explore("openai", { planner: [turn({ look: true }), add()] }, [
      "--dry-run",
    ]);
    expect([exit, standIn.requests().length]).toEqual([0, 2]);
    expect(stdout).toMatch(/press button "Add to basket".*\be\d+\b/s);
  });

  it("refuses and reports an action with a safety question, even with --allow-destructive", async () => {
    const flags = [...noCritic, "--allow-destructive"];
    const { report, standIn } = await explore("gemini", { planner: [add({ ask: "This buys something." })] }, flags);
    expect(report()).toMatchObject({ status: "step_limit", steps: [{ verdict: "rejected" }] });
    expect(report().reason).toContain("This buys something.");
    expect(standIn.requests()).toHaveLength(1);
  });

  it("ends as stuck within five repeats, and still reports when the critic fails", async () => {
    const scripts = { planner: byNumber("press", "Details"), critic: () => ({ fault: "quota" }) };
    const { exit, report, out } = await explore("anthropic", scripts);
    expect([exit, report().status, report().reason]).toEqual([0, "step_limit", expect.stringMatching(/stuck/i)]);
    expect(report().steps.length).toBeLessThanOrEqual(5);
    expect(report().critic).toMatchObject({ status: "failed", unjudged: report().screens.map((screen) => screen.id) });

    await useStandIn("gemini", { critic: lead });
    await proofwalk(["report", out, "--critic", "gemini"]);
    expect(report()).toMatchObject({ critic: { status: "ok" }, findings: [{ source: "model" }] });
  });

  it("outlasts a 429, a 5xx, a cut reply and an unknown action, presses once, and has nothing stored", async () => {
    const unknown = turn({ call: { name: "levitate", args: {} } });
    const planner = [unknown, add(), { busy: 1 }, { status: 503 }, { say: "Done.", cut: true }];
    const { report, standIn } = await explore("gemini", { planner }, [...noCritic, "--no-store"]);
    expect(report()).toMatchObject({ status: "completed", steps: [{ verdict: "changed" }] });
    expect(standIn.requests().map(({ body }) => body.store)).toEqual(Array(6).fill(false));
  });

  it("stops at --max-tokens", async () => {
    const { report, standIn } = await explore("local", { planner: () => ({ words: "?" }) }, ["--max-tokens", "2000"]);
    expect(report()).toMatchObject({ status: "step_limit", reason: expect.stringContaining("--max-tokens") });
    expect(standIn.requests()).toHaveLength(2);
  });

  it("stops at --max-time while a model is silent", async () => {
    const { report } = await explore("gemini", { planner: () => ({ hang: true }) }, [...noCritic, "--max-time", "4"]);
    expect(report()).toMatchObject({ status: "step_limit", reason: expect.stringContaining("--max-time") });
  });

  it("fails at once on a bad key, with a report", async () => {
    const refuse = () => ({ fault: "key" });
    const { exit, report, standIn } = await explore("openai", { planner: refuse, critic: refuse });
    expect([exit, ...standIn.requests().map(({ role }) => role)]).toEqual([1, "planner", "critic"]);
    expect(report().critic.status).toBe("failed");
    expect(report()).toMatchObject({ status: "error", reason: expect.stringContaining("OPENAI_API_KEY") });
  });
});

it("a key that merely lies there sends nothing, and a critic that is asked for judges the scout's run", async () => {
  const standIn = await useStandIn("anthropic", { critic: lead });
  const scout = (...flags: string[]) => proofwalk(["explore", shop.url + PRODUCT, "--max-steps", "0", ...flags]);
  const unasked = await scout();
  expect(unasked.stderr.split("\n")[0]).toMatch(/scout.*stay on this machine.*--model anthropic/);
  expect(standIn.requests()).toEqual([]);

  const judged = await scout("--critic", "anthropic");
  expect(judged.stderr.split("\n")[0]).toMatch(/scout.*Critic: anthropic.*Screenshots go to 127.0.0.1/);
  expect(judged.stdout).toMatch(/1 finding.*The label is odd/s);
  expect(standIn.requests("planner")).toEqual([]);
});

it("doctor calls each configured provider once, and only with --live", async () => {
  const standIns = [];
  for (const provider of PROVIDERS) {
    standIns.push(await useStandIn(provider, { doctor: provider === "openai" ? [{ fault: "quota" }] : [] }));
  }
  const calls = () => standIns.map((standIn) => standIn.requests().length);
  await proofwalkJson(["doctor", "--only", "models"]);
  expect(calls()).toEqual([0, 0, 0, 0]);
  const { text } = await proofwalkJson(["doctor", "--live", "--only", "models"]);
  expect(calls()).toEqual([1, 1, 1, 1]);
  expect(text.match(/answered a small call/g)).toHaveLength(3);
  expect(text).toContain("no quota left");
});
