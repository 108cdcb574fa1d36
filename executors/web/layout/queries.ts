import type { Size } from "../../../src/core/geometry.js";
import type { DocumentLayout } from "../../../src/core/layout-facts.js";
import type { HandlersOf, LayoutCapability, QueryHandlers } from "../../../src/core/queries.js";
import type { FrameLink, PageLink } from "../link.js";
import { documentOf } from "../protocol.js";

/** Smaller frames are counters and buttons of other sites. */
const MIN_FRAME: Size = { width: 100, height: 50 };

const call = <T>(frame: FrameLink, method: string, argument?: unknown): Promise<T> =>
  frame.call<T>("layout", method, argument);

function resizer(link: PageLink, resize: NonNullable<PageLink["resize"]>): QueryHandlers["resize"] {
  let page: FrameLink | undefined;
  let away = false;
  return async ({ size, back = false }) => {
    if (!away && !back) {
      [page] = await link.frames();
      if (page) await call(page, "rememberScroll");
    }
    away = !back;
    await resize(size, back);
    if (page) await call(page, "settle");
    if (page && back) await call(page, "restoreScroll");
    return null;
  };
}

export function layoutQueries(link: PageLink): LayoutCapability & Partial<HandlersOf<"resize">> {
  /** The frames of the last layouts, by the id of their document. */
  let frames = new Map<string, FrameLink>();
  /** Those in which something is hidden or scrolled. */
  const touched = new Map<string, FrameLink>();

  function touch(handle: string): FrameLink | undefined {
    const frame = frames.get(documentOf(handle));
    if (frame) touched.set(documentOf(handle), frame);
    return frame;
  }

  async function layoutOf(frame: FrameLink): Promise<DocumentLayout> {
    const layout = await call<DocumentLayout>(frame, "layout", frame.box);
    if (layout.parts[0]) frames.set(documentOf(layout.parts[0].handle), frame);
    return layout;
  }

  const queries: LayoutCapability = {
    async layouts() {
      const [page, ...inner] = await link.frames();
      frames = new Map();
      if (!page) return [];
      const large = inner.filter(({ box }) => box.width >= MIN_FRAME.width && box.height >= MIN_FRAME.height);
      // A frame may navigate or go away at any time, which is no fault of the page.
      const others = large.map((frame) => layoutOf(frame).catch(() => undefined));
      return (await Promise.all([layoutOf(page), ...others])).filter((layout) => layout !== undefined);
    },
    async breakpoints() {
      const [page] = await link.frames();
      return page ? call(page, "breakpoints") : [];
    },
    async scrollToPart(ask) {
      const frame = touch(ask.handle);
      return frame ? call(frame, "scrollToPart", { ...ask, origin: frame.box }) : { x: 0, y: 0 };
    },
    async hideParts({ handles }) {
      for (const handle of handles) touch(handle);
      await Promise.all([...touched.values()].map((frame) => call(frame, "hideParts", handles)));
      return null;
    },
    async intercepted(ask) {
      const frame = frames.get(documentOf(ask.control));
      return frame ? call(frame, "intercepted", ask) : 0;
    },
    describeParts: ({ handles }) =>
      Promise.all(
        handles.map((handle) => {
          const frame = frames.get(documentOf(handle));
          return frame ? call<never>(frame, "describe", { handle, origin: frame.box }) : null;
        }),
      ),
    async restoreParts() {
      await Promise.allSettled([...touched.values()].map((frame) => call(frame, "restoreParts")));
      touched.clear();
      return null;
    },
  };
  const resize = link.resize?.bind(link);
  return resize ? { ...queries, resize: resizer(link, resize) } : queries;
}
