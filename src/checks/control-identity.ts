// What makes a control the same one on another screen or in another run.

import { centre, distanceTo } from "../core/geometry.js";
import type { Observation, UiNode } from "../core/observation.js";
import type { ElementRecord } from "../core/outcome.js";
import { ROUTING_PARAMETER, UTILITY } from "../heuristics/markup-words.js";
import { type Tree, treeOf } from "../snapshot/tree.js";
import { addressPattern, pagePattern, textPattern } from "./keys.js";

/** An id as a person writes it. One that a tool made up may differ in the next run. */
const WRITTEN_ID = /^[a-z][a-z_-]*\d*$/i;
const FRAME_ROLE = /^(banner|navigation|complementary|contentinfo|menubar)$/;

export const isUtilityClass = (name: string): boolean => UTILITY.test(name);
const isDialog = ({ role, modal }: UiNode): boolean => Boolean(modal) || /dialog$/.test(role);

/** The node of an element that a step acted on. */
export function nodeOf({ nodes }: Observation, { role, name, box }: ElementRecord): UiNode | undefined {
  const alike = nodes.filter((node) => node.role === role && node.name === name);
  const middle = centre(box);
  // The page may have been scrolled to reach it, which leaves its place across the page as it was.
  const away = (node: UiNode): number => distanceTo(node.box, middle) + 100 * Math.abs(node.box.x - box.x);
  return alike.sort((a, b) => away(a) - away(b))[0];
}

/** The header, navigation, side bar or footer that a node is in. Those within the main content are that page's own. */
export function frameAround(tree: Tree, node: UiNode): UiNode | undefined {
  const around = tree.ancestors(node);
  const own = around.some((up) => up.role === "main" || up.role === "article" || isDialog(up));
  return own ? undefined : around.findLast(({ role }) => FRAME_ROLE.test(role));
}

/** A header that is not marked as one: it has links, and comes before the page's main content or heading. */
function isInTopBar({ nodes }: Observation, node: UiNode): boolean {
  const start = nodes.findIndex(({ role, level }) => role === "main" || (role === "heading" && level === 1));
  const above = nodes.slice(0, Math.max(0, start));
  return node.form === undefined && above.includes(node) && above.filter(({ role }) => role === "link").length >= 2;
}

/** The same for the pages of one route, whichever record they show. */
export function routeOf(url: string): string {
  const query = URL.canParse(url) ? [...new URL(url).searchParams] : [];
  const routing = query.filter(([name, value]) => ROUTING_PARAMETER.test(name) && /^\D+$/.test(value));
  return [pagePattern(url), ...routing.map((pair) => pair.join("="))].join(" ");
}

/** Where a control's name is its own: in the frame that all pages share, or on one page and in one dialog. */
export function scopeOf(observation: Observation, node: UiNode): string {
  const { url, title } = observation;
  const tree = treeOf(observation);
  const frame = frameAround(tree, node);
  // A header that holds the page's title belongs to that page.
  const heading = frame && tree.descendants(frame).find(({ role, level }) => role === "heading" && level === 1);
  if (frame) return `frame ${textPattern(heading?.name ?? "")}`;
  const dialog = tree.ancestors(node).find(isDialog);
  if (!dialog && isInTopBar(observation, node)) return "frame ";
  return `${url ? routeOf(url) : textPattern(title)} ${textPattern(dialog?.name ?? "")}`;
}

function markOf({ testId, id = "", href, description = "", drawing }: UiNode): string {
  const written = testId ?? (WRITTEN_ID.test(id) ? id : "");
  if (written) return `#${textPattern(written)}`;
  const icon = isUtilityClass(description) ? "" : textPattern(description);
  return [href && addressPattern(href, href), icon, drawing].filter(Boolean).join(" ");
}

/**
 * What tells a control with no name from the others: its id, or else its address and icon. Look-alikes that stand side
 * by side are counted off. Those with something between them are one control in the rows of a list.
 */
export function namelessIdentity(observation: Observation, node: UiNode): string {
  const tree = treeOf(observation);
  const mark = markOf(node);
  if (mark.startsWith("#")) return mark;
  const siblings = tree.children(tree.get(node.parent));
  const earlier = siblings.slice(0, siblings.indexOf(node));
  const isAlike = (other: UiNode): boolean => other.role === node.role && !other.name && markOf(other) === mark;
  if (!mark) return `${scopeOf(observation, node)} ${tree.get(node.parent)?.role} ${earlier.filter(isAlike).length}`;
  return `${mark} ${earlier.length - 1 - earlier.findLastIndex((other) => !isAlike(other))}`;
}
