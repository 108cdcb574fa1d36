import type { Locator } from "../core/action.js";
import type { Driver } from "../core/driver.js";
import type { Executor } from "../core/executor.js";
import type { Observation } from "../core/observation.js";
import type { Answer, Ask, HandlersOf, QueryKind } from "../core/queries.js";
import { Secrets } from "../core/secrets.js";
import { filledLocator } from "./expand.js";
import { annotate } from "./marks.js";
import { OpenApp } from "./open-app.js";
import { loadRefs, saveRefs } from "./ref-store.js";
import { RefTable } from "./refs.js";
import { matchesOf, resolve } from "./resolve.js";
import { preview, step } from "./step.js";

interface DriverOptions {
  secrets?: Secrets;
  /** Keep refs and marks under PROOFWALK_HOME, so that they work in the next process. */
  remember?: boolean;
}

const NOTHING_SEEN: Observation = {
  presence: "running",
  title: "",
  viewport: { width: 0, height: 0 },
  scale: 1,
  nodes: [],
};

/** Puts an open app behind the verified step. */
export function createDriver(executor: Executor, { secrets = new Secrets(), remember }: DriverOptions = {}): Driver {
  const { target } = executor.info;
  const refs = new RefTable(remember ? loadRefs(target) : undefined, (screen) => secrets.redactDeep(screen));
  const app = new OpenApp(executor, secrets, refs);

  /** Points are read from pictures, so a picture fixes the window's frame that they hold for. */
  const pictured = <T>(picture: T): T => {
    const { viewport, windowOrigin } = app.lastSeen ?? {};
    refs.frame = viewport && windowOrigin && { viewport, windowOrigin };
    return picture;
  };
  const onFreshScreen = async (locator: Locator): Promise<[Locator, Observation]> => {
    const filled = filledLocator(locator, secrets, await app.observe());
    return [filled, await app.latest()];
  };
  const { fork } = executor;

  return {
    executor,
    secrets,
    observe: (options) => app.observe(options),
    latest: () => app.latest(),
    async capture(options) {
      if (app.lastSeen?.windowOrigin) await app.observe();
      return pictured(await app.capture(options));
    },
    annotate: async (options) => pictured(await annotate(app, options)),
    handedOut(part) {
      const { x = 0, y = 0 } = app.lastSeen?.scroll ?? {};
      refs.part = part && { corner: { x: part.box.x + x, y: part.box.y + y }, scale: part.scale };
    },
    async query<K extends QueryKind>(kind: K, ask: Ask<K>): Promise<Answer<K> | undefined> {
      if (!app.lastSeen) await app.observe();
      const handlers: Partial<HandlersOf<QueryKind>> = executor.queries;
      const answer = await handlers[kind]?.(ask);
      secrets.learn(answer);
      return answer;
    },
    resolve: async (locator) => resolve(app, ...(await onFreshScreen(locator))),
    find: async (locator) => (await matchesOf(app, ...(await onFreshScreen(locator)))).all,
    refOf(node) {
      const screen = app.lastSeen ?? NOTHING_SEEN;
      // The caller may hold a masked copy of the node.
      return refs.show(refs.nodeOf(node.handle, screen) ?? node, screen);
    },
    records: (nodes) => app.records(nodes),
    preview: (action, options = {}) => preview(app, action, options),
    step: (action, options = {}) => step(app, action, options),
    fork: fork && (async (options) => createDriver(await fork.call(executor, options), { secrets })),
    async close() {
      const stored = remember ? refs.toStored() : undefined;
      if (stored) saveRefs(target, secrets.redactDeep(stored));
      await executor.close();
    },
  };
}
