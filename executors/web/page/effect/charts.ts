// Recharts grows a chart by script, for up to 1.5 s after each render, and takes the time from its animation frames.
// The frames of the action that began it are given a later time, so it ends at once. Timers and clocks keep their pace.
import { isElement } from "../dom/flat-tree.js";
import { causeNow } from "../watch/cause.js";
import type { DomChange } from "../watch/changes.js";
import { native } from "../watch/patch.js";
import { FRAME_MS } from "../watch/timers.js";

const CHART = ".recharts-surface";
/** A chart that is still moving after the most is one that the app keeps feeding. */
const AHEAD_MS = { step: 2000, most: 40_000 };

export function finishCharts({ target }: DomChange): void {
  const { scope, loop } = causeNow();
  if (!scope || loop?.period !== FRAME_MS || !isElement(target)) return;
  const { ms = 0, at = 0 } = scope.ahead ?? {};
  const now = native.now();
  if (ms < AHEAD_MS.most && now - at > FRAME_MS / 2 && target.matches(`${CHART} *`))
    scope.ahead = { ms: ms + AHEAD_MS.step, at: now };
}
