// The mouse and the finger, by CDP.
import { setTimeout as sleep } from "node:timers/promises";
import type { Point } from "../../../src/core/geometry.js";
import type { Visit } from "../visit.js";
import type { Act } from "./act.js";
import type { Manner } from "./hands.js";
import { holdKeys } from "./keyboard.js";
import { bitsOf } from "./keys.js";
import { usesFinger } from "./pointer.js";

const BUTTON_BITS = { left: 1, right: 2, middle: 4 };

export function moveMouse({ tab }: Act<Visit>, point: Point, dragging = false): Promise<unknown> {
  const held = dragging ? ({ button: "left", buttons: 1, force: 0.5 } as const) : {};
  return tab.session.send("Input.dispatchMouseEvent", { type: "mouseMoved", ...point, ...held });
}

export function mouseButton({ tab }: Act<Visit>, down: boolean, point: Point, manner: Manner = {}): Promise<unknown> {
  const { button = "left", count: clickCount = 1, modifiers } = manner;
  const state = { buttons: down ? BUTTON_BITS[button] : 0, force: down ? 0.5 : 0, modifiers: bitsOf(modifiers) };
  const type = down ? "mousePressed" : "mouseReleased";
  return tab.session.send("Input.dispatchMouseEvent", { type, ...point, button, clickCount, ...state });
}

export function touch(
  { tab }: Act<Visit>,
  type: "touchStart" | "touchMove" | "touchEnd",
  point: Point,
): Promise<unknown> {
  return tab.session.send("Input.dispatchTouchEvent", { type, touchPoints: type === "touchEnd" ? [] : [point] });
}

export async function click(act: Act<Visit>, point: Point, manner: Manner = {}): Promise<void> {
  const { count: presses = 1, holdMs, modifiers } = manner;
  const finger = usesFinger(act, manner);
  const button = (down: boolean, count: number) =>
    finger ? touch(act, down ? "touchStart" : "touchEnd", point) : mouseButton(act, down, point, { ...manner, count });
  let taken = await act.send(...holdKeys(act, "keyDown", modifiers));
  for (let count = 1; count <= presses && taken; count++) {
    const down = button(true, count);
    if (holdMs && (await act.send(down)))
      await sleep(holdMs, undefined, { signal: act.options.signal }).catch(() => {});
    taken = await act.send(down, button(false, count));
  }
  if (modifiers) await act.send(...holdKeys(act, "keyUp", modifiers));
}
