// Sorts the changes that are made during an action by who made them.
import { closest, isElement, parentOf } from "../dom/flat-tree.js";
import type { Entry, Scan } from "../tree/entry.js";
import { sameFacts } from "../tree/read.js";
import { type Cause, causeNow, type Episode } from "../watch/cause.js";
import type { Change } from "../watch/changes.js";
import { native } from "../watch/patch.js";
import { altersAnything, nodesOf, Traces } from "./traces.js";

/** `styling` answers the arrival of the pointer or the focus. `other` is the app by itself. */
export type Party = "own" | "styling" | "other";

/** A place that has changed by itself twice is expected to do so again for this long. */
const RESTLESS_MS = 10_000;
const ONE_TICK_MS = 10;
const unprompted = new WeakMap<Node, { first: number; last: number }>();

const placeOf = ({ target }: Change): Node => (isElement(target) ? target : (parentOf(target) ?? target));

function isRestless(place: Node): boolean {
  const times = unprompted.get(place);
  return times !== undefined && times.last - times.first > ONE_TICK_MS && native.now() - times.last < RESTLESS_MS;
}

/** A place that a loop of the app changed for the first time, just after the input. It may be drawing the answer. */
export interface Suspect {
  change: Change;
  period: number;
  at: number;
  /** Whether the loop has had the chance to change it again. On a busy machine, time alone does not tell. */
  hasTickedSince(): boolean;
}

export function noteRestless(change: Change): void {
  const { loop, assumed, episode } = causeNow();
  if (!(loop || (assumed && (!episode || episode.kind === "load"))) || !altersAnything(change)) return;
  const [place, last] = [placeOf(change), native.now()];
  unprompted.set(place, { first: unprompted.get(place)?.first ?? last, last });
}

export class Ledger {
  readonly own = new Traces();
  readonly styling = new Traces();
  readonly other = new Traces();
  readonly suspects = new Map<Node, Suspect>();
  /** Nodes that the app swapped for their like, and where. What they say is due to whoever really changed that place. */
  private readonly redrawn = new Map<Node, Node>();
  /** When the input came. Until then nothing is the action's doing. */
  begunAt?: number;
  /** When the action last changed or moved something. */
  stirredAt = 0;
  /** When the wait for its work last ended. */
  waitedUntil = 0;

  constructor(readonly episode: Episode) {}

  partyOf(cause: Cause = causeNow()): Party {
    if (cause.episode !== this.episode || this.begunAt === undefined) return "other";
    return cause.styling ? "styling" : "own";
  }

  add(change: Change): void {
    const cause = causeNow();
    const place = placeOf(change);
    const party = cause.assumed && isRestless(place) ? "other" : this.partyOf(cause);
    if (party === "other" && change.type === "childList" && !altersAnything(change)) {
      for (const node of [...change.addedNodes, ...change.removedNodes]) this.redrawn.set(node, place);
      return;
    }
    this[party].add(change);
    if (party === "own") this.stirredAt = native.now();
    if (party !== "other" || !cause.loop || !this.episode.addressed || !altersAnything(change)) return;
    const known = this.suspects.get(place);
    const at = native.now();
    if (known && at - known.at > cause.loop.period / 2) this.suspects.delete(place);
    else if (!known && !isRestless(place)) {
      const { loop } = cause;
      const { period, ticks } = loop;
      this.suspects.set(place, { change, period, at, hasTickedSince: () => loop.ticks > ticks + 1 });
    }
  }

  /** Takes a suspect's change for the action's own. */
  adopt(place: Node, { change }: Suspect): void {
    this.suspects.delete(place);
    unprompted.delete(place);
    this.own.add(change);
  }

  /** Whoever wrote a node counts before whoever changed something near it. */
  blame(given: Node[]): Party {
    const { redrawn } = this;
    const placeRedrawn = (node: Node) =>
      redrawn.get(node) ?? redrawn.get(closest(node, (at) => redrawn.has(at)) ?? node);
    const nodes = redrawn.size > 0 ? [...given, ...given.flatMap((node) => placeRedrawn(node) ?? [])] : given;
    for (const test of ["wrote", "touched"] as const) {
      for (const party of ["own", "other", "styling"] as const) {
        if (this[party].count + this[party].restyled.size === 0) continue;
        if (nodes.some((node) => this[party][test](node))) return party;
      }
    }
    // With no change behind it, only a style rule for the focus can have shown or hidden it.
    return this.episode.kind === "press" && this.stirredAt === 0 ? "styling" : "own";
  }

  /** The entries that differ between two scans, by who is behind that. One that changed in place is there twice. */
  sort(before: Scan, after: Scan): Record<Party, { came: Entry[]; went: Entry[] }> {
    const none = () => ({ came: [] as Entry[], went: [] as Entry[] });
    const sorted = { own: none(), styling: none(), other: none() };
    for (const [went, came] of differences(before, after)) {
      const side = sorted[this.blame([...(went ? nodesOf(went) : []), ...(came ? nodesOf(came) : [])])];
      if (went) side.went.push(went);
      if (came) side.came.push(came);
    }
    return sorted;
  }
}

/** What an entry says, apart from where it is and where the focus is. */
export function wording({ facts }: Entry): string {
  const { handle, parent, form, focused, scroll, actionable, description, id, testId, href, rules, ...said } = facts;
  return JSON.stringify(said);
}

function differences(before: Scan, after: Scan): [went?: Entry, came?: Entry][] {
  if (before === after) return [];
  const pairs: [Entry?, Entry?][] = [];
  // Most of a long page is taken over from the scan before, and lies at its end.
  let kept = 0;
  const shorter = Math.min(before.entries.length, after.entries.length);
  while (kept < shorter && before.entries.at(-1 - kept)?.facts === after.entries.at(-1 - kept)?.facts) kept++;
  const rest = ({ entries }: Scan): Entry[] => entries.slice(0, entries.length - kept);
  const old = new Map(rest(before).map((entry) => [entry.dom, entry]));
  for (const entry of rest(after)) {
    const was = old.get(entry.dom);
    old.delete(entry.dom);
    if (!was || (!sameFacts(was.facts, entry.facts) && wording(was) !== wording(entry))) pairs.push([was, entry]);
  }
  for (const entry of old.values()) pairs.push([entry]);
  return pairs;
}
