import { readFileSync } from "node:fs";
import { join } from "node:path";
import { explore } from "../../src/agents/explore.js";
import { createScouts } from "../../src/agents/scout/index.js";
import { Secrets } from "../../src/core/secrets.js";
import { encode, fill } from "../../src/image/raster.js";
import { claimFolder } from "../../src/journal/folder.js";
import { createDriver } from "../../src/step/driver.js";
import { scratch } from "../support/scratch.js";

const VIEWPORT = { width: 200, height: 600 };
const ROW = 50;

export const text = (name) => ({ role: "text", name });
export const button = (name, press, more = {}) => ({ role: "button", name, actionable: true, press, ...more });
export const field = (name, state, more = {}) => ({
  role: "textbox",
  name,
  actionable: true,
  editable: true,
  value: state[name] ?? "",
  set: (value) => Object.assign(state, { [name]: value }),
  ...more,
});

/**
 * A native app in memory. `render(state)` gives `{ title, items }`, one item a row, and an item's `press` changes the
 * state. `state.stack` is the navigation stack, and `state.presence` ends the app. The next
 * `state.loadsIn` looks find a page that is still loading.
 */
export function fakeApp(render, { verbs = ["back", "restart"], queries = {}, ...capabilities } = {}) {
  const fresh = () => ({ stack: ["home"], top: 0 });
  const app = { state: fresh(), inputs: [], closed: false };
  const rows = () => {
    const { title, items, scrolls } = render(app.state);
    const shown = scrolls ? items.slice(app.state.top, app.state.top + 10) : items;
    const list = { handle: "list", role: "list", name: "", scrollable: true, box: { x: 0, y: 0, ...VIEWPORT } };
    const nodes = shown.map((item, at) => ({
      handle: `${title}/${item.role}/${item.name}/${at}`,
      parent: scrolls ? "list" : undefined,
      box: { x: 10, y: at * ROW, width: 180, height: ROW - 4 },
      ...item,
    }));
    return { title, items, nodes: [...(scrolls ? [list] : []), ...nodes] };
  };
  const observe = async () => {
    const { title, nodes } = rows();
    const { presence = "running", dialog, dark } = app.state;
    if (app.state.loadsIn-- > 0) return { presence, title, viewport: VIEWPORT, scale: 1, nodes: [], loading: true };
    const plain = nodes.map(({ press: _press, set: _set, ...node }) => ({ visibility: "visible", ...node }));
    return { presence, title, viewport: VIEWPORT, scale: 1, nodes: presence === "running" ? plain : [], dialog, dark };
  };
  const perform = async (action) => {
    const { state } = app;
    const node = rows().nodes.find(({ handle }) => handle === action.target?.handle);
    app.inputs.push([action.verb, node?.name, action.path?.join(">"), action.answer].filter(Boolean).join(" "));
    if (node?.refusal) return node.refusal;
    let scrolled: { x: number; y: number } | undefined;
    if (action.verb === "press") node.press?.();
    if (action.verb === "set") node.set(action.value);
    if (action.verb === "restart") app.state = fresh();
    if (action.verb === "dialog") state.dialog = undefined;
    if (action.verb === "back" && state.stack.length === 1) state.presence = "background";
    if (action.verb === "back" && state.stack.length > 1) state.stack.pop();
    if (action.verb === "scroll") {
      const top = Math.max(0, Math.min(rows().items.length - 10, state.top + Math.round(action.dy / ROW)));
      scrolled = { x: 0, y: (top - state.top) * ROW };
      state.top = top;
    }
    return { status: "delivered", scrolled, settling: { after: await observe(), ambient: [] } };
  };
  app.executor = {
    info: { target: "app:Fake", environment: {} },
    capabilities: {
      ...{ surface: "mobile", touch: false, fullCapture: false, userFiles: false, settles: true, ...capabilities },
      verbs: ["press", "set", "key", "scroll", "dialog", ...verbs],
    },
    queries,
    observe,
    perform,
    async capture() {
      const raster = { data: Buffer.alloc(VIEWPORT.width * VIEWPORT.height * 4, 255), ...VIEWPORT };
      for (const { box, name } of rows().nodes) {
        for (const at of name.split("").keys())
          fill(raster, { x: 14 + at * 5, y: box.y + 16, width: 3, height: 14 }, [0, 0, 0]);
      }
      return { png: await encode(raster, true), box: { x: 0, y: 0, ...VIEWPORT }, scale: 1 };
    },
    async close() {
      app.closed = true;
    },
  };
  return app;
}

/** A planner that gives these plans in turn, and the last one for ever. A string is a press. */
export function scripted(...plans) {
  const planOf = (plan) => (typeof plan === "string" ? { steps: [{ action: { verb: "press", target: plan } }] } : plan);
  const turns = [];
  const next = async (turn) => {
    const plan = plans[Math.min(turns.push(turn), plans.length) - 1];
    return planOf(typeof plan === "function" ? await plan(turn) : plan);
  };
  return { name: "script", narrow: true, next, turns };
}

export const DONE = { steps: [], end: { status: "completed", reason: "Done." } };

/** Nothing in a fake app takes time, nor in its twins. */
const withoutPauses = (driver) => ({
  ...driver,
  step: (action, how) => driver.step(action.verb === "pause" ? { ...action, seconds: 0 } : action, how),
  fork: driver.fork && (async (options) => withoutPauses(await driver.fork(options))),
});

/** Runs the real loop on a fake app, with the scout unless told. */
export async function exploreFake(app, { planner, critic, policy, limits, variables, session, ...options } = {}) {
  const folder = claimFolder(join(scratch(), "run"));
  const open = async (_, overrides) => {
    const real = createDriver((overrides ? app.asGuest() : app).executor, { secrets: new Secrets(variables) });
    return { driver: withoutPauses(real), session, release: () => real.close() };
  };
  const { report, preview } = await explore({
    ...{ folder, target: "app:Fake", mission: "", walks: [{ conditions: {} }], starts: [], setup: [], ignores: [] },
    ...{ workers: 1, confirm: true, signal: new AbortController().signal, progress() {} },
    agents: {
      name: planner?.name ?? "scout",
      planners: async (runs) => (planner ? [planner] : createScouts(runs)),
      critic,
    },
    open,
    policy: { origins: [], allowWrites: false, allowDestructive: false, allowCursor: false, ...policy },
    limits: { steps: 150, ...limits },
    ...options,
  });
  return { report, preview, folder, read: (file) => readFileSync(join(folder, file), "utf8") };
}
