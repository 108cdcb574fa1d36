import type { Action } from "../../core/action.js";
import { nodeLabel } from "../../snapshot/node-text.js";
import type { PageView } from "../../snapshot/page/view.js";
import { type AvailableMove, type MoveContext, numbering, sameName } from "./move.js";

/** Scrolling the page, and each scroller on it, that has more to show. */
export function scrollMoves(view: PageView, { capabilities }: MoveContext): AvailableMove[] {
  const { scroll, viewport } = view.observation;
  const { fullCapture, verbs } = capabilities;
  const hasMore = (at?: { y: number; maxY: number }) => at !== undefined && at.maxY - at.y > 40;
  const scrollers = view.nodes.filter(
    (node) =>
      node.visibility === "visible" &&
      !node.editable &&
      node.box.height > 80 &&
      (node.scrollable || hasMore(node.scroll)),
  );
  const unlisted =
    !fullCapture && !scroll && scrollers.length === 0 && view.nodes.some((node) => node.visibility === "offscreen");
  const numbered = numbering();
  return [...((hasMore(scroll) && !view.hasModal) || unlisted ? [undefined] : []), ...scrollers].flatMap(
    (node): AvailableMove[] => {
      const target = node && { handle: node.handle };
      const dy =
        fullCapture && !node
          ? 1e6
          : Math.round(Math.min(node?.box.height ?? Infinity, viewport.height) * (fullCapture ? 3 : 0.7));
      const does: Action = verbs.includes("scroll")
        ? { verb: "scroll", dx: 0, dy, target }
        : { verb: "swipe", direction: "up", target };
      if (!verbs.includes(does.verb)) return [];
      const key = numbered(`scroll ${node ? `${view.scopeOf(node)} ${node.role}` : view.page}`);
      const label = `scrolling ${node ? nodeLabel({ role: node.role, name: node.name }, 40) : "the page"}`;
      // Where the whole page is read anyway, a few tries tell whether the app loads more on scrolling.
      const similar = fullCapture && !node ? [sameName("scrolling the page")] : [];
      return [{ key, type: fullCapture ? "scroll" : "blind scroll", label, words: "", node, does, similar }];
    },
  );
}
