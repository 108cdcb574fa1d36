import { setTimeout as sleep } from "node:timers/promises";
import type { ExactOf, Spot } from "../../../src/core/action.js";
import type { Delivery } from "../../../src/core/executor.js";
import { boxOf, centre, type Point } from "../../../src/core/geometry.js";
import type { Session } from "../browser/cdp.js";
import { STALE } from "../messages.js";
import { type Act, unlessInterrupted } from "./act.js";
import { pointInPage } from "./aim.js";
import { approach, mouseButton, moveMouse, touch, usesFinger } from "./pointer.js";
import { scroll } from "./scroll.js";

type DragData = NonNullable<Parameters<typeof dragEvent>[3]>;

const STEPS = 8;
/** A finger rests this long before it lifts, so that what it dragged does not fly on. */
const REST_MS = 120;

function dragEvent(
  session: Session,
  type: "dragEnter" | "dragOver" | "drop",
  point: Point,
  data: { items: { mimeType: string; data: string }[]; dragOperationsMask: number },
): Promise<unknown> {
  return session.send("Input.dispatchDragEvent", { type, ...point, data });
}

/** A held pointer. Once the page starts an HTML drag, the browser hands that over, and it goes on as drag events. */
class Stroke {
  private data?: DragData;
  private entered = false;
  private readonly session: Session;
  private readonly finger: boolean;

  constructor(
    private readonly act: Act,
    private at: Point,
  ) {
    this.session = act.tab.session;
    this.finger = usesFinger(act);
  }

  private readonly onDrag = ({ data }: { data: DragData }): void => {
    this.data = data;
  };

  async begin(): Promise<void> {
    const { act, session, at } = this;
    session.on("Input.dragIntercepted", this.onDrag);
    await act.send(session.send("Input.setInterceptDrags", { enabled: true }));
    await act.send(this.finger ? touch(act, "touchStart", at) : mouseButton(act, true, at));
  }

  private async step(point: Point): Promise<boolean> {
    const { act, session, data } = this;
    this.at = point;
    if (!data) return act.send(this.finger ? touch(act, "touchMove", point) : moveMouse(act, point, true));
    if (!this.entered) await act.send(dragEvent(session, "dragEnter", point, data));
    this.entered = true;
    return act.send(dragEvent(session, "dragOver", point, data));
  }

  async moveTo(to: Point, steps = STEPS): Promise<void> {
    const from = this.at;
    for (let step = 1; step <= steps; step++) {
      const [x, y] = [from.x + ((to.x - from.x) * step) / steps, from.y + ((to.y - from.y) * step) / steps];
      if (!(await this.step({ x, y }))) return;
    }
  }

  async end(): Promise<void> {
    const { act, session, at } = this;
    await this.step(at);
    if (this.finger) await sleep(REST_MS);
    if (this.data) await act.send(dragEvent(session, "drop", at, this.data));
    await act.send(this.finger ? touch(act, "touchEnd", at) : mouseButton(act, false, at));
    await act.send(session.send("Input.setInterceptDrags", { enabled: false }));
    session.off("Input.dragIntercepted", this.onDrag);
  }
}

async function endOf(act: Act, { handle, point }: Spot, scroll: boolean): Promise<Point | undefined> {
  if (point || !handle) return point;
  const holder = act.tab.reader.holderOf(handle);
  const middle = await holder?.call<Point | null>("core", "middleOf", { handle, scroll });
  return holder && middle ? pointInPage(holder, middle) : undefined;
}

export async function drag(act: Act, { target, to, via = [] }: Omit<ExactOf<"drag">, "verb">): Promise<Delivery> {
  if (to.handle && !act.tab.reader.holderOf(to.handle)) return STALE;
  const aimed = await approach(act, target, usesFinger(act));
  if (aimed.status !== "clear") return aimed;
  const inView = await endOf(act, to, false);
  await act.expect("gesture", aimed.holder);
  const stroke = new Stroke(act, aimed.point);
  await stroke.begin();
  for (const point of via) await stroke.moveTo(point, via.length > STEPS ? 1 : STEPS / 2);
  // The drag has to be under way before the page scrolls from under it.
  if (!inView) await stroke.moveTo({ x: aimed.point.x + 8, y: aimed.point.y + 8 }, 3);
  const end = inView ?? (await unlessInterrupted(endOf(act, to, true)));
  await stroke.moveTo(end ?? aimed.point);
  await stroke.end();
  const delivery = await act.finish();
  return end
    ? delivery
    : { ...STALE, detail: "the place to drag to is gone, so the drag went back", events: delivery.events };
}

const WAYS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] } as const;

/** A mouse has no swipe. It drags an element that cannot scroll, and otherwise turns its wheel. */
export async function swipe(act: Act, { direction, target, distance }: ExactOf<"swipe">): Promise<Delivery> {
  const { viewport, nodes } = act.options.seen;
  const node = nodes.find(({ handle }) => handle === target?.handle);
  const [across, down] = WAYS[direction];
  const side = across ? "width" : "height";
  const length = distance ?? Math.max(80, Math.min(node?.box[side] ?? Infinity, viewport[side]) * 0.45);
  if (!usesFinger(act) && (!target || node?.scroll || !across)) {
    return scroll(act, { dx: -across * length, dy: -down * length, target });
  }
  const aimed = await approach(act, target ?? { point: centre(boxOf(viewport)) }, usesFinger(act));
  if (aimed.status !== "clear") return aimed;
  const { point } = aimed;
  const inside = (value: number, size: number): number => Math.min(Math.max(value, 1), size - 1);
  const end = {
    x: inside(point.x + across * length, viewport.width),
    y: inside(point.y + down * length, viewport.height),
  };
  return drag(act, { target: { ...target, point }, to: { point: end } });
}
