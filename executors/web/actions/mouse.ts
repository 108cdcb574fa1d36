// The mouse and the finger, by CDP.
import { setTimeout as sleep } from "node:timers/promises";
import type { Point } from "../../../src/core/geometry.js";
import type { CdpApp } from "../app.js";
import type { ClickOptions } from "./input-device.js";
import type { Interaction } from "./interaction.js";
import { holdKeys } from "./keyboard.js";
import { bitsOf } from "./keys.js";
import { usesFinger } from "./pointer.js";

const BUTTON_BITS = { left: 1, right: 2, middle: 4 };

export function moveMouse({ tab }: Interaction<CdpApp>, point: Point, dragging = false): Promise<unknown> {
  const held = dragging ? ({ button: "left", buttons: 1, force: 0.5 } as const) : {};
  return tab.session.send("Input.dispatchMouseEvent", { type: "mouseMoved", ...point, ...held });
}

export function mouseButton(
  { tab }: Interaction<CdpApp>,
  down: boolean,
  point: Point,
  options: ClickOptions = {},
): Promise<unknown> {
  const { button = "left", count: clickCount = 1, modifiers } = options;
  const state = { buttons: down ? BUTTON_BITS[button] : 0, force: down ? 0.5 : 0, modifiers: bitsOf(modifiers) };
  const type = down ? "mousePressed" : "mouseReleased";
  return tab.session.send("Input.dispatchMouseEvent", { type, ...point, button, clickCount, ...state });
}

export function touch(
  { tab }: Interaction<CdpApp>,
  type: "touchStart" | "touchMove" | "touchEnd",
  point: Point,
): Promise<unknown> {
  return tab.session.send("Input.dispatchTouchEvent", { type, touchPoints: type === "touchEnd" ? [] : [point] });
}

export async function click(interaction: Interaction<CdpApp>, point: Point, options: ClickOptions = {}): Promise<void> {
  const { count: presses = 1, holdMs, modifiers } = options;
  const finger = usesFinger(interaction, options);
  const button = (down: boolean, count: number) =>
    finger
      ? touch(interaction, down ? "touchStart" : "touchEnd", point)
      : mouseButton(interaction, down, point, { ...options, count });
  let taken = await interaction.send(...holdKeys(interaction, "keyDown", modifiers));
  for (let count = 1; count <= presses && taken; count++) {
    const down = button(true, count);
    if (holdMs && (await interaction.send(down)))
      await sleep(holdMs, undefined, { signal: interaction.options.signal }).catch(() => {});
    taken = await interaction.send(down, button(false, count));
  }
  if (modifiers) await interaction.send(...holdKeys(interaction, "keyUp", modifiers));
}
