// The mouse and the finger, by CDP.
import { setTimeout as sleep } from "node:timers/promises";
import type { Point } from "../../../src/core/geometry.js";
import type { CdpApp } from "../app.js";
import { ignore } from "../browser/cdp.js";
import type { ClickOptions, InputDevice, PointerDrag } from "./input-device.js";
import type { Interaction } from "./interaction.js";
import { CdpKeyboard } from "./keyboard.js";
import { bitsOf } from "./keys.js";
import { usesFinger } from "./pointer.js";

type DragData = { items: { mimeType: string; data: string }[]; dragOperationsMask: number };

const BUTTON_BITS = { left: 1, right: 2, middle: 4 };
/** A finger rests this long before it lifts, so that what it dragged does not fly on. */
const REST_MS = 120;

export class CdpInput extends CdpKeyboard implements InputDevice {
  move(point: Point, dragging = false): Promise<unknown> {
    const held = dragging ? ({ button: "left", buttons: 1, force: 0.5 } as const) : {};
    return this.session.send("Input.dispatchMouseEvent", { type: "mouseMoved", ...point, ...held });
  }

  touch(type: "touchStart" | "touchMove" | "touchEnd", point: Point): Promise<unknown> {
    return this.session.send("Input.dispatchTouchEvent", { type, touchPoints: type === "touchEnd" ? [] : [point] });
  }

  /** Puts the finger or a button of the mouse down, or lifts it. */
  button(down: boolean, point: Point, options: ClickOptions = {}): Promise<unknown> {
    if (usesFinger(this.interaction, options)) return this.touch(down ? "touchStart" : "touchEnd", point);
    const { button = "left", count: clickCount = 1, modifiers } = options;
    const state = { buttons: down ? BUTTON_BITS[button] : 0, force: down ? 0.5 : 0, modifiers: bitsOf(modifiers) };
    const type = down ? "mousePressed" : "mouseReleased";
    return this.session.send("Input.dispatchMouseEvent", { type, ...point, button, clickCount, ...state });
  }

  async click(point: Point, options: ClickOptions = {}): Promise<void> {
    const { interaction } = this;
    const { count: presses = 1, holdMs, modifiers } = options;
    let taken = await interaction.send(...this.holdKeys("keyDown", modifiers));
    for (let count = 1; count <= presses && taken; count++) {
      const down = this.button(true, point, { ...options, count });
      if (holdMs && (await interaction.send(down)))
        await sleep(holdMs, undefined, { signal: interaction.options.signal }).catch(ignore);
      taken = await interaction.send(down, this.button(false, point, { ...options, count }));
    }
    if (modifiers) await interaction.send(...this.holdKeys("keyUp", modifiers));
  }

  wheel(point: Point, { x: deltaX, y: deltaY }: Point): Promise<boolean> {
    const event = { type: "mouseWheel", ...point, deltaX, deltaY } as const;
    return this.interaction.send(this.session.send("Input.dispatchMouseEvent", event));
  }

  stroke(from: Point): PointerDrag {
    return new CdpDrag(this.interaction, this, from);
  }
}

/** A held pointer. Once the page starts an HTML drag, the browser passes that to us, and it goes on as drag events. */
class CdpDrag implements PointerDrag {
  private data?: DragData;
  private entered = false;

  constructor(
    private readonly interaction: Interaction<CdpApp>,
    private readonly input: CdpInput,
    private at: Point,
    private readonly session = interaction.tab.session,
  ) {}

  private readonly onDrag = ({ data }: { data: DragData }): void => {
    this.data = data;
  };

  private dragEvent(type: "dragEnter" | "dragOver" | "drop", data: DragData): Promise<boolean> {
    return this.interaction.send(this.session.send("Input.dispatchDragEvent", { type, ...this.at, data }));
  }

  async begin(): Promise<void> {
    const { interaction, session } = this;
    session.on("Input.dragIntercepted", this.onDrag);
    await interaction.send(session.send("Input.setInterceptDrags", { enabled: true }));
    await interaction.send(this.input.button(true, this.at));
  }

  private async step(point: Point): Promise<boolean> {
    const { interaction, input, data } = this;
    this.at = point;
    if (!data)
      return interaction.send(usesFinger(interaction) ? input.touch("touchMove", point) : input.move(point, true));
    if (!this.entered) await this.dragEvent("dragEnter", data);
    this.entered = true;
    return this.dragEvent("dragOver", data);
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
    if (usesFinger(interaction)) await sleep(REST_MS);
    if (this.data) await this.dragEvent("drop", this.data);
    await interaction.send(this.input.button(false, at));
    await interaction.send(session.send("Input.setInterceptDrags", { enabled: false }));
    session.off("Input.dragIntercepted", this.onDrag);
  }
}
