import type { QueryHandlers } from "../../src/core/queries.js";
import type { CdpApp } from "./app.js";
import { emulate } from "./browser/emulation.js";
import type { FrameDocument } from "./browser/frames.js";
import { matchedRules } from "./browser/style-rules.js";
import { callIn } from "./documents.js";
import { layoutQueries } from "./layout/queries.js";
import type { PageLink } from "./link.js";
import { pageQueries } from "./page-queries.js";
import { paintQueries } from "./paint/queries.js";
import { documentsNow, guardAll } from "./query-errors.js";
import { sourceQueries } from "./source-queries.js";

export function queriesFor(app: CdpApp): QueryHandlers {
  const documents = (handles?: string[]) => documentsNow(app.context, handles);
  const link: PageLink = {
    frames: documents,
    browser: app.context.browser,
    async resize(viewport, back) {
      const { tab, conditions } = app.context;
      // A phone that zooms out on a wide page shows more than its own size, so that is no size to go back to.
      await tab.bound(
        emulate(tab.session, back ? conditions : { ...conditions, viewport, orientation: undefined }, true),
      );
    },
    async styleRules(handle) {
      const holder = app.context.tab.reader.holderOf(handle)?.link as FrameDocument | undefined;
      return (await holder?.withElement(handle, matchedRules)) ?? [];
    },
  };
  const handlers: QueryHandlers = {
    ...pageQueries(documents, link),
    ...layoutQueries(link),
    ...paintQueries(link),
    ...sourceQueries(link),
    events: async ({ from }) => ({ events: app.log.since(from), next: app.log.next }),
    async state({ area, key }) {
      const { tab } = app.context;
      if (area !== "cookie") return callIn(tab.frames.top, "core", "getState", { area, key });
      const { cookies } = await tab.bound(tab.session.send("Network.getCookies", { urls: [tab.url] }));
      const asked = cookies.filter(({ name }) => key === undefined || name === key);
      return Object.fromEntries(asked.map(({ name, value }) => [name, value]));
    },
  };
  return guardAll(handlers);
}
