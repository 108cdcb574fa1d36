// The lists of a screen and their rows, whether or not the markup says that they are lists.
import { centre } from "../../../core/geometry.js";
import { groupBy } from "../../../core/group-by.js";
import type { Observation, UiNode } from "../../../core/observation.js";
import { fold } from "../../../core/text.js";
import { turnsPage } from "../../../heuristics/scenario-words.js";
import { siblingPattern } from "../../../snapshot/page/addresses.js";
import { labelOf } from "../../../snapshot/page/view.js";
import { treeOf } from "../../../snapshot/tree.js";
import { CARD, inLine, type Row, rowsByTitle } from "./cards.js";
import { isAnnounced, isInFrame, isRowField, perScreen, textOf, usableOn } from "./texts.js";

export type { Row };

const ROW_ROLES = /^(row|listitem|article|treeitem)$/;

const hasWord = (node: UiNode): boolean => /\p{L}{3}/u.test(textOf(node)) && node.value === undefined;

function markedRow(screen: Observation, row: UiNode): Row[] {
  const nodes = [row, ...treeOf(screen).descendants(row, 80)];
  const title =
    nodes.find(({ role }) => role === "heading") ??
    nodes.find((node) => hasWord(node) && !/^(button|checkbox|img)$/.test(node.role)) ??
    nodes.find(hasWord);
  return title && !nodes.some(({ role }) => role === "columnheader") ? [{ title, nodes }] : [];
}

const siblingsOf = (screen: Observation, node: UiNode): UiNode[] =>
  screen.nodes.filter(
    ({ parent, role, level, visibility }) =>
      parent === node.parent && role === node.role && level === node.level && visibility !== "hidden",
  );

/** The list that a text is in. It has one row where nothing like the text stands beside it. */
export function listAround(screen: Observation, node: UiNode): { rows: Row[]; row: Row; marked: boolean } {
  const around = [node, ...treeOf(screen).ancestors(node)];
  const holder =
    around.find(({ role }) => ROW_ROLES.test(role)) ?? around.slice(1).find(({ actionable }) => actionable);
  const listed = holder ? undefined : listsOn(screen).find((rows) => rows.some(({ title }) => title === node));
  const isAlike = ({ box }: UiNode) => Math.abs(box.x - node.box.x) < 2 && Math.abs(box.height - node.box.height) < 2;
  const rows = holder
    ? siblingsOf(screen, holder).flatMap((row) => markedRow(screen, row))
    : (listed ?? rowsByTitle(screen, siblingsOf(screen, node).filter(isAlike)));
  const row = rows.find(({ nodes }) => nodes.includes(node)) ?? { title: node, nodes: [node] };
  return { rows, row, marked: holder !== undefined || listed !== undefined };
}

/** Rows that nothing marks but a button which each of them has. A row's title is its first text. */
function rowsByButton(screen: Observation, buttons: UiNode[]): Row[] {
  const { nodes } = screen;
  const places = buttons.map((button) => treeOf(screen).position(button));
  const isTitle = (node: UiNode) => (hasWord(node) && !node.actionable) || isRowField(screen, node);
  const titles = places.slice(1).flatMap((to, at) => nodes.slice((places[at] ?? 0) + 1, to).find(isTitle) ?? []);
  const [second] = titles;
  const [first = 0, next = 0] = places;
  if (!second || titles.length < buttons.length - 1 || next - first > CARD.nodes) return [];
  const isAlike = (node: UiNode) =>
    isTitle(node) && node.role === second.role && Math.abs(node.box.height - second.box.height) < 3;
  const isInLine = (node: UiNode) => isAlike(node) && Math.abs(node.box.x - second.box.x) < 2;
  const above = nodes.slice(Math.max(0, 2 * first - next - 1), first);
  const own = above.find(isInLine) ?? above.find(isAlike);
  return own && titles.every(isAlike) ? rowsByTitle(screen, [own, ...titles]) : [];
}

