import { fold } from "../../core/text.js";
import { queryName } from "../../snapshot/xcui/element-types.js";
import { descendantsOf, type ElementSnapshot, hasName } from "./snapshot.js";

const LISTED = 4;
/** A shorter name is inside many others by chance, and a longer one is a paragraph that holds many. */
const NAME_CHARS = { min: 3, max: 99 };

/** Queries that would find something by this name, or by one like it. */
export function suggestQueries(app: ElementSnapshot, wanted: string): string[] {
  const folded = fold(wanted);
  const isLike = (name: string): boolean =>
    name.length >= NAME_CHARS.min && name.length <= NAME_CHARS.max && (name.includes(folded) || folded.includes(name));
  const all = descendantsOf(app).filter(({ types }) => types[0] !== "window");
  const exact = all.filter((snapshot) => hasName(snapshot, wanted)).map(({ types }) => [types[0], wanted]);
  const alike = all.filter(({ node }) => isLike(fold(node.name))).map(({ types, node }) => [types[0], node.name]);
  const queries = [...exact, ...alike].map(([type = "other", name]) => `${queryName(type)}[${JSON.stringify(name)}]`);
  return [...new Set(queries)].slice(0, LISTED);
}
