// --exclude keeps a planner off paths and elements.
import type { Policy } from "../core/driver.js";
import { encloses } from "../core/geometry.js";
import type { Observation, UiNode } from "../core/observation.js";
import { quote } from "../core/text.js";
import { treeOf } from "../snapshot/tree.js";
import { type ActionResult, rejected } from "./action-result.js";
import type { OpenApp } from "./open-app.js";
import { matchesOf } from "./resolve.js";

const isPath = (entry: string): boolean => /^(\/|#\/|https?:\/\/)/.test(entry);
const plain = (path: string): string => path.replace(/^https?:\/\/[^/]*|^#/, "").replace(/\/?\*?$/, "");

/** The entry that covers an address: its path or a folder above it, or the route in its fragment. */
export function excludedPath(url: string | undefined, { exclude = [] }: Policy): string | undefined {
  if (exclude.length === 0 || !url || !URL.canParse(url)) return undefined;
  const { pathname, hash } = new URL(url);
  const paths = [pathname, hash.replace(/^#!?|\?.*/g, "")];
  return exclude.filter(isPath).find((entry) => {
    const { pathname: excluded } = new URL(`${plain(entry)}/`, url);
    return paths.some((path) => `${path}/`.startsWith(excluded));
  });
}

export const excluded = (entry: string): ActionResult => rejected("excluded", `it is excluded (${quote(entry)})`);

/** Refuses an element that an entry names, or that lies inside one. */
export async function guardExcluded(
  app: OpenApp,
  node: UiNode | undefined,
  screen: Observation,
  policy: Policy,
): Promise<ActionResult | undefined> {
  if (!node) return undefined;
  const tree = treeOf(screen);
  const handles = new Set([node, ...tree.ancestors(node)].map(({ handle }) => handle));
  for (const entry of policy.exclude?.filter((each) => !isPath(each)) ?? []) {
    const { all } = await matchesOf(app, entry, screen);
    // A selector may find a wrapper that the tree leaves out.
    const covers = (match: UiNode) =>
      handles.has(match.handle) || (!tree.get(match.handle) && encloses(match.box, node.box, 1));
    if (all.some(covers)) return excluded(entry);
  }
  return undefined;
}
