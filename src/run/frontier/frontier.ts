import { newMark } from "../../core/mark.js";
import type { Untried } from "../../core/planner.js";
import { creates } from "../../heuristics/write-words.js";
import { wording } from "../../snapshot/identity.js";
import { pageAddress, patternOf, routeOf, sectionOf } from "../../snapshot/page/addresses.js";
import { fieldsToFill } from "../../snapshot/page/forms.js";
import { MissionMatcher } from "./mission.js";
import type { AvailableMove, Move } from "./move.js";
import { MoveRanking } from "./ranking.js";
import { DeclaredRoutes } from "./routes.js";

/** A move is given up after so many misses. */
const MISSES = 2;
const PAGES_COUNTED = 4;
const UNTRIED_LISTED = 1000;

export interface FrontierOptions {
  mission?: string;
  /** Links to these addresses are not followed, since other walks start there. */
  elsewhere?: readonly string[];
}

/** Every move that has been seen, and whether it is still to be tried. */
export class Frontier {
  readonly moves = new Map<string, Move>();
  readonly visitedRoutes = new Set<string>();
  readonly declared = new DeclaredRoutes();
  readonly ranking = new MoveRanking(this.visitedRoutes);
  readonly mission: MissionMatcher;
  /** Moves whose page did not load, once or always. */
  readonly stalled = new Set<Move>();
  /** In the values that are entered in its forms. */
  readonly mark = newMark();
  /** The names of moves whose requests are known to be held. */
  readonly heldNames = new Set<string>();
  readonly notes = new Set<string>();
  private readonly elsewhere: Set<string>;

  /** `addresses` are those that have been visited. */
  constructor(
    private readonly addresses: ReadonlyMap<string, string>,
    { mission = "", elsewhere = [] }: FrontierOptions = {},
  ) {
    this.mission = new MissionMatcher(mission);
    this.elsewhere = new Set(elsewhere.map(pageAddress));
  }

  /** The move as it is remembered. `mission` is only asked for a new one. */
  enter(option: AvailableMove, where: { screen: string; page: string }, mission: () => number): Move {
    const { node: _node, does, ...lasting } = option;
    const known = this.moves.get(option.key);
    if (known?.skip === "disabled") known.skip = option.skip;
    if (known && known.pages.size < PAGES_COUNTED) known.pages.add(where.page);
    if (known) return known;
    const steps = "form" in does ? fieldsToFill(does.form).length + 1 : 1;
    const state = option.address !== undefined && this.elsewhere.has(option.address) ? "done" : "open";
    const pattern = option.address && patternOf(option.address);
    const name = `${option.type} ${wording(option.label)} ${pattern?.replace(/\?.*/s, "") ?? ""}`;
    const route = option.address && this.declared.covering(routeOf(option.address));
    const section = sectionOf(option.address ?? where.page);
    const creating = creates(option.node?.name ?? "");
    const move: Move = {
      ...lasting,
      ...where,
      pattern,
      route,
      section,
      creating,
      pages: new Set([where.page]),
      name,
      steps,
      state,
      mission: mission(),
      times: 0,
      misses: 0,
    };
    if (this.heldNames.has(name)) move.skip ??= "changes";
    this.moves.set(move.key, move);
    return move;
  }

  /** Whether it is still worth going to. */
  isPending(move: Move): boolean {
    if (move.state !== "open" || move.skip || move.misses >= MISSES || this.isSeenAnyway(move)) return false;
    const first = move.after === undefined ? undefined : this.moves.get(move.after);
    if (first && (first.state === "taken" || (first.misses === 0 && this.isPending(first)))) return false;
    return !this.ranking.isSampledOut(move);
  }

  /** A link to a page that was come to in another way. */
  private isSeenAnyway({ address, priority, type, route = "" }: Move): boolean {
    if (type === "route") return this.visitedRoutes.has(route);
    return address !== undefined && priority === undefined && this.addresses.has(address);
  }

  /** How many moves were worth making, and were never got to. One that was made on another page does not count. */
  get unreached(): number {
    const reached = new Set([...this.moves.values()].flatMap((move) => (move.reached ? move.name : [])));
    const isLeft = (move: Move): boolean => move.state !== "done" && !reached.has(move.name) && !move.skip;
    return [...this.moves.values()].filter(
      (move) => isLeft(move) && !this.isSeenAnyway(move) && !this.ranking.isSampledOut(move),
    ).length;
  }

  /** `outOfReach` says that the walk ended because it knew no way to the rest. */
  untried(outOfReach: boolean): Untried[] {
    const listed = new Map<string, Untried>();
    for (const move of this.moves.values()) {
      if (move.state === "done" || move.times > 0 || this.isSeenAnyway(move)) continue;
      const rest = outOfReach || move.misses >= MISSES ? "unreachable" : "budget";
      const why = move.skip ?? (this.ranking.isSampledOut(move) ? "sampled" : rest);
      listed.set(`${why} ${move.screen} ${move.label}`, { screen: move.screen, control: move.label, why });
    }
    const all = [...listed.values()].sort((a, b) => Number(a.why === "sampled") - Number(b.why === "sampled"));
    if (all.length > UNTRIED_LISTED)
      this.notes.add(`${all.length - UNTRIED_LISTED} more untried controls are not listed.`);
    return all.slice(0, UNTRIED_LISTED);
  }
}
