import type { Action } from "../../core/action.js";
import { newMark } from "../../core/mark.js";
import type { Untried } from "../../core/planner.js";
import { wording } from "../../snapshot/identity.js";
import { pageAddress, patternOf } from "../../snapshot/page/addresses.js";
import { fieldsToFill } from "../../snapshot/page/forms.js";
import type { AvailableMove, Move } from "./move.js";
import { MoveRanking } from "./ranking.js";

/** A move is given up after so many misses. */
const MISSES = 2;
const UNTRIED_LISTED = 1000;

/** A way out of a screen that is no move of its own: back, Escape, opening an address, restarting. */
export interface Exit {
  key: string;
  /** Without one, `key` is that of a move. */
  action?: Action;
  to: string;
  cost: number;
}

export interface Screen {
  id: string;
  moves: Set<Move>;
  /** The moves that coming here added up. The others were there already, and another way here may not have them. */
  added: Set<Move>;
  /** Where each move or exit really led from here. */
  edges: Map<string, string>;
  /** Guesses at how to get back to where it was first entered from. */
  exits: Exit[];
}

/** The graph of screens and the frontier of untried moves, shared by all scouts of a walk. */
export class Atlas {
  readonly screens = new Map<string, Screen>();
  readonly moves = new Map<string, Move>();
  /** The screen that each address shows when it is opened. Only the start, and addresses that links lead to. */
  readonly addresses = new Map<string, string>();
  readonly ranking = new MoveRanking();
  /** Moves whose page did not load, once or always. */
  readonly stalled = new Set<Move>();
  /** In the values that its scouts enter. */
  readonly mark = newMark();
  /** The names of moves whose requests are known to be held. */
  readonly heldNames = new Set<string>();
  readonly notes = new Set<string>();
  /** The first screen. */
  root?: string;
  /** The app changes its address without loading, so opening one may cost it what it holds in memory. */
  singlePage = false;
  private readonly elsewhere: Set<string>;
  private readonly working = new Set<object>();
  private wakers: (() => void)[] = [];

  constructor(elsewhere: readonly string[]) {
    this.elsewhere = new Set(elsewhere.map(pageAddress));
  }

  screen(id: string): Screen {
    const screen = this.screens.get(id) ?? { id, moves: new Set(), added: new Set(), edges: new Map(), exits: [] };
    this.screens.set(id, screen);
    return screen;
  }

  /** The move that an offer stands for. `mission` is only asked for a new one. */
  enter(offer: AvailableMove, where: { screen: string; page: string }, mission: () => number): Move {
    const { node: _node, does, ...lasting } = offer;
    const known = this.moves.get(offer.key);
    if (known?.skip === "disabled") known.skip = offer.skip;
    if (known) return known;
    const steps = "form" in does ? fieldsToFill(does.form).length + 1 : 1;
    const state = offer.address !== undefined && this.elsewhere.has(offer.address) ? "done" : "open";
    const pattern = offer.address && patternOf(offer.address);
    const name = `${offer.type} ${wording(offer.label)} ${pattern?.replace(/\?.*/s, "") ?? ""}`;
    const move: Move = { ...lasting, ...where, pattern, name, steps, state, mission: mission(), times: 0, misses: 0 };
    if (this.heldNames.has(name)) move.skip ??= "changes";
    this.moves.set(move.key, move);
    return move;
  }

  /** Whether a scout should still set out for it. */
  isPending(move: Move): boolean {
    if (move.state !== "open" || move.skip || move.misses >= MISSES || this.isSeenAnyway(move)) return false;
    const first = move.after === undefined ? undefined : this.moves.get(move.after);
    if (first && (first.state === "taken" || (first.misses === 0 && this.isPending(first)))) return false;
    return !this.ranking.isSampledOut(move);
  }

  /** A link to a page that was come to in another way. */
  private isSeenAnyway({ address, priority }: Move): boolean {
    return address !== undefined && priority === undefined && this.addresses.has(address);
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

  /** Says whether a scout has work in hand, which may turn up more for the others. */
  setWorking(scout: object, working: boolean): void {
    if (working) this.working.add(scout);
    else if (!this.working.delete(scout)) return;
    for (const wake of this.wakers.splice(0)) wake();
  }

  /** Waits until another scout has made a step. False at once if none is at work. */
  async othersProgress(signal: AbortSignal): Promise<boolean> {
    if (this.working.size === 0) return false;
    await new Promise<void>((done) => {
      const wake = () => {
        signal.removeEventListener("abort", wake);
        done();
      };
      this.wakers.push(wake);
      signal.addEventListener("abort", wake);
    });
    signal.throwIfAborted();
    return true;
  }
}
