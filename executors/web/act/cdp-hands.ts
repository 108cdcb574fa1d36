// Input by CDP.
import { setTimeout as sleep } from "node:timers/promises";
import type { Point } from "../../../src/core/geometry.js";
import type { Session } from "../browser/cdp.js";
import type { Visit } from "../visit.js";
import type { Act } from "./act.js";
import type { Hands, Stroke } from "./hands.js";
import { pressChord, pressKey, typeText } from "./keyboard.js";
import { click, mouseButton, moveMouse, touch } from "./mouse.js";
import { usesFinger } from "./pointer.js";

type DragData = NonNullable<Parameters<typeof dragEvent>[3]>;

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
class HeldPointer implements Stroke {
  private data?: DragData;
  private entered = false;
  private readonly session: Session;
  private readonly finger: boolean;

  constructor(
    private readonly act: Act<Visit>,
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

  async moveTo(to: Point, steps: number): Promise<void> {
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

export const cdpHands = (act: Act<Visit>): Hands => ({
  move: (point) => moveMouse(act, point),
  click: (point, manner) => click(act, point, manner),
  wheel: (point, { x: deltaX, y: deltaY }) =>
    act.send(act.tab.session.send("Input.dispatchMouseEvent", { type: "mouseWheel", ...point, deltaX, deltaY })),
  stroke: (from) => new HeldPointer(act, from),
  pressKey: (name) => pressKey(act, name),
  pressChord: (chord) => pressChord(act, chord),
  typeText: (text, literal) => typeText(act, text, literal),
});
