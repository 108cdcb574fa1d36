import type { QueryHandlers } from "../../../src/core/queries.js";
import type { PageLink } from "../link.js";

export function layoutQueries(_link: PageLink): QueryHandlers {
  return {};
}
