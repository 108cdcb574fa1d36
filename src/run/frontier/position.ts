import type { Answer } from "../../core/queries.js";
import { originOf } from "../../snapshot/page/addresses.js";
import type { PageView } from "../../snapshot/page/view.js";
import { type MoveContext, movesOn } from "./available-moves.js";
import { outsideFileChooser } from "./file-chooser.js";
import type { Atlas, Screen } from "./frontier.js";
import { menuMoves } from "./menus.js";
import type { MissionMatcher } from "./mission.js";
import type { AvailableMove, Move } from "./move.js";

/** Where a scout stands, and what it can do there. */
export interface ScreenPosition {
  view: PageView;
  screen: Screen;
  offers: Map<Move, AvailableMove>;
  /** Nobody had been on this screen before. */
  isNew: boolean;
}

export interface Arrival extends Omit<MoveContext, "hasMenus" | "query"> {
  view: PageView;
  screen: string;
  menus: Answer<"menus">;
  mission: MissionMatcher;
  /** Where the last move was made, and how well it matched the mission. */
  from?: ScreenPosition;
  inherited: number;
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

/** Enters a screen and its moves in the atlas. */
export function arrive(atlas: Atlas, arrival: Arrival): ScreenPosition {
  const { view, menus, mission, from, policy, capabilities } = arrival;
  const isNew = !atlas.screens.has(arrival.screen);
  const screen = atlas.screen(arrival.screen);
  const context = { policy, capabilities, hasMenus: menus.length > 0, query: queryFor(view) };
  const found = isOtherOrigin(view, policy.origins)
    ? []
    : [
        ...outsideFileChooser(movesOn(view, context), view, context),
        ...(view.hasModal ? [] : menuMoves(menus, context)),
      ];
  const about = mission.match(
    `${view.heading} ${view.address?.replace(/^\w+:\/\/[^/]*/, "") ?? view.observation.title}`,
  );
  const samePage = from !== undefined && from.view.address === view.address && from.view.page === view.page;
  const offers = new Map<Move, AvailableMove>();
  for (const offer of found) {
    const around = offer.framing && !samePage ? 0 : Math.max(offer.framing ? 0 : about, arrival.inherited) / 2;
    const where = { screen: screen.id, page: view.page };
    const move = atlas.enter(offer, where, () => Math.max(mission.match(offer.words), around));
    screen.moves.add(move);
    const covered = offer.node?.visibility === "covered";
    if (!(samePage && (from.offers.has(move) || covered))) screen.added.add(move);
    // What a menu or a banner covers is tried once that is out of the way, unless it never is.
    if (offer.skip || (covered && !screen.added.has(move))) continue;
    if (!offers.has(move) || offers.get(move)?.node?.visibility === "covered") offers.set(move, offer);
  }
  return { view, screen, offers, isNew };
}
