// Queries to a page that may stop answering at any time.

import { ProofwalkError } from "../../src/core/errors.js";
import type { QueryHandlers } from "../../src/core/queries.js";
import { type BrowsingContext, isInterruption } from "./browsing.js";
import type { PageDocument } from "./documents.js";
import { observe } from "./observe.js";

type QueryHandler = (ask: never) => Promise<unknown>;

/** A page that moves on in the middle of a query is asked once more. One that cannot answer gets a plain error. */
function guarded(handler: QueryHandler): QueryHandler {
  return (ask) =>
    handler(ask)
      .catch((error) => (isInterruption(error) ? handler(ask) : Promise.reject(error)))
      .catch((error) => {
        if (!isInterruption(error)) throw error;
        throw new ProofwalkError("The page cannot be read now. Take a snapshot to see why.", undefined, {
          cause: error,
        });
      });
}

export const guardAll = (handlers: QueryHandlers): QueryHandlers =>
  Object.fromEntries(Object.entries(handlers).map(([kind, handler]) => [kind, guarded(handler)]));

/**
 * The page and its frames as they are now, and none where the page cannot answer. A question about `handles` alone
 * needs no new reading, as those come from one.
 */
export async function documentsNow(context: BrowsingContext, handles?: string[]): Promise<PageDocument[]> {
  const isRead = handles?.every((handle) => context.tab.reader.holderOf(handle));
  if (context.tab.canAnswer && !isRead) await observe(context);
  return context.tab.canAnswer ? context.tab.reader.documents : [];
}