/** The lists of records on a screen, the longest first: tables, lists, and cards with a heading or a button each. */
export const listsOn = perScreen((screen): Row[][] => {
  const tree = treeOf(screen);
  const content = usableOn(screen).filter((node) => !isInFrame(screen, node) && !isAnnounced(screen, node));
  const byHolder = (nodes: UiNode[]) => groupBy(nodes, ({ parent, role, level }) => `${parent} ${role} ${level}`);
  const isCard = (node: UiNode) => node.actionable && tree.children(node).some(({ role }) => role === "heading");
  const lists = [
    ...byHolder(content.filter((node) => ROW_ROLES.test(node.role) || isCard(node))).map((rows) =>
      rows.flatMap((row) => markedRow(screen, row)),
    ),
    ...byHolder(content.filter(({ role, level = 0 }) => role === "heading" && level > 1))
      .flatMap(inLine)
      .flatMap((titles) => (titles.length > 1 ? [rowsByTitle(screen, titles)] : [])),
  ];
  const isListed = (some: UiNode[]) =>
    lists.some((list) => list.filter(({ nodes }) => some.some((it) => nodes.includes(it))).length > 1);
  // A list that a server draws often has no more to mark it than a link to each record.
  const links = groupBy(
    content.filter((node) => node.href && hasWord(node)),
    ({ href }) => href ?? "",
  ).flatMap((same) => same.slice(0, 1));
  for (const titles of groupBy(links, ({ parent, href = "" }) => `${parent} ${siblingPattern(href)}`).flatMap(inLine)) {
    const rows = titles.length > 1 && !isListed(titles) ? rowsByTitle(screen, titles) : [];
    if (rows.every(({ nodes }) => nodes.length > 2)) lists.push(rows);
  }
  const buttons = content.filter((node) => /^(button|switch)$/.test(node.role) && !node.submits);
  for (const same of groupBy(buttons, (node) => `${node.parent} ${node.role} ${node.description ?? node.name}`)) {
    if (same.length > 1 && !isListed(same)) lists.push(rowsByButton(screen, same));
  }
  const size = (rows: Row[]) => rows.reduce((sum, { nodes }) => sum + nodes.length, 0);
  const isMenu = (rows: Row[]) =>
    rows.every(({ nodes, title }) => nodes.length < 3 && title.actionable && title.box.y === rows[0]?.title.box.y);
  const all = lists.filter((rows) => rows.length > 1 && !isMenu(rows));
  const holdsList = ({ nodes, title }: Row) =>
    all.some(
      (rows) =>
        rows.filter((row) => row.title !== title && row.title.role === "heading" && nodes.includes(row.title)).length >
        1,
    );
  // The sections of a page are no records.
  return all.filter((rows) => !rows.some(holdsList)).sort((a, b) => size(b) - size(a));
});

export const mainList = (screen: Observation): Row[] => listsOn(screen)[0] ?? [];

/** Whether a row shows this text. A card that is one link has its texts only in its name. */
export function rowShows({ nodes, title }: Row, text: string): boolean {
  const [card] = nodes;
  if (card?.actionable && card !== title && textOf(card).includes(textOf(title)))
    return ` ${fold(textOf(card).replace(textOf(title), ""))} `.includes(` ${fold(text)} `);
  return nodes.some((node) => node.role !== "button" && node.value === undefined && fold(textOf(node)) === fold(text));
}

/** The control is nearer to this title than to that one. Rows that no markup bounds may have been cut in the wrong place. */
export const isNearer = ({ box }: Pick<UiNode, "box">, own: UiNode, other: UiNode): boolean =>
  Math.abs(own.box.y - other.box.y) > own.box.height
    ? Math.abs(centre(box).y - centre(own.box).y) < Math.abs(centre(box).y - centre(other.box).y)
    : box.x >= own.box.x && (other.box.x < own.box.x || box.x < other.box.x - CARD.slack);

export const titlesOf = (rows: readonly Row[]): string[] => rows.map(({ title }) => textOf(title));

export function nextPageOn(screen: Observation): UiNode | undefined {
  const tree = treeOf(screen);
  const isAside = (node: UiNode) =>
    tree.ancestors(node).some(({ role }) => role === "complementary" || role === "banner");
  const inRows = new Set(mainList(screen).flatMap(({ nodes }) => (nodes.length > 2 ? nodes : [])));
  return usableOn(screen).find(
    (node) => node.actionable && !node.disabled && turnsPage(labelOf(node)) && !isAside(node) && !inRows.has(node),
  );
}
