import sharp from "sharp";
import type { Executor } from "../../src/core/executor.js";
import type { Observation, UiNode } from "../../src/core/observation.js";
import { Secrets } from "../../src/core/secrets.js";
import { createDriver } from "../../src/step/driver.js";

let handles = 0;

/** A visible node on a line of its own. Controls are actionable, and text boxes editable. */
export function node(role: string, name: string, more: Partial<UiNode> = {}): UiNode {
  const number = ++handles;
  const actionable = ["button", "link", "textbox", "checkbox", "tab", "radio", "canvas"].includes(role) || undefined;
  const box = { x: 20, y: 60 + (number % 16) * 40, width: 120, height: 30 };
  return {
    handle: `h${number}`,
    role,
    name,
    box,
    visibility: "visible",
    actionable,
    editable: role === "textbox" || undefined,
    ...more,
  };
}

export const screenOf = (nodes: UiNode[], more: Partial<Observation> = {}): Observation => ({
  presence: "running",
  title: "App",
  viewport: { width: 400, height: 800 },
  scale: 1,
  nodes,
  ...more,
});

const VERBS =
  "press cursorclick set type key hover drag swipe scroll dialog open back restart menu window permission app".split(
    " ",
  );

/**
 * An app in memory behind a real driver. `react(action, app)` changes `app.screen` or `app.paint`, and may return
 * more facts for the delivery. With `settles` off, the step has to poll as it does for native apps.
 */
export function fakeApp(nodes: UiNode[], options: Record<string, unknown> = {}) {
  const { screen = {}, capabilities = {}, queries = {}, variables = {}, remember, react = () => {} } = options;
  const app = {
    screen: screenOf(nodes, screen),
    sent: [],
    /** Black boxes on a white picture. */
    paint: [],
    edit(target, change) {
      app.screen.nodes = app.screen.nodes.map((each) =>
        each.handle === target.handle ? { ...each, ...change } : each,
      );
    },
    add(...more) {
      app.screen.nodes = [...app.screen.nodes, ...more];
    },
  };
  const executor: Executor = {
    info: { target: "fake", startUrl: app.screen.url, environment: {} },
    capabilities: {
      surface: "browser",
      verbs: VERBS,
      touch: false,
      fullCapture: false,
      userFiles: false,
      settles: true,
      ...capabilities,
    },
    queries,
    observe: async () => ({ ...app.screen }),
    async capture() {
      const { width, height } = app.screen.viewport;
      const boxes = app.paint.map(
        (box) => `<rect x="${box.x}" y="${box.y}" width="${box.width}" height="${box.height}"/>`,
      );
      const svg = `<svg width="${width}" height="${height}"><rect width="100%" height="100%" fill="#fff"/>${boxes.join("")}</svg>`;
      return { png: await sharp(Buffer.from(svg)).png().toBuffer(), box: { x: 0, y: 0, width, height }, scale: 1 };
    },
    async perform(action, performOptions) {
      app.sent.push({ ...action, options: performOptions });
      const { settling, ...facts } = react(action, app) ?? {};
      const settled = executor.capabilities.settles
        ? { after: { ...app.screen }, ambient: [], ...settling }
        : undefined;
      return { status: "delivered", settling: settled, ...facts };
    },
    close: async () => {},
  };
  const driver = createDriver(executor, { secrets: new Secrets((name) => variables[name]), remember });
  return Object.assign(app, { driver, press: (target, more?) => driver.step({ verb: "press", target }, more) });
}
