import type { Observation } from "../../src/core/observation.js";
import { quote } from "../../src/core/text.js";
import { viewportOf } from "./browser/emulation.js";
import { BrowserError, type BrowsingContext, Interrupted, type TabState } from "./browsing.js";
import type { PageObservation } from "./documents.js";

/** A page that keeps replacing itself is given this many chances to hold still. */
const ATTEMPTS = 5;
const LOADING_MS = 2000;

const lastSeen = new WeakMap<TabState, { page: PageObservation; loads: number }>();

async function read(tab: TabState, all: boolean): Promise<PageObservation | undefined> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const arrived = await tab.until(() => tab.loading !== "requested" || tab.dialog || tab.gone, LOADING_MS);
    if (!arrived || tab.dialog || tab.gone) return undefined;
    try {
      const page = await tab.reader.read(all);
      if (!all) lastSeen.set(tab, { page, loads: tab.loads });
      tab.title = page.title;
      return page;
    } catch (error) {
      if (error instanceof Interrupted) return undefined;
      if (!(error instanceof BrowserError)) throw error;
    }
  }
  return undefined;
}

function presenceOf(tab: TabState): Pick<Observation, "presence" | "presenceDetail"> {
  if (tab.gone) return { presence: tab.gone.presence, presenceDetail: tab.gone.detail };
  if (tab.frozen)
    return { presence: "frozen", presenceDetail: "The page has stopped answering. A script may be stuck in a loop." };
  if (!tab.failure || !/CONNECTION_(REFUSED|RESET|CLOSED)|EMPTY_RESPONSE/.test(tab.failure))
    return { presence: "running" };
  return { presence: "exited", presenceDetail: `The server of ${quote(tab.url)} does not answer (${tab.failure}).` };
}

/** What the driven tab shows. Where its page cannot answer, the nodes are those last seen on it. */
export async function observe(context: BrowsingContext, all = false): Promise<Observation> {
  await context.refresh?.();
  const { tab, conditions } = context;
  const [fresh, windows] = await Promise.all([read(tab, all), context.windows()]);
  if (tab !== context.tab) return observe(context, all);
  const last = lastSeen.get(tab);
  const unknown = { title: tab.title, viewport: viewportOf(conditions), scale: conditions.scale ?? 1, nodes: [] };
  const page = fresh ?? (last?.loads === tab.loads && !tab.gone ? last.page : unknown);
  const observation: Observation = { ...page, ...presenceOf(tab) };
  if (!fresh?.url?.startsWith("http")) observation.url = tab.url;
  // The controls of the browser's own error page are not the app's.
  if (fresh && page === fresh && /^(chrome-error:|about:\w*error)/.test(fresh.url ?? ""))
    observation.nodes = fresh.nodes.filter((node) => !node.actionable);
  if (tab.dialog) observation.dialog = tab.dialog;
  else if (!fresh && observation.presence === "running")
    Object.assign(observation, { loading: true, skipped: ["the next page, which is still loading"] });
  if (tab.chooser) observation.chooser = true;
  if (windows) observation.windows = windows;
  return observation;
}
