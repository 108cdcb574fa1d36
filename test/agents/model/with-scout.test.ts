import { describe, expect, it } from "vitest";
import { ModelAndScout } from "../../../src/agents/model/with-scout.js";
import { button, DONE, exploreFake, fakeApp, field, scripted, text } from "../../run/fake-app.js";
import { control, fly, fakeApp as formApp, middleOf } from "./rig.js";

/** Only the code 4711 leads past the form. */
function voucherApp() {
  return fakeApp((state) => {
    if (state.redeemed)
      return {
        title: "Gift",
        items: [text("Your gift"), button("Unwrap", () => (state.open = true)), ...(state.open ? [text("A mug")] : [])],
      };
    const redeem = () => Object.assign(state, state.Code === "4711" ? { redeemed: true } : { refused: true });
    const code = field("Code", state, { form: "f", required: true, invalid: state.refused });
    return {
      title: "Voucher",
      items: [text("The code is on your card"), code, button("Redeem", redeem, { form: "f", submits: true })],
    };
  });
}

async function explore(mission, first, helper = scripted(DONE)) {
  const app = voucherApp();
  const planners = async ([run]) => [new ModelAndScout(run, first, { newModel: async () => helper, scoutSteps: 30 })];
  const { report } = await exploreFake(app, {
    mission,
    agents: { name: "script", planners },
    limits: { steps: 2 },
    confirm: false,
  });
  return { report, app, helper };
}

const solve = () => scripted({ steps: [{ action: { verb: "set", target: "Code", value: "4711" } }] }, "Redeem", DONE);

describe("a model and the scout", () => {
  it("leaves a narrow mission to the model", async () => {
    const { report, helper } = await explore("Redeem the voucher", scripted("Redeem", DONE));
    expect([report.status, report.steps.length, helper.turns]).toEqual(["completed", 1, []]);
  });

  it.each([
    ["names nothing", "find problems", DONE],
    ["the model hands over", "Zoek fouten in de winkel", { ...DONE, handOver: true }],
  ])("lets the scout walk a mission that %s, and asks a model at a form that refuses it", async (_, mission, end) => {
    const { report, app, helper } = await explore(mission, scripted(end), solve());
    expect(helper.turns[0]).toMatchObject({ mission: expect.stringContaining("the form refuses"), outcomes: [] });
    expect(helper.turns).toHaveLength(3);
    expect(app.inputs).toContain("press Unwrap");
    expect(report.reason).toContain("The scout has tried all");
  });

  it("goes on after a model that gets nowhere", async () => {
    const { report, helper } = await explore("", scripted(DONE), scripted("Redeem"));
    expect([report.status, helper.turns.length]).toEqual(["completed", 8]);
  });
});

describe("a model's claim of success", () => {
  const claiming = async (say, shows = true) => {
    const app = formApp();
    const press = () => {
      const box = { x: 200, y: 20, width: 150, height: 20 };
      if (shows) app.nodes.push(control("text", "Welcome, Ada", box, { actionable: false }));
      return { gestures: [{ click: middleOf("Continue") }] };
    };
    return (await fly("anthropic", [press, { say }], { app })).end;
  };

  it("is checked by an assertion", async () => {
    expect(await claiming('Signed up. Proof: "Welcome"')).toMatchObject({
      status: "completed",
      reason: expect.stringMatching(/checked: expect.*Welcome, Ada/),
    });
    expect(await claiming('Signed up. Proof: "Welcome"', false)).toMatchObject({
      status: "step_limit",
      reason: expect.stringContaining("is not on the screen"),
    });
  });

  it.each(["Signed up.", 'Signed up. Proof: "Continue"'])("counts as unchecked after %j", async (say) => {
    expect((await claiming(say)).reason).toContain("No assertion checked its claim.");
  });
});
