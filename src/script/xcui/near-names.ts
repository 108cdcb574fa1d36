import { fold } from "../../core/text.js";
import { queryName } from "./element-types.js";
import { descendantsOf, isCalled, type Seen } from "./view.js";

const LISTED = 4;

/** Queries that would find something by this name, or by one like it. */
export function closest(app: Seen, wanted: string): string[] {
  const folded = fold(wanted);
  const isLike = (name: string): boolean =>
    name.length > 2 && name.length < 100 && (name.includes(folded) || folded.includes(name));
  const all = descendantsOf(app).filter(({ types }) => types[0] !== "window");
  const exact = all.filter((seen) => isCalled(seen, wanted)).map(({ types }) => [types[0], wanted]);
  const alike = all.filter(({ node }) => isLike(fold(node.name))).map(({ types, node }) => [types[0], node.name]);
  const queries = [...exact, ...alike].map(([type = "other", name]) => `${queryName(type)}[${JSON.stringify(name)}]`);
  return [...new Set(queries)].slice(0, LISTED);
}
