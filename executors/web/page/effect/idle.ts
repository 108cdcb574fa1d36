// Decides whether what an action started is still going on.

import type { Activity, IdleRequest } from "../../messages.js";
import { addressPattern } from "../../protocol.js";
import { openScope, type Work } from "../watch/cause.js";
import { flushChanges } from "../watch/changes.js";
import { native, nextFrame } from "../watch/patch.js";
import { ANIMATION_MS, ageOf, finishAnimations } from "./animations.js";
import type { LoopChange } from "./attribution.js";
import { openWatch } from "./watch.js";

/**
 * How long each kind of work is waited for, in ms. Once something shows, a long timer is more likely to take it
 * away again than to add to it.
 */
const WAIT_MS = {
  silent: { timer: 3000, loop: 600, reply: 700, stream: Infinity, request: Infinity, poll: Infinity },
  busy: { timer: 3000, loop: 1500, reply: 3000, stream: Infinity, request: Infinity, poll: Infinity },
  shown: { timer: 500, loop: 1000, reply: 100, stream: 1000, request: Infinity, poll: 100 },
  loading: { timer: 300, loop: 0, reply: 300, stream: 500, request: 3000, poll: 100 },
};
/** An app that takes an element away after its animation sets a timer that is about this much longer. */
const AFTER_ANIMATION_MS = 100;
/** A search or a validation often waits for typing to pause. */
const DEBOUNCE_MS = 1000;
/** A loop that has changed nothing for this long has nothing more to show. */
const LULL_MS = 80;
const SLOW_TICK_MS = 1100;
/** A busy machine fires timers late, and a frame out of view may never fire them. */
const LATE_MS = 2000;
const STILL_MS = 25;

type IdleState = keyof typeof WAIT_MS;

function isLongPoll({ reads }: Work, known: string[]): boolean {
  if (reads === undefined || known.length === 0 || !URL.canParse(reads, document.baseURI)) return false;
  return known.includes(addressPattern(new URL(reads, document.baseURI).href));
}

function isAwaited(work: Work, state: IdleState, age: number, { longPolls }: IdleRequest): boolean {
  const watch = openWatch();
  const timeout = WAIT_MS[state];
  const waited = native.now() - work.since;
  if (work.kind !== "timer") {
    const { known = [], unanswered = [] } = longPolls ?? {};
    const kind = isLongPoll(work, watch ? known : [...known, ...unanswered]) ? "poll" : work.kind;
    return waited < (work.repeats && age > timeout.loop ? 0 : timeout[kind]);
  }
  // A timer that would have fired while the animations played is still waited for.
  const animated = (openScope()?.skippedMs ?? 0) + AFTER_ANIMATION_MS;
  const longest = Math.max(timeout.timer, animated, watch?.expected.kind === "keys" ? DEBOUNCE_MS : 0);
  if (!work.repeats) return work.delay <= longest && waited < work.delay + (watch ? LATE_MS : LATE_MS / 10);
  if (!watch) return false;
  if (state === "silent" && watch.scope.handledNearby && work.delay <= SLOW_TICK_MS && age < work.delay + LULL_MS)
    return true;
  return age < timeout.loop && (state !== "shown" || native.now() - watch.attribution.changedAt < LULL_MS);
}

function mayRepeat({ at, period, hasTickedSince }: LoopChange, now: number): boolean {
  return period <= SLOW_TICK_MS && now - at < period * 1.2 + (hasTickedSince() ? 250 : LATE_MS / 2);
}

function waitingFor(request: IdleRequest): string | undefined {
  flushChanges();
  const [scope, watch] = [openScope(), openWatch()];
  if (!scope) return undefined;
  const now = native.now();
  const age = ageOf(scope, watch);
  const { finished, spinning } = finishAnimations(scope, watch);
  if (finished) return "an animation";
  if (watch?.scrolled && now - watch.attribution.changedAt < STILL_MS && age < ANIMATION_MS) return "scrolling";
  const loopChanges = [...(watch?.attribution.loopChanges.values() ?? [])];
  if (scope.pending.size === 0 && loopChanges.length === 0) return undefined;
  const shown = request.effect || watch?.hasEffect() || watch?.canvases.drewOwn;
  const state: IdleState = !watch ? "loading" : !shown ? "silent" : spinning || watch.looksBusy() ? "busy" : "shown";
  const work = [...scope.pending].find((each) => isAwaited(each, state, age, request));
  const ticking = state === "silent" && loopChanges.some((loopChange) => mayRepeat(loopChange, now));
  return work?.label ?? (ticking ? "a timer of the app" : undefined);
}

/** Waits, for `ms` at most, until a frame has passed in which the action did nothing and had nothing left to do. */
export async function waitForIdle(request: IdleRequest): Promise<Activity> {
  const watch = openWatch();
  const deadline = native.now() + request.ms;
  // The first frame after a change from outside only finds it out. Media query listeners run in the second.
  const fromOutside = watch?.expected.kind === "none" && watch.attribution.waitedUntil === 0;
  if (fromOutside) await nextFrame();
  // A frame that the action has not reached need not be waited for, and may not be drawn at all.
  const bystander =
    window !== window.top && watch?.expected.elsewhere && watch.attribution.changedAt === 0 && !fromOutside;
  // What has begun to play ends in the first frame, which saves another.
  const scope = openScope();
  if (scope && watch && !fromOutside) finishAnimations(scope, watch);
  let waiting = bystander ? waitingFor(request) : "a frame";
  while (waiting) {
    const changed = watch?.attribution.changedAt;
    await nextFrame();
    const changing =
      watch &&
      watch.attribution.changedAt !== changed &&
      native.now() - (watch.attribution.begunAt ?? 0) < ANIMATION_MS;
    waiting = waitingFor(request) ?? (changing ? "changes to the page" : undefined);
    if (native.now() >= deadline) break;
  }
  if (watch) watch.attribution.waitedUntil = native.now();
  const seen = !watch || watch.hasEffect() || (!waiting && (watch.canvases.drewOwn || watch.restyled() !== undefined));
  return { waitingFor: waiting, effect: seen, handled: watch?.scope.handled ?? false };
}
