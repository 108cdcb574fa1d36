import sharp from "sharp";
import { succeeded } from "../../../src/core/outcome.js";
import { models } from "../../../src/entry/providers.js";
import { createDriver } from "../../../src/step/driver.js";
import { useStandIn } from "../../stand-ins/use.js";

export const ORIGIN = "http://127.0.0.1:1";
const VIEWPORT = { width: 400, height: 300 };
const VERBS = "press set type key hover drag scroll dialog open back forward reload".split(" ");

export const control = (role, name, box, more = {}) => ({
  handle: name,
  role,
  name,
  box,
  visibility: "visible",
  actionable: true,
  ...more,
});
const row = (index) => ({ x: 20, y: 20 + 40 * index, width: 120, height: 24 });

const FORM = () => [
  control("textbox", "Email", row(0), { editable: true }),
  control("textbox", "Password", row(1), { editable: true, secure: true }),
  control("button", "Continue", row(2)),
  control("button", "Dead", row(3)),
  control("button", "Delete account", row(4)),
  control("text", "Total: $NaN", row(5), { actionable: false }),
];

/** The middle of a control of the default app, in fractions of the picture. */
export function middleOf(name) {
  const { box } = FORM().find((node) => node.name === name);
  return { x: (box.x + box.width / 2) / VIEWPORT.width, y: (box.y + box.height / 2) / VIEWPORT.height };
}

/** An app in memory. Every input changes it, but for a press on Dead. */
export function fakeApp({ nodes = FORM(), viewport = VIEWPORT, scale = 1, surface = "browser" } = {}) {
  const app = { nodes, received: [], dialog: undefined };
  const observe = async () => {
    const alive = app.received.filter((action) => action.target?.handle !== "Dead");
    const status = control(
      "status",
      `${alive.length} inputs`,
      { x: 0, y: 0, width: 1, height: 1 },
      { actionable: false },
    );
    const page = { url: `${ORIGIN}/form`, title: "Form", viewport, scale, dialog: app.dialog };
    return { presence: "running", ...page, nodes: structuredClone([...app.nodes, status]) };
  };
  const pixels = { width: Math.round(viewport.width * scale), height: Math.round(viewport.height * scale) };
  const png = sharp({ create: { ...pixels, channels: 3, background: "white" } })
    .png({ compressionLevel: 1 })
    .toBuffer();
  const executor = {
    info: { target: ORIGIN, startUrl: ORIGIN, environment: {} },
    capabilities: { surface, verbs: VERBS, settles: true },
    queries: {},
    observe,
    capture: async () => ({ png: await png, box: { x: 0, y: 0, ...viewport }, scale }),
    async perform(action) {
      app.received.push(action);
      app.dialog = undefined;
      if (action.target)
        for (const node of app.nodes) node.focused = node.editable && node.handle === action.target.handle;
      const writes = action.verb === "set" || action.verb === "type";
      const readBack = writes ? { matches: true, value: action.value ?? action.text } : undefined;
      return { status: "delivered", readBack, settling: { after: await observe(), ambient: [] } };
    },
    close: async () => {},
  };
  return Object.assign(app, { driver: createDriver(executor) });
}

/** Runs a scripted model on an app through its real SDK, the planner and the driver, as the loop would. */
export async function fly(provider, script, options = {}) {
  const { app = fakeApp(), mission = "Fill in the form", dryRun = false, turns = 60, confirm, flags } = options;
  const standIn = await useStandIn(provider, { planner: script });
  const progress = [];
  const request = { flags: { model: provider, critic: "off", ...flags }, onProgress: (line) => progress.push(line) };
  const { planner } = await models.choose(request);
  const { driver } = app;
  const policy = { origins: [ORIGIN], allowWrites: false, allowDestructive: false, allowCursor: false, confirm };

  async function perform({ action, question, ...how }) {
    if (question === undefined || (await confirm?.(question))) return driver.step(action, { ...how, policy });
    return { action, replay: action, verdict: "rejected", guard: "safety", summary: "no yes", events: [], ms: 0 };
  }

  const run = { app, progress, plans: [], outcomes: [], end: undefined, error: undefined };
  let outcomes = [];
  try {
    while (!run.end && run.plans.length < turns) {
      const turn = { mission, viewer: driver, policy, screen: "s1", stepsLeft: 25, dryRun, outcomes };
      const plan = await planner.next({
        ...turn,
        judge: (assertion) => driver.step({ ...assertion, seconds: 0 }),
        observation: await driver.latest(),
        signal: new AbortController().signal,
      });
      run.plans.push(plan);
      run.end = plan.end;
      if (dryRun) break;
      outcomes = [];
      for (const step of plan.steps) {
        outcomes.push(await perform(step));
        if (!succeeded(outcomes.at(-1).verdict)) break;
      }
      run.outcomes.push(...outcomes);
    }
  } catch (error) {
    run.error = error;
  }
  return { ...run, standIn, requests: standIn.requests(), verdicts: run.outcomes.map((outcome) => outcome.verdict) };
}
