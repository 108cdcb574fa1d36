// A path that names a record by its id dies with fresh data. One that presses the record's link need not.
import type { Action } from "../../core/action.js";
import type { Walk } from "./walks.js";

/** The same path by links. A link's page may be a record's too, but never one that the path is already on its way to. */
export function unpinned(path: readonly Action[], { start, steps }: Walk): Action[] {
  const opening = (action: Action, onTheWay: string[]): Action[] => {
    const url = action.verb === "open" && !onTheWay.includes(action.url) ? action.url : undefined;
    const link = url && url !== start?.address && steps.find(({ to }) => to?.address === url && to.byLink)?.to?.byLink;
    return link ? [...opening(link[0], [...onTheWay, url]), link[1]] : [action];
  };
  const pressing = (action: Action): Action => {
    const step = steps.find(({ outcome }) => outcome.replay === action && outcome.element?.role === "link");
    const [page, press = action] = step?.to?.byLink ?? [];
    return page?.verb === "open" && page.url === step?.from?.address ? press : action;
  };
  const [first, ...rest] = path.flatMap((action) => (action.verb === "open" ? opening(action, []) : pressing(action)));
  const isThere = first?.verb === "open" && first.url === start?.address && first !== path[0];
  return first && !isThere ? [first, ...rest] : rest;
}
