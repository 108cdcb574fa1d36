// Input by CDP.
import { setTimeout as sleep } from "node:timers/promises";
import type { Point } from "../../../src/core/geometry.js";
import type { CdpApp } from "../app.js";
import type { CdpSession } from "../browser/cdp.js";
import type { InputDevice, PointerDrag } from "./input-device.js";
import type { Interaction } from "./interaction.js";
import { pressChord, pressKey, typeText } from "./keyboard.js";
import { click, mouseButton, moveMouse, touch } from "./mouse.js";
import { usesFinger } from "./pointer.js";

type DragData = NonNullable<Parameters<typeof dragEvent>[3]>;

/** A finger rests this long before it lifts, so that what it dragged does not fly on. */
const REST_MS = 120;

function dragEvent(
  session: CdpSession,
  type: "dragEnter" | "dragOver" | "drop",
  point: Point,
  data: { items: { mimeType: string; data: string }[]; dragOperationsMask: number },
): Promise<unknown> {
  return session.send("Input.dispatchDragEvent", { type, ...point, data });
}

/** A held pointer. Once the page starts an HTML drag, the browser hands that over, and it goes on as drag events. */
class HeldPointer implements PointerDrag {
  private data?: DragData;
  private entered = false;
  private readonly session: CdpSession;
  private readonly finger: boolean;

  constructor(
    private readonly interaction: Interaction<CdpApp>,
    private at: Point,
  ) {
    this.session = interaction.tab.session;
    this.finger = usesFinger(interaction);
  }

  private readonly onDrag = ({ data }: { data: DragData }): void => {
    this.data = data;
  };

  async begin(): Promise<void> {
    const { interaction, session, at } = this;
    session.on("Input.dragIntercepted", this.onDrag);
    await interaction.send(session.send("Input.setInterceptDrags", { enabled: true }));
    await interaction.send(this.finger ? touch(interaction, "touchStart", at) : mouseButton(interaction, true, at));
  }

  private async step(point: Point): Promise<boolean> {
    const { interaction, session, data } = this;
    this.at = point;
    if (!data)
      return interaction.send(
        this.finger ? touch(interaction, "touchMove", point) : moveMouse(interaction, point, true),
      );
    if (!this.entered) await interaction.send(dragEvent(session, "dragEnter", point, data));
    this.entered = true;
    return interaction.send(dragEvent(session, "dragOver", point, data));
  }

  async moveTo(to: Point, steps: number): Promise<void> {
    const from = this.at;
    for (let step = 1; step <= steps; step++) {
      const [x, y] = [from.x + ((to.x - from.x) * step) / steps, from.y + ((to.y - from.y) * step) / steps];
      if (!(await this.step({ x, y }))) return;
    }
  }

  async end(): Promise<void> {
    const { interaction, session, at } = this;
    await this.step(at);
    if (this.finger) await sleep(REST_MS);
    if (this.data) await interaction.send(dragEvent(session, "drop", at, this.data));
    await interaction.send(this.finger ? touch(interaction, "touchEnd", at) : mouseButton(interaction, false, at));
    await interaction.send(session.send("Input.setInterceptDrags", { enabled: false }));
    session.off("Input.dragIntercepted", this.onDrag);
  }
}

export const cdpInput = (interaction: Interaction<CdpApp>): InputDevice => ({
  move: (point) => moveMouse(interaction, point),
  click: (point, options) => click(interaction, point, options),
  wheel: (point, { x: deltaX, y: deltaY }) =>
    interaction.send(
      interaction.tab.session.send("Input.dispatchMouseEvent", { type: "mouseWheel", ...point, deltaX, deltaY }),
    ),
  stroke: (from) => new HeldPointer(interaction, from),
  pressKey: (name) => pressKey(interaction, name),
  pressChord: (chord) => pressChord(interaction, chord),
  typeText: (text, literal) => typeText(interaction, text, literal),
});
