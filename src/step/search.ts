// Scrolls until an element shows, even one that a virtual list has yet to draw.
import type { Locator } from "../core/action.js";
import type { StepOptions } from "../core/driver.js";
import type { AppEvent } from "../core/events.js";
import { area, boxOf, centre, encloses, inset, type Point } from "../core/geometry.js";
import type { Observation, UiNode } from "../core/observation.js";
import { nodeLabel } from "../snapshot/node-text.js";
import { treeOf } from "../snapshot/tree.js";
import type { ActionResult } from "./action-result.js";
import { attempt, withDiff } from "./attempt.js";
import { isStill, scrollText } from "./effects.js";
import type { OpenApp } from "./open-app.js";
import { resolve } from "./resolve.js";

const LIMIT = { ms: 45_000, scrolls: 2000, scrollers: 6, events: 200 };
/** Of a scroller's height, so that no row is jumped over. */
const PAGE = 0.8;

interface SearchGoal {
  wanted: Locator;
  /** Only this scroller, and only this way. */
  only?: { scroller?: UiNode; by: Point };
}

/** Inner lists first, the largest of them first: a page that never ends would leave no time for them. */
function scrollersOf(screen: Observation): (UiNode | undefined)[] {
  const inner = screen.nodes
    .filter(({ scroll, scrollable }) => scrollable || (scroll && scroll.maxX + scroll.maxY > 0))
    .filter(({ visibility, editable }) => !editable && visibility !== "blocked")
    .sort((a, b) => area(b.box) - area(a.box))
    .slice(0, LIMIT.scrollers);
  return inner.length > 0 && !screen.scroll?.maxY ? inner : [...inner, undefined];
}

function pageOf(scroller: UiNode | undefined, { viewport }: Observation, sign: number): Point {
  const [width, height] = (["width", "height"] as const).map((side) =>
    Math.min(scroller?.box[side] ?? viewport[side], viewport[side]),
  );
  const across = scroller?.scroll?.maxY === 0;
  return across
    ? { x: Math.round(sign * PAGE * (width ?? 0)), y: 0 }
    : { x: 0, y: Math.round(sign * PAGE * (height ?? 0)) };
}

function inFullView(node: UiNode, { viewport, insets }: Observation): boolean {
  const room = insets ? inset(boxOf(viewport), insets) : boxOf(viewport);
  return (
    node.visibility === "visible" &&
    (encloses(room, node.box, 1) || node.box.height > room.height || node.box.width > room.width)
  );
}

class Search {
  readonly moved = { x: 0, y: 0 };
  readonly events: AppEvent[] = [];
  /** Set when a scroll was refused or the app died. */
  stop?: ActionResult;
  scrolls = 0;
  private readonly deadline = Date.now() + LIMIT.ms;

  constructor(
    private readonly app: OpenApp,
    private readonly wanted: Locator,
    private readonly options: StepOptions,
  ) {}

  get exhausted(): boolean {
    return this.scrolls >= LIMIT.scrolls || Date.now() > this.deadline || this.options.signal?.aborted === true;
  }

  async look(): ReturnType<typeof resolve> {
    return resolve(this.app, this.wanted, await this.app.latest());
  }

  /** False when nothing moved. */
  async send(exact: Parameters<typeof attempt>[1]["exact"] & { verb: "scroll" | "reveal" }): Promise<boolean> {
    this.scrolls++;
    const action =
      exact.verb === "scroll"
        ? { verb: exact.verb, dx: exact.dx, dy: exact.dy }
        : { verb: exact.verb, target: this.wanted };
    const result = await attempt(this.app, { action, exact }, this.options);
    this.events.push(...(result.events ?? []).slice(0, LIMIT.events - this.events.length));
    this.moved.x += result.scrolled?.x ?? 0;
    this.moved.y += result.scrolled?.y ?? 0;
    if (!["changed", "satisfied", "no_effect", "unverified"].includes(result.verdict)) this.stop = result;
    const told = result.scrolled && (await this.app.latest()).scroll;
    return told ? !isStill(result.scrolled) : result.verdict === "changed";
  }

  scroll(scroller: UiNode | undefined, by: Point): Promise<boolean> {
    return this.send({ verb: "scroll", dx: by.x, dy: by.y, target: scroller && { handle: scroller.handle } });
  }

