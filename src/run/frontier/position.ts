import type { Outcome } from "../../core/outcome.js";
import type { Answer } from "../../core/queries.js";
import { originOf, routeOf } from "../../snapshot/page/addresses.js";
import { isShaded } from "../../snapshot/page/shade.js";
import type { PageView } from "../../snapshot/page/view.js";
import { excludedPath } from "../../step/exclude.js";
import type { GraphScreen, ScreenGraph } from "../graph/graph.js";
import { movesOn } from "./available-moves.js";
import { outsideFileChooser } from "./file-chooser.js";
import { menuMoves } from "./menus.js";
import type { AvailableMove, Move, MoveContext } from "./move.js";

/** Where a Run stands, and what it can do there. */
export interface ScreenPosition {
  view: PageView;
  screen: GraphScreen;
  available: Map<Move, AvailableMove>;
  /** Nobody had been on this screen before. */
  isNew: boolean;
}

export interface MoveMade {
  from: ScreenPosition;
  /** Of the move or the exit. */
  key: string;
  move?: Move;
  /** It was made to get somewhere. */
  travel: boolean;
  /** Of its last step, a native dialog's answer aside. */
  outcome?: Outcome;
}

export interface ScreenInView extends Omit<MoveContext, "hasMenus" | "query"> {
  view: PageView;
  screen: string;
  menus: Answer<"menus">;
}

export const isOtherOrigin = ({ address }: PageView, origins: readonly string[]): boolean =>
  address !== undefined && origins.length > 0 && !origins.includes(originOf(address));

/** A word that the app itself shows, so that a search for it finds something. */
function queryFor(view: PageView): string {
  const content = view.nodes.filter(
    (node) => !view.isFraming(node) && /^(link|heading|cell|listitem)$/.test(node.role),
  );
  const records = content.filter((node) => node.name !== view.heading);
  const middle = records
    .slice(records.length >> 1)
    .flatMap((node) => node.name.match(/\p{L}{4,}|\p{sc=Han}{2}/gu) ?? []);
  return middle[0]?.toLowerCase() ?? "test";
}

export function availableMoves({ view, menus, policy, capabilities, mark }: ScreenInView): AvailableMove[] {
  if (isOtherOrigin(view, policy.origins) || excludedPath(view.observation.url, policy)) return [];
  const context = { policy, capabilities, mark, hasMenus: menus.length > 0, query: queryFor(view) };
  const controls = outsideFileChooser(movesOn(view, context), view, context);
  return [...controls, ...(view.hasModal ? [] : menuMoves(menus, context))];
}

/** Enters a screen and its moves in the graph. `last` is the move that led to it. */
export function arrive(
  graph: ScreenGraph,
  look: ScreenInView,
  last?: { from: ScreenPosition; move?: Move },
): ScreenPosition {
  const { frontier } = graph;
  const { mission } = frontier;
  const { view } = look;
  const from = last?.from;
  const isNew = !graph.screens.has(look.screen);
  const screen = graph.screen(look.screen);
  graph.root ??= screen.id;
  if (view.address && !isOtherOrigin(view, look.policy.origins))
    frontier.visitedRoutes.add(frontier.declared.covering(routeOf(view.address)));
  const about = mission.match(
    `${view.heading} ${view.address?.replace(/^\w+:\/\/[^/]*/, "") ?? view.observation.title}`,
  );
  const samePage = from !== undefined && from.view.address === view.address && from.view.page === view.page;
  const available = new Map<Move, AvailableMove>();
  const shaded = isShaded(view.observation);
  for (const option of availableMoves(look).filter(({ node }) => node || !shaded)) {
    const around = option.framing && !samePage ? 0 : Math.max(option.framing ? 0 : about, last?.move?.mission ?? 0) / 2;
    const where = { screen: screen.id, page: view.page };
    const move = frontier.enter(option, where, () => Math.max(mission.match(option.words), around));
    if (shaded && option.node?.visibility !== "visible") continue;
    screen.moves.add(move);
    // A form whose first field has scrolled under a header can still be filled in.
    const parts = "form" in option.does ? option.does.form.fields : [option.node];
    const covered = option.node?.visibility === "covered" && !parts.some((it) => it?.visibility === "visible");
    if (!(samePage && (from.available.has(move) || covered))) screen.added.add(move);
    // What a menu or a banner covers is tried once that is out of the way, unless it never is.
    if (option.skip || (covered && !screen.added.has(move))) continue;
    if (!available.has(move) || available.get(move)?.node?.visibility === "covered") available.set(move, option);
  }
  return { view, screen, available, isNew };
}
