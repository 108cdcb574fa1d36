import type { QueryHandlers } from "../../src/core/queries.js";
import { documentsNow, guardAll } from "./answering.js";
import { emulate } from "./browser/emulation.js";
import type { FrameDocument } from "./browser/frames.js";
import { matchedRules } from "./browser/style-rules.js";
import { callIn } from "./documents.js";
import { layoutQueries } from "./layout/queries.js";
import type { PageLink } from "./link.js";
import { pageQueries } from "./page-queries.js";
import { paintQueries } from "./paint/queries.js";
import type { Visit } from "./visit.js";

export function queriesFor(visit: Visit, capture: PageLink["capture"]): QueryHandlers {
  const documents = () => documentsNow(visit.context);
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
  return guardAll(handlers);
}
