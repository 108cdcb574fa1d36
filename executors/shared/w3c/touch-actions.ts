// Bodies for `POST /actions` with one finger.
import type { Point } from "../../../src/core/geometry.js";
import type { FingerStroke, Tap } from "../touch/device.js";

const TAP_MS = 50;
const BETWEEN_TAPS_MS = 80;
const REST_MS = 200;

const move = ({ x, y }: Point, duration: number) => ({
  type: "pointerMove",
  duration: Math.round(duration),
  x: Math.round(x),
  y: Math.round(y),
});
const pause = (duration: number) => ({ type: "pause", duration: Math.round(duration) });
const DOWN = { type: "pointerDown", button: 0 };
const UP = { type: "pointerUp", button: 0 };
const finger = (actions: object[]) => ({
  actions: [{ type: "pointer", id: "finger", parameters: { pointerType: "touch" }, actions }],
});

export function tapActions({ point, count = 1, holdMs = TAP_MS }: Tap): object {
  const taps = Array.from({ length: count }, () => [pause(BETWEEN_TAPS_MS), DOWN, pause(holdMs), UP]);
  return finger([move(point, 0), ...taps.flat().slice(1)]);
}

export function strokeActions({ from, via = [], to, ms, holdMs = 0, fling }: FingerStroke): object {
  const legs = [...via, to].map((point) => move(point, ms / (via.length + 1)));
  return finger([move(from, 0), DOWN, pause(holdMs), ...legs, ...(fling ? [] : [pause(REST_MS)]), UP]);
}
