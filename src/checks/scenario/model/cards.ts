// Rows that no markup bounds: each has a title, and white space parts it from the next.
import { type Box, bottom, centre, contains, right } from "../../../core/geometry.js";
import type { Observation, UiNode } from "../../../core/observation.js";
import { treeOf } from "../../../snapshot/tree.js";

/** Such a row has at most so many nodes. The first and the last may reach this much further than the others. */
export const CARD = { nodes: 30, slack: 24, lone: 200 };

export interface Row {
  title: UiNode;
  /** All that it holds, in reading order. */
  nodes: UiNode[];
}

function around(nodes: UiNode[]): Box {
  const boxes = nodes.map(({ box }) => box);
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  return { x, y, width: Math.max(...boxes.map(right)) - x, height: Math.max(...boxes.map(bottom)) - y };
}

const gapBetween = (a: Box, b: Box): number =>
  Math.max(a.x - right(b), b.x - right(a), a.y - bottom(b), b.y - bottom(a));

/** Of the nodes from one title to the next, how many are of the first row: the cut is where the gap is widest. */
function cutIn(nodes: UiNode[]): number {
  const cuts = nodes.map((_, at) => at).slice(1, CARD.nodes);
  const gaps = cuts.map((at) => gapBetween(around(nodes.slice(0, at)), around(nodes.slice(at))));
  return cuts[gaps.lastIndexOf(Math.max(...gaps))] ?? 1;
}

/** The nodes from `title` on in one direction that lie where other rows have theirs. */
function reach(nodes: UiNode[], title: UiNode, others: Row[]): UiNode[] {
  const areas = others.map((other) => {
    const box = around(other.nodes);
    const [x, y] = [box.x + title.box.x - other.title.box.x, box.y + title.box.y - other.title.box.y];
    return {
      x: x - 4 * CARD.slack,
      y: y - CARD.slack / 2,
      width: box.width + 8 * CARD.slack,
      height: box.height + CARD.slack,
    };
  });
  const isNear = ({ box }: UiNode) =>
    others.length > 0
      ? areas.some((area) => contains(area, centre(box)))
      : Math.abs(centre(box).y - title.box.y) < CARD.lone;
  const end = nodes.findIndex((node) => !isNear(node));
  return end < 0 ? nodes : nodes.slice(0, end);
}

export function rowsByTitle(screen: Observation, titles: UiNode[]): Row[] {
  const { nodes } = screen;
  const places = titles.map((title) => treeOf(screen).position(title));
  const starts = places.map((at, index) => {
    const previous = places[index - 1];
    const isFar = previous === undefined || at - previous > 2 * CARD.nodes;
    return isFar ? at : previous + cutIn(nodes.slice(previous, at + 1));
  });
  const rows = titles.map((title, index): Row => {
    const [from = 0, at = 0] = [starts[index], places[index]];
    return { title, nodes: nodes.slice(from, Math.min(starts[index + 1] ?? at + 1, from + CARD.nodes)) };
  });
  const [first, last] = [rows[0], rows.at(-1)];
  const [top = 0, end = 0] = [places[0], places.at(-1)];
  if (!first || !last) return [];
  last.nodes.push(...reach(nodes.slice(end + 1, end + CARD.nodes), last.title, rows.slice(0, -1)));
  const lead = Math.max(0, ...places.map((at, index) => at - (starts[index] ?? at)));
  first.nodes.unshift(
    ...reach(nodes.slice(Math.max(0, top - lead), top).reverse(), first.title, rows.slice(1)).reverse(),
  );
  return rows;
}

/** Titles of one list stand in a column or a grid, in one size of type. The heading above them does not. */
export function inLine(titles: UiNode[]): UiNode[][] {
  const isSameType = (a: Box, b: Box) =>
    Math.abs(((Math.max(a.height, b.height) / Math.min(a.height, b.height) + 0.5) % 1) - 0.5) < 0.06;
  const isBeside = ({ box: a }: UiNode, { box: b }: UiNode) =>
    isSameType(a, b) && (Math.abs(a.x - b.x) < 3 || Math.abs(a.y - b.y) < 3 || Math.abs(centre(a).x - centre(b).x) < 2);
  const groups: UiNode[][] = [];
  for (const title of titles) {
    const group = groups.findLast((others) => others.slice(-8).some((other) => isBeside(other, title)));
    if (group) group.push(title);
    else groups.push([title]);
  }
  return groups;
}
