import type { Observation, UiNode } from "../core/observation.js";
import { count, fold, oneLine, quote } from "../core/text.js";
import { nodeLine, wantsRef } from "./node-text.js";
import { treeOf } from "./tree.js";
import { isMereWrapper } from "./wrappers.js";

interface OutlineOptions {
  refOf: (node: UiNode) => string;
  /** Also list what is hidden, behind a modal, or only wraps one control. */
  all?: boolean;
  /** Only nodes whose line holds this text, and what they are in. */
  filter?: string;
  /** Levels of nesting to show; 1 is the top level. */
  depth?: number;
  /** Characters. */
  limit?: number;
}

interface Outline {
  text: string;
  shown: UiNode[];
  /** Nodes that the limit left out. */
  omitted: number;
}

const DEFAULT_LIMIT = 7800;
const FOOTER_ROOM = 260;
const MAX_INDENT = 12;

/** What there is to know of a screen apart from its nodes. */
function screenHeader(observation: Observation): string[] {
  const { title, url, viewport, scroll, dialog, windows, presence, presenceDetail } = observation;
  const scrolled = scroll?.maxY ? `, scrolled ${Math.round(scroll.y)} of ${Math.round(scroll.maxY)}` : "";
  const tabs = windows
    ?.slice(0, 10)
    .map((each, i) => `${i + 1} ${quote(each.title, 40)}${each.active ? " (this one)" : ""}`);
  return [
    `${quote(title)}${url ? ` ${oneLine(url, 200)}` : ""} (${viewport.width}x${viewport.height}${scrolled})`,
    presence === "running" ? "" : `The app is not running in front: ${presence}. ${oneLine(presenceDetail ?? "", 400)}`,
    dialog
      ? `A ${dialog.type} dialog is open: ${quote(dialog.message, 300)}. Answer it with dialog:accept or dialog:dismiss.`
      : "",
    observation.chooser ? "A file chooser is open. Answer it with upload." : "",
    observation.keyboard ? "The keyboard is up." : "",
    tabs ? `Windows: ${tabs.join(", ")}` : "",
    observation.degenerate ? "The app gave no usable tree. Take a capture and act on points." : "",
    ...(observation.skipped ?? []).slice(0, 3).map((what) => `Not read: ${oneLine(what)}`),
  ].filter(Boolean);
}

function matching(observation: Observation, nodes: UiNode[], filter: string): UiNode[] {
  const tree = treeOf(observation);
  const wanted = fold(filter);
  const kept = new Set<UiNode>();
  for (const node of nodes) {
    if (
      kept.has(node) ||
      !fold(`${nodeLine(node)} ${node.name} ${node.id ?? ""} ${node.testId ?? ""}`).includes(wanted)
    )
      continue;
    for (const related of [node, ...tree.ancestors(node), ...tree.descendants(node, 30)]) kept.add(related);
  }
  return nodes.filter((node) => kept.has(node));
}

/** What is on screen first, then what follows it, then what came before. */
function byInterest(nodes: UiNode[]): UiNode[] {
  const onScreen = (node: UiNode): boolean => node.visibility === "visible" || node.visibility === "covered";
  const rest = nodes.filter((node) => !onScreen(node));
  return [
    ...nodes.filter(onScreen),
    ...rest.filter((node) => node.box.y >= 0),
    ...rest.filter((node) => node.box.y < 0).reverse(),
  ];
}

/** A screen as indented text, within a limit, saying what it left out. */
export function outline(observation: Observation, options: OutlineOptions): Outline {
  const { refOf, all, filter, depth = Number.POSITIVE_INFINITY, limit = DEFAULT_LIMIT } = options;
  const usable = observation.nodes.filter(
    (node) => all || (node.visibility !== "hidden" && node.visibility !== "blocked"),
  );
  const tree = treeOf(observation);
  const wrappers = new Set(all ? [] : usable.filter((node) => isMereWrapper(node, tree)));
  const levels = new Map<string | undefined, number>();
  for (const node of usable) levels.set(node.handle, (levels.get(node.parent) ?? -1) + (wrappers.has(node) ? 0 : 1));
  const level = (node: UiNode): number => levels.get(node.handle) ?? 0;
  const indent = (node: UiNode): string => " ".repeat(Math.min(level(node), MAX_INDENT));
  const wanted = (filter ? matching(observation, usable, filter) : usable).filter((node) => !wrappers.has(node));
  const shallow = wanted.filter((node) => level(node) < depth);

  const header = screenHeader(observation);
  let room = limit - FOOTER_ROOM - header.join("\n").length;
  const chosen = new Set<UiNode>();
  for (const node of byInterest(shallow)) {
    room -= indent(node).length + nodeLine(node, wantsRef(node) ? "e0000" : undefined).length + 1;
    if (room < 0) break;
    chosen.add(node);
  }
  const shown = shallow.filter((node) => chosen.has(node));
  const omitted = shallow.length - shown.length;
  const blocked = all ? 0 : observation.nodes.filter((node) => node.visibility === "blocked").length;
  const footer = [
    omitted > 0
      ? `${count(omitted, "more element")} left out. Narrow it with --filter TEXT or --depth N, use find, or scroll.`
      : "",
    wanted.length > shallow.length
      ? `${count(wanted.length - shallow.length, "deeper element")} left out by --depth.`
      : "",
    blocked > 0 ? `${count(blocked, "element")} behind a modal left out; --all lists them.` : "",
    filter && wanted.length === 0 ? `Nothing matches ${quote(filter, 60)}.` : "",
  ].filter(Boolean);
  const lines = shown.map((node) => indent(node) + nodeLine(node, wantsRef(node) ? refOf(node) : undefined));
  return { text: [...header, ...lines, ...footer].join("\n"), shown, omitted };
}
