// Runs the animations that an action or a page load starts to their end at once. The app still gets each of their
// events, and its timers keep their own pace.

import type { RunningAnimation } from "../dom/animations.js";
import { isTimed, runningAnimations, timeLeft } from "../dom/animations.js";
import { closest, isWithin } from "../dom/flat-tree.js";
import { matches } from "../dom/unshadowed.js";
import { currentScan } from "../tree/read.js";
import type { ActionScope } from "../watch/cause.js";
import { flushChanges, markDirty, TINTS } from "../watch/changes.js";
import { native } from "../watch/patch.js";
import { isRipple } from "./styles.js";
import type { ActionWatch } from "./watch.js";

/** A longer animation is not part of the answer, and is left to play. A page that loads is given half as long. */
export const ANIMATION_MS = 2000;
/** Animations that start one another are followed for this much of their own time. */
const SERIES_MS = 4000;

export const ageOf = (scope: ActionScope, watch?: ActionWatch): number =>
  native.now() - (watch?.attribution.begunAt ?? scope.startedAt);

const isTransition = ({ animation }: RunningAnimation): boolean => animation instanceof CSSTransition;

const onlyTints = ({ animation }: RunningAnimation): boolean =>
  animation instanceof CSSTransition && TINTS.test(animation.transitionProperty);

function isOwn({ animation, target }: RunningAnimation, watch: ActionWatch): boolean {
  if (watch.foreign.has(animation) || isRipple(target, watch.pressed)) return false;
  return watch.attribution.sourceOfNodes([target]) === "own";
}

/** A flash or a shake is gone by its end, so the page is read once in the middle of it. */
function readHalfway(animations: RunningAnimation[], watch: ActionWatch): void {
  for (const { animation, effect, target, endTime } of animations) {
    animation.currentTime = Math.max(Number(animation.currentTime), ((effect.getTiming().delay ?? 0) + endTime) / 2);
    markDirty(target);
  }
  watch.readAgain();
  if (watch.hasEffect()) return;
  // A control that pulses under the press is only styled.
  const { pressed } = watch;
  const control = pressed && (closest(pressed, (at) => matches(at, "a, button, [role]")) ?? pressed);
  const beside = animations.map(({ target }) => target).filter((target) => !(control && isWithin(target, control)));
  watch.animated ??= beside.find((target) => currentScan().drawn.includes(target));
}

/** Says whether it `finished` any, whose events come with the next frame, and whether an endless one is `spinning`. */
export function finishAnimations(scope: ActionScope, watch?: ActionWatch): { finished: boolean; spinning: boolean } {
  flushChanges();
  const own = runningAnimations().filter((each) => isTimed(each) && (!watch || isOwn(each, watch)));
  const spinning = own.some(({ endTime }) => endTime === Infinity);
  if (ageOf(scope, watch) + scope.skippedMs >= SERIES_MS) return { finished: false, spinning };
  const finite = own.filter(({ endTime }) => endTime <= (watch ? ANIMATION_MS : ANIMATION_MS / 2));
  const moving = finite.filter((each) => !onlyTints(each));
  scope.skippedMs += Math.max(0, ...moving.map(timeLeft));
  const keyframed = finite.filter((each) => !isTransition(each));
  if (watch && keyframed.length > 0 && !watch.hasShown) readHalfway(keyframed, watch);
  for (const { animation } of finite) animation.finish();
  for (const { target } of moving) markDirty(target);
  if (moving.length > 0) watch?.readAgain();
  return { finished: moving.length > 0, spinning };
}