  /** Scrolls one way until the element is in the tree. */
  async sweep(scroller: UiNode | undefined, by: Point): Promise<boolean> {
    while (!this.exhausted && !this.stop && (await this.scroll(scroller, by))) {
      const found = await this.look();
      if (found.found || found.verdict === "ambiguous") return true;
    }
    return false;
  }

  async everywhere(): Promise<void> {
    const screen = await this.app.latest();
    for (const scroller of scrollersOf(screen)) {
      const start = { ...this.moved };
      const position = scroller ? scroller.scroll : screen.scroll;
      if (await this.sweep(scroller, pageOf(scroller, screen, 1))) return;
      const back = (): Point => ({ x: start.x - this.moved.x, y: start.y - this.moved.y });
      if (position && !isStill(back())) await this.scroll(scroller, back());
      if (position && position.x + position.y === 0) continue;
      if (await this.sweep(scroller, pageOf(scroller, screen, -1))) return;
      if (position && !isStill(back())) await this.scroll(scroller, back());
    }
  }

  /** Brings an element that is in the tree into view. */
  async approach(node: UiNode): Promise<void> {
    if (this.app.executor.capabilities.verbs.includes("reveal")) {
      await this.send({ verb: "reveal", target: { handle: node.handle } });
      return;
    }
    for (let now: UiNode | undefined = node; now && !this.exhausted && !this.stop; ) {
      const screen = await this.app.latest();
      if (inFullView(now, screen)) return;
      const scroller = treeOf(screen)
        .ancestors(now)
        .find((up) => up.scroll || up.scrollable);
      const frame = scroller?.box ?? boxOf(screen.viewport);
      const [from, to] = [centre(frame), centre(now.box)];
      const across = Math.abs(to.x - from.x) > frame.width / 2;
      if (
        !(await this.scroll(
          scroller,
          across ? { x: Math.round(to.x - from.x), y: 0 } : { x: 0, y: Math.round(to.y - from.y) },
        ))
      )
        return;
      const found = await this.look();
      now = found.found ? found.node : undefined;
    }
  }
}

/** Leaves the element in view, and gives it with the result. */
export async function reveal(
  app: OpenApp,
  goal: SearchGoal,
  options: StepOptions,
): Promise<ActionResult & { node?: UiNode; exhausted?: boolean }> {
  const search = new Search(app, goal.wanted, options);
  const before = app.lastSeen;
  let found = await search.look();
  if (found.found && (!found.node || inFullView(found.node, await app.latest()))) {
    return { verdict: "satisfied", summary: "it is already in view", node: found.node };
  }
  if (!found.found && found.verdict === "not_found") {
    await (goal.only ? search.sweep(goal.only.scroller, goal.only.by) : search.everywhere());
    found = await search.look();
  }
  if (found.found && found.node && found.node.visibility !== "blocked" && !inFullView(found.node, await app.latest())) {
    await search.approach(found.node);
    found = await search.look();
  }
  const { moved, events, scrolls } = search;
  const evidence = { events, scrolled: moved, before };
  if (!found.found) {
    if (search.stop) return { ...withDiff(app, search.stop), events };
    const extent = search.exhausted
      ? `, and the search stopped after ${scrolls} scrolls`
      : scrolls > 0
        ? ", even after scrolling to the end"
        : "";
    const summary = found.summary + (found.verdict === "not_found" ? extent : "");
    const result = withDiff(app, { verdict: found.verdict, summary, hint: found.hint, ...evidence });
    return search.exhausted ? { ...result, exhausted: true } : result;
  }
  const { node } = found;
  if (node && node.visibility !== "visible") {
    const cover = treeOf(await app.latest()).get(node.coveredBy);
    const hidden = node.visibility === "covered" || node.visibility === "blocked";
    const summary = hidden
      ? `${cover ? nodeLabel(cover) : "something else"} still covers it`
      : "scrolling does not bring it into view";
    return {
      ...withDiff(app, search.stop ?? { verdict: hidden ? "intercepted" : "no_effect", summary, ...evidence }),
      node,
    };
  }
  const unmoved =
    isStill(moved) && before?.nodes.find((each) => each.handle === node?.handle)?.visibility === "visible";
  if (unmoved) return { verdict: "satisfied", summary: "it is already in view", node };
  return {
    ...withDiff(app, {
      verdict: "changed",
      summary: `${isStill(moved) ? "" : `${scrollText(moved)}; `}it is in view`,
      ...evidence,
    }),
    node,
  };
}
