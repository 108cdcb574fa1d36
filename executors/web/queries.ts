import { ProofwalkError } from "../../src/core/errors.js";
import type { QueryHandlers } from "../../src/core/queries.js";
import { CdpError } from "./browser/cdp.js";
import { emulate } from "./browser/emulation.js";
import type { FrameDocument } from "./browser/frames.js";
import { matchedRules } from "./browser/style-rules.js";
import { Interrupted } from "./browser/tab.js";
import { callIn, type PageDocument } from "./documents.js";
import { layoutQueries } from "./layout/queries.js";
import type { PageLink } from "./link.js";
import { observe } from "./observe.js";
import { pageQueries } from "./page-queries.js";
import { paintQueries } from "./paint/queries.js";
import type { Visit } from "./visit.js";

type Handler = (ask: never) => Promise<unknown>;

/** A page that moves on in the middle of a query is asked once more. One that cannot answer gets a plain error. */
function guarded(handler: Handler): Handler {
  return (ask) =>
    handler(ask)
      .catch((error) =>
        error instanceof CdpError || error instanceof Interrupted ? handler(ask) : Promise.reject(error),
      )
      .catch((error) => {
        if (!(error instanceof CdpError || error instanceof Interrupted)) throw error;
        throw new ProofwalkError("The page cannot be read now. Take a snapshot to see why.", undefined, {
          cause: error,
        });
      });
}

export function queriesFor(visit: Visit, capture: PageLink["capture"]): QueryHandlers {
  const isAnswering = (): boolean => {
    const { dialog, gone, frozen, loading } = visit.context.tab;
    return !dialog && !gone && !frozen && loading !== "requested";
  };
  const documents = async (): Promise<PageDocument[]> => {
    if (isAnswering()) await observe(visit.context);
    return isAnswering() ? visit.context.tab.reader.documents : [];
  };
  const link: PageLink = {
    frames: documents,
    capture,
    async resize(viewport, back) {
      const { tab, conditions } = visit.context;
      // A phone that zooms out on a wide page shows more than its own size, so that is no size to go back to.
      await tab.bound(
        emulate(tab.session, back ? conditions : { ...conditions, viewport, orientation: undefined }, true),
      );
    },
    async styleRules(handle) {
      const holder = visit.context.tab.reader.holderOf(handle)?.link as FrameDocument | undefined;
      return (await holder?.withElement(handle, matchedRules)) ?? [];
    },
  };
  const handlers: QueryHandlers = {
    ...pageQueries(documents, link),
    ...layoutQueries(link),
    ...paintQueries(link),
    events: async ({ from }) => ({ events: visit.log.since(from), next: visit.log.next }),
    async state({ area, key }) {
      const { tab } = visit.context;
      if (area !== "cookie") return callIn(tab.frames.top, "core", "getState", { area, key });
      const { cookies } = await tab.bound(tab.session.send("Network.getCookies", { urls: [tab.url] }));
      const asked = cookies.filter(({ name }) => key === undefined || name === key);
      return Object.fromEntries(asked.map(({ name, value }) => [name, value]));
    },
  };
  return Object.fromEntries(Object.entries(handlers).map(([kind, handler]) => [kind, guarded(handler)]));
}
