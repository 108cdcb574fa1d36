import type { UiNode } from "../../core/observation.js";
import { likeness } from "../../snapshot/identity.js";
import { pageAddress, siblingPattern } from "../../snapshot/page/addresses.js";
import { type PageView, signatureOf } from "../../snapshot/page/view.js";
import { type Move, PRIORITY, type SimilarGroup } from "./move.js";

/** Look-alikes whose results keep differing are no look-alikes, and are tried up to this many. */
const MOST_OF_A_GROUP = 40;
const MISSION_WEIGHT = 12;
/** What has just failed would fail again, so its second try waits until little else is left. */
const MISS_WEIGHT = 9;
/** After so many moves on one page or in one section, or so many links in a row, the next is worth half. */
const PATIENCE = { page: 15, links: 20, section: 25 };
const CREATING_WEIGHT = 2;
const MENU_WEIGHT = 0.25;
const MINOR_WEIGHT = 0.3;
/** A link to a route that has been seen, with another query or id, is worth this much less for each earlier one. */
const SEEN_ROUTE_WEIGHT = 2;

/** Once this share of a walk's steps is made, a move must promise more and more for each step: at the end, `least`. */
const GIVING_UP = { from: 0.3, least: 1.8 };
/** The first of its name may be dead, or may change the whole app, so it is always worth the way. */
const WORTH_THE_WAY = /^(button|menu|opener|risky|lasting)$/;

const contentOf = (node: UiNode): string => `${node.role} ${node.name}`;

/** What a move added up, with the data taken out: the same for two products, and not for a product and a form. */
export function shapeOf(before: PageView, after: PageView): Set<string> {
  const known = new Set(before.nodes.map(contentOf));
  const line = (node: UiNode): string =>
    node.href ? `link ${siblingPattern(pageAddress(node.href))}` : node.actionable ? signatureOf(node) : node.role;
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
export class MoveRanking {
  private readonly groupTries = new Tally<string>();
  private readonly groupShapes = new Map<string, Set<string>[]>();
  private readonly typeTries = new Tally<string>();
  private readonly typeFinds = new Tally<string>();
  private readonly pageTries = new Tally<string>();
  private readonly patterns = new Tally<string>();
  private readonly nameTries = new Tally<string>();
  private readonly nameFinds = new Tally<string>();
  private readonly routeTries = new Tally<string>();
  private readonly sectionTries = new Tally<string>();
  private readonly idleShapes = new Set<string>();
  private linksLately = 0;

  constructor(private readonly visitedRoutes: ReadonlySet<string> = new Set()) {}

  /** `found` says that the move led to a screen that had not been seen. */
  learn(move: Move, shape: Set<string>, found: boolean): void {
    for (const { key } of move.similar) {
      this.groupTries.add(key);
      const shapes = this.groupShapes.get(key) ?? [];
      if (!shapes.some((known) => likeness(known, shape) >= 0.5)) this.groupShapes.set(key, [...shapes, shape]);
    }
    this.sectionTries.add(move.section);
    if (move.route) this.routeTries.add(move.route);
    this.typeTries.add(move.type);
    if (found) this.typeFinds.add(move.type);
    this.nameTries.add(move.name);
    if (found) this.nameFinds.add(move.name);
    if (move.pattern) this.patterns.add(move.pattern);
    else this.pageTries.add(move.page);
    this.linksLately = move.address ? this.linksLately + 1 : this.linksLately / 2;
  }

  /** Only a listener made it pressable, and it did nothing. Neither will the others of its shape, such as more charts. */
  noteIdle({ type, shape }: Move): void {
    if (type === "clickable" && shape) this.idleShapes.add(shape);
  }

  /** Whether a move that promises `rate` for each step is worth making, once `spent` of the walk's steps are made. */
  isWorthMaking(move: Move, rate: number, spent: number): boolean {
    const isFirst = this.nameTries.of(move.name) === 0 && move.similar.every(({ key }) => !this.groupTries.of(key));
    if (isFirst && move.misses === 0 && WORTH_THE_WAY.test(move.type)) return true;
    return rate >= (GIVING_UP.least * (spent - GIVING_UP.from)) / (1 - GIVING_UP.from);
  }

  /** What could not be reached or pressed counts as a try of its look-alikes, which would fare the same. */
  miss(move: Move): void {
    move.misses++;
    for (const { key } of move.similar) this.groupTries.add(key);
  }

  /** A form that was completed once stands for its look-alikes on other pages, so that no more records are made. */
  finish({ similar }: Move): void {
    for (const { key } of similar) this.groupTries.set(key, MOST_OF_A_GROUP);
  }

  /** Enough of its look-alikes have been tried. One that the mission names gets a few more chances. */
  isSampledOut(move: Move): boolean {
    const most = (similar: SimilarGroup) =>
      this.varies(similar) ? MOST_OF_A_GROUP : similar.samples + (move.mission > 0.5 ? 2 : 0);
    if (move.times > 0) return false;
    if (move.type === "clickable" && this.idleShapes.has(move.shape ?? "")) return true;
    return move.similar.some((similar) => this.groupTries.of(similar.key) >= most(similar));
  }

  /** How much a move is likely to show that has not been seen. */
  score(move: Move): number {
    const { type, address, pattern, name, framing, page, similar, mission, priority, misses } = move;
    const wanted = (1 + MISSION_WEIGHT * mission) / (1 + MISS_WEIGHT * misses);
    if (priority !== undefined) return priority * wanted;
    const yieldRate = (this.typeFinds.of(type) + 4) / (this.typeTries.of(type) + 4);
    const tiring = address ? this.linksLately / PATIENCE.links : framing ? 0 : this.pageTries.of(page) / PATIENCE.page;
    const repeats = similar.map((one) =>
      this.varies(one) ? 0 : this.groupTries.of(one.key) + (one.telling ? 0 : 0.5),
    );
    const known = pattern ? Math.max(Math.min(2, this.patterns.of(pattern)), this.nameTries.of(name) / 2) : 0;
    const nameRate = (this.nameFinds.of(name) + 1) / (this.nameTries.of(name) + 1);
    const promise = PRIORITY[type] * wanted * yieldRate * nameRate * this.breadth(move);
    return promise / (1 + tiring) / (1 + Math.max(known, ...repeats));
  }

  /** Favours going wide over the app, and making something, over going deep in one part of it. */
  private breadth({ route, section, creating, minor, pages }: Move): number {
    const seen =
      route && this.visitedRoutes.has(route) ? SEEN_ROUTE_WEIGHT * Math.max(1, this.routeTries.of(route)) : 0;
    // A link that many pages show is part of a menu, whatever its markup says, and leads to an area of the app.
    const inMenu = route && !minor ? 1 + MENU_WEIGHT * (pages.size - 1) : 1;
    const weight = (creating ? CREATING_WEIGHT : 1) * (minor ? MINOR_WEIGHT : 1) * inMenu;
    return weight / (1 + seen) / (1 + this.sectionTries.of(section) / PATIENCE.section);
  }

  private varies({ key }: SimilarGroup): boolean {
    return (this.groupShapes.get(key)?.length ?? 0) >= Math.max(2, 0.6 * this.groupTries.of(key));
  }
}
