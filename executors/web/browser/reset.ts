// Puts a browser context back as it was made. That keeps the tab's process and its compiled code, and so costs a
// fraction of a new context.
import type { ExactAction, ExactVerb } from "../../../src/core/action.js";
import type { CdpContext } from "./context.js";
import { showEmptyPage } from "./storage.js";

/** Verbs that leave nothing in the browser but what the page itself stores. */
const PAGE_VERBS: ReadonlySet<ExactVerb> = new Set<ExactVerb>([
  ...(["press", "set", "type", "key", "hover", "drag", "swipe", "scroll", "reveal", "upload", "dialog"] as const),
  ...(["open", "back", "forward", "reload", "restart", "state", "translate"] as const),
]);

/** Whether an action changes the browser itself. That remembers a password that came in an address. */
export const altersBrowser = (action: ExactAction): boolean =>
  !PAGE_VERBS.has(action.verb) || (action.verb === "open" && /^\w+:\/\/[^/]*@/.test(action.url));

/** Whether all that the context holds is known to be in its cookies, its cache and the storage of `origin`. */
export function canReset({ tab, altered, network, downloads }: CdpContext, origin: string): boolean {
  const writing = [...network.pending.values()].some(({ method, held }) => method !== "GET" && !held);
  const oneOrigin = tab.origins.size === 1 && tab.origins.has(origin);
  return !altered && oneOrigin && tab.canAnswer && !writing && downloads.running.size === 0;
}

/** The page's scripts are stopped first, so that it can neither ask, send nor store anything as it goes. */
export async function reset(context: CdpContext, origin: string): Promise<void> {
  const { tab, connection, network, id } = context;
  const { session } = tab;
  await tab.bound(session.send("Emulation.setScriptExecutionDisabled", { value: true }));
  await showEmptyPage(context, origin);
  await tab.bound(session.send("Emulation.setScriptExecutionDisabled", { value: false }));
  await tab.bound(
    Promise.all([
      tab.frames.top.evaluate(`sessionStorage.clear(); localStorage.clear(); window.name = ""`),
      session.send("Storage.clearDataForOrigin", { origin, storageTypes: "all" }),
      connection.root.send("Storage.clearCookies", { browserContextId: id }),
      session.send("Network.clearBrowserCache"),
      session.send("Input.dispatchMouseEvent", { type: "mouseMoved", x: -1, y: -1 }),
      network.setRules({}),
    ]),
  );
}
