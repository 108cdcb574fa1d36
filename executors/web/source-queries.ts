import { isSameSite } from "../../src/core/same-site.js";
import type { ElementSource, SourceQueries } from "../../src/core/source-facts.js";
import type { PageLink } from "./link.js";

type Handlers = { [K in keyof SourceQueries]: (ask: SourceQueries[K]["ask"]) => Promise<SourceQueries[K]["answer"]> };
type PageSource = (ElementSource & { page: string }) | null;

export function sourceQueries(link: Pick<PageLink, "frames">): Handlers {
  return {
    async sources(ask) {
      const frames = await link.frames();
      // A frame may go away at any time, and then has nothing to add.
      const answers = await Promise.all(
        frames.map((frame) => frame.call<PageSource[]>("source", "sources", ask).catch(() => [])),
      );
      const top = await frames[0]?.call<string>("source", "address");
      return ask.elements.map((_, index) => {
        const [found, other] = answers.flatMap((answer) => answer[index] ?? []);
        if (!found || other) return null;
        const { page, ...source } = found;
        const isForeign = top && page.startsWith("http") && !isSameSite(page, top);
        return isForeign ? { sites: [], text: "", sheets: [], thirdParty: new URL(page).host } : source;
      });
    },
    async routes() {
      const [page] = await link.frames();
      return page ? page.call("source", "routes") : [];
    },
    async rendered() {
      const [page] = await link.frames();
      return page ? page.call("source", "rendered") : { sites: [], urls: [] };
    },
  };
}
