// Sorts the changes that are made during an action by who made them.
import { closest, isElement, parentOf } from "../dom/flat-tree.js";
import type { Scan, TreeEntry } from "../tree/entry.js";
import { sameFacts } from "../tree/read.js";
import { type ActionScope, type Cause, causeNow } from "../watch/cause.js";
import type { DomChange } from "../watch/changes.js";
import { native } from "../watch/patch.js";
import { altersAnything, ChangeSet, nodesOf } from "./change-set.js";

/** `styling` answers the arrival of the pointer or the focus. `other` is the app by itself. */
type ChangeSource = "own" | "styling" | "other";

/** A place that has changed by itself twice is expected to do so again for this long. */
const SELF_CHANGING_MS = 10_000;
const ONE_TICK_MS = 10;
const CAME_LATE = document.readyState !== "loading";
const CLOCK_MS = { least: 900, most: 1500 };
const unprompted = new WeakMap<Node, { first: number; last: number }>();

const placeOf = ({ target }: DomChange): Node => (isElement(target) ? target : (parentOf(target) ?? target));

export function changesByItself(place: Node): boolean {
  const times = unprompted.get(place);
  return times !== undefined && times.last - times.first > ONE_TICK_MS && native.now() - times.last < SELF_CHANGING_MS;
}

/** A timer that was set before this script came is not followed, so its tick can run under any cause. */
function isUnfollowedClock(place: Node): boolean {
  const times = CAME_LATE ? unprompted.get(place) : undefined;
  return !!times && times.last - times.first > CLOCK_MS.least && native.now() - times.last < CLOCK_MS.most;
}

/** A place that a loop of the app changed for the first time, just after the input. It may be drawing the answer. */
export interface LoopChange {
  change: DomChange;
  period: number;
  at: number;
  depth: number;
  ticks: number;
  /** Whether the loop has had the chance to change it again. On a busy machine, time alone does not tell. */
  hasTickedSince(): boolean;
}

export function noteSelfChange(change: DomChange): void {
  const { loop, assumed, scope } = causeNow();
  if (!(loop || (assumed && (!scope || scope.kind === "load"))) || !altersAnything(change)) return;
  const [place, last] = [placeOf(change), native.now()];
  unprompted.set(place, { first: unprompted.get(place)?.first ?? last, last });
}

export class Attribution {
  readonly own = new ChangeSet();
  readonly styling = new ChangeSet();
  readonly other = new ChangeSet();
  readonly loopChanges = new Map<Node, LoopChange>();
  /** Nodes that the app swapped for their like, and where. What they say is due to whoever really changed that place. */
  private readonly redrawn = new Map<Node, Node>();
  /** When the input came. Until then nothing is the action's doing. */
  begunAt?: number;
  /** When the action last changed or moved something. */
  changedAt = 0;
  /** When the wait for its work last ended. */
  waitedUntil = 0;

  constructor(readonly scope: ActionScope) {}

  sourceOf(cause: Cause = causeNow()): ChangeSource {
    if (cause.scope !== this.scope || this.begunAt === undefined) return "other";
    return cause.styling ? "styling" : "own";
  }

  add(change: DomChange): void {
    const cause = causeNow();
    const place = placeOf(change);
    const source = (cause.assumed ? changesByItself(place) : isUnfollowedClock(place)) ? "other" : this.sourceOf(cause);
    if (source === "other" && change.type === "childList" && !altersAnything(change)) {
      for (const node of [...change.addedNodes, ...change.removedNodes]) this.redrawn.set(node, place);
      return;
    }
    this[source].add(change);
    if (source === "own") this.changedAt = native.now();
    if (source !== "other" || !cause.loop || !this.scope.handledNearby || !altersAnything(change)) return;
    const known = this.loopChanges.get(place);
    const at = native.now();
    // A busy machine fires a late tick and the next one together.
    const isNextTick = known?.depth === cause.depth && known.ticks !== cause.loop.ticks;
    if (known && (isNextTick || at - known.at > cause.loop.period / 2)) this.loopChanges.delete(place);
    else if (!known && !changesByItself(place)) {
      const { loop, depth } = cause;
      const { period, ticks } = loop;
      this.loopChanges.set(place, { change, period, at, depth, ticks, hasTickedSince: () => loop.ticks > ticks + 1 });
    }
  }

  /** Takes a loop's change for the action's own. */
  adopt(place: Node, { change }: LoopChange): void {
    this.loopChanges.delete(place);
    unprompted.delete(place);
    this.own.add(change);
  }

  /** Whoever wrote a node counts before whoever changed something near it. */
  sourceOfNodes(given: Node[]): ChangeSource {
    const { redrawn } = this;
    const placeRedrawn = (node: Node) =>
      redrawn.get(node) ?? redrawn.get(closest(node, (at) => redrawn.has(at)) ?? node);
    const nodes = redrawn.size > 0 ? [...given, ...given.flatMap((node) => placeRedrawn(node) ?? [])] : given;
    for (const test of ["wrote", "touched"] as const) {
      for (const source of ["own", "other", "styling"] as const) {
        if (this[source].count + this[source].restyled.size === 0) continue;
        if (nodes.some((node) => this[source][test](node))) return source;
      }
    }
    // With no change behind it, only a style rule for the focus can have shown or hidden it.
    return this.scope.kind === "press" && this.changedAt === 0 ? "styling" : "own";
  }

  /** The entries that differ between two scans, by who is behind that. One that changed in place is there twice. */
  sort(before: Scan, after: Scan): Record<ChangeSource, { came: TreeEntry[]; went: TreeEntry[] }> {
    const none = () => ({ came: [] as TreeEntry[], went: [] as TreeEntry[] });
    const sorted = { own: none(), styling: none(), other: none() };
    for (const [went, came] of differences(before, after)) {
      const side = sorted[this.sourceOfNodes([...(went ? nodesOf(went) : []), ...(came ? nodesOf(came) : [])])];
      if (went) side.went.push(went);
      if (came) side.came.push(came);
    }
    return sorted;
  }
}

/** What an entry says, apart from where it is and where the focus is. */
export function wording({ facts }: TreeEntry): string {
  const { handle, parent, form, focused, scroll, actionable, description, id, testId, href, rules, ...said } = facts;
  return JSON.stringify(said);
}

function differences(before: Scan, after: Scan): [went?: TreeEntry, came?: TreeEntry][] {
  if (before === after) return [];
  const pairs: [TreeEntry?, TreeEntry?][] = [];
  // Most of a long page is taken over from the scan before, and lies at its end.
  let kept = 0;
  const shorter = Math.min(before.entries.length, after.entries.length);
  while (kept < shorter && before.entries.at(-1 - kept)?.facts === after.entries.at(-1 - kept)?.facts) kept++;
  const rest = ({ entries }: Scan): TreeEntry[] => entries.slice(0, entries.length - kept);
  const old = new Map(rest(before).map((entry) => [entry.dom, entry]));
  for (const entry of rest(after)) {
    const was = old.get(entry.dom);
    old.delete(entry.dom);
    if (!was || (!sameFacts(was.facts, entry.facts) && wording(was) !== wording(entry))) pairs.push([was, entry]);
  }
  for (const entry of old.values()) pairs.push([entry]);
  return pairs;
}
