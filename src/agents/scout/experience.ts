import type { UiNode } from "../../core/observation.js";
import { likeness } from "../../snapshot/identity.js";
import { pageAddress, shelfOf } from "./addresses.js";
import { type Kin, type Move, PROMISE } from "./move.js";
import { signatureOf, type View } from "./view.js";

/** Look-alikes whose results keep differing are no look-alikes, and are tried up to this many. */
const MOST_OF_A_KIN = 40;
const MISSION_WEIGHT = 12;
/** What has just failed would fail again, so its second try waits until little else is left. */
const MISS_WEIGHT = 9;
/** After so many moves on one page, or so many links in a row, the next is worth half. */
const PATIENCE = { page: 15, links: 10 };

const contentOf = (node: UiNode): string => `${node.role} ${node.name}`;

/** What a move brought up, with the data taken out: the same for two products, and not for a product and a form. */
export function shapeOf(before: View, after: View): Set<string> {
  const known = new Set(before.nodes.map(contentOf));
  const line = (node: UiNode): string =>
    node.href ? `link ${shelfOf(pageAddress(node.href))}` : node.actionable ? signatureOf(node) : node.role;
  const appeared = after.nodes.filter((node) => !known.has(contentOf(node)) || before.page !== after.page);
  return new Set(
    appeared
      .filter((node) => !after.isFraming(node))
      .slice(0, 300)
      .map(line),
  );
}

class Tally<K> extends Map<K, number> {
  of(key: K): number {
    return this.get(key) ?? 0;
  }

  add(key: K): void {
    this.set(key, this.of(key) + 1);
  }
}

/** What the moves so far say of those that are left. */
export class Experience {
  private readonly kinTries = new Tally<string>();
  private readonly kinShapes = new Map<string, Set<string>[]>();
  private readonly sortTries = new Tally<string>();
  private readonly sortFinds = new Tally<string>();
  private readonly pageTries = new Tally<string>();
  private readonly patterns = new Tally<string>();
  private readonly nameTries = new Tally<string>();
  private readonly nameFinds = new Tally<string>();
  private linksLately = 0;

  /** `found` says that the move led to a screen that had not been seen. */
  learn(move: Move, shape: Set<string>, found: boolean): void {
    for (const { key } of move.kin) {
      this.kinTries.add(key);
      const shapes = this.kinShapes.get(key) ?? [];
      if (!shapes.some((known) => likeness(known, shape) >= 0.5)) this.kinShapes.set(key, [...shapes, shape]);
    }
    this.sortTries.add(move.sort);
    if (found) this.sortFinds.add(move.sort);
    this.nameTries.add(move.name);
    if (found) this.nameFinds.add(move.name);
    if (move.pattern) this.patterns.add(move.pattern);
    else this.pageTries.add(move.page);
    this.linksLately = move.address ? this.linksLately + 1 : this.linksLately / 2;
  }

  /** Enough of its look-alikes have been tried. One that the mission names gets a few more chances. */
  isSampledOut(move: Move): boolean {
    const most = (kin: Kin) => (this.varies(kin) ? MOST_OF_A_KIN : kin.samples + (move.mission > 0.5 ? 2 : 0));
    return move.times === 0 && move.kin.some((kin) => this.kinTries.of(kin.key) >= most(kin));
  }

  /** How much a move is likely to show that has not been seen. */
  worth(move: Move): number {
    const { sort, address, pattern, name, framing, page, kin, mission, promise, misses } = move;
    const wanted = (1 + MISSION_WEIGHT * mission) / (1 + MISS_WEIGHT * misses);
    if (promise !== undefined) return promise * wanted;
    const yieldRate = (this.sortFinds.of(sort) + 4) / (this.sortTries.of(sort) + 4);
    const tiring = address ? this.linksLately / PATIENCE.links : framing ? 0 : this.pageTries.of(page) / PATIENCE.page;
    const repeats = kin.map((one) => (this.varies(one) ? 0 : this.kinTries.of(one.key) + (one.telling ? 0 : 0.5)));
    const known = pattern ? Math.max(Math.min(2, this.patterns.of(pattern)), this.nameTries.of(name) / 2) : 0;
    const nameRate = (this.nameFinds.of(name) + 1) / (this.nameTries.of(name) + 1);
    return (PROMISE[sort] * wanted * yieldRate * nameRate) / (1 + tiring) / (1 + Math.max(known, ...repeats));
  }

  private varies({ key }: Kin): boolean {
    return (this.kinShapes.get(key)?.length ?? 0) >= Math.max(2, 0.6 * this.kinTries.of(key));
  }
}
