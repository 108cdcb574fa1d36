// Decides whether what an action started is still going on.

import type { Pulse } from "../../messages.js";
import { closest, isWithin } from "../dom/flat-tree.js";
import { matches } from "../dom/unshadowed.js";
import { currentScan } from "../tree/read.js";
import { openEpisode, type Work } from "../watch/cause.js";
import { flushChanges, TINTS } from "../watch/changes.js";
import { native, nextFrame } from "../watch/patch.js";
import type { Suspect } from "./ledger.js";
import { isRipple } from "./looks.js";
import { openWatch, targetOf, type Watch } from "./watch.js";

/**
 * How long each kind of work is waited for, in ms. Once something shows, a long timer is more likely to take it
 * away again than to add to it.
 */
const PATIENCE = {
  silent: { timer: 3000, loop: 600, reply: 700, stream: Infinity, request: Infinity },
  busy: { timer: 3000, loop: 1500, reply: 3000, stream: Infinity, request: Infinity },
  shown: { timer: 500, loop: 1000, reply: 100, stream: 1000, request: Infinity },
  loading: { timer: 300, loop: 0, reply: 300, stream: 500, request: 3000 },
};
const ANIMATION_MS = 2000;
/** A search or a validation often waits for typing to pause. */
const DEBOUNCE_MS = 1000;
/** A loop that has changed nothing for this long has nothing more to show. */
const LULL_MS = 80;
const SLOW_TICK_MS = 1100;
/** A busy machine fires timers late, and a frame out of view may never fire them. */
const LATE_MS = 2000;
const STILL_MS = 25;

type Mood = keyof typeof PATIENCE;

function isAwaited(work: Work, mood: Mood, age: number, watch?: Watch): boolean {
  const patience = PATIENCE[mood];
  const waited = native.now() - work.since;
  if (work.kind !== "timer") return waited < (work.repeats && age > patience.loop ? 0 : patience[work.kind]);
  const longest = Math.max(patience.timer, watch?.expected.kind === "keys" ? DEBOUNCE_MS : 0);
  if (!work.repeats) return work.delay <= longest && waited < work.delay + (watch ? LATE_MS : LATE_MS / 10);
  if (!watch) return false;
  if (mood === "silent" && watch.episode.addressed && work.delay <= SLOW_TICK_MS && age < work.delay + LULL_MS)
    return true;
  return age < patience.loop && (mood !== "shown" || native.now() - watch.ledger.stirredAt < LULL_MS);
}

function running(watch: Watch | undefined): { finite: Animation[]; spinning: boolean } {
  const own = document.getAnimations().filter((animation) => {
    const target = targetOf(animation);
    if (!target || animation.playState !== "running" || animation.timeline !== document.timeline) return false;
    if (!watch) return true;
    if (watch.foreign.has(animation) || isRipple(target, watch.pressed)) return false;
    return (
      !(animation instanceof CSSTransition && TINTS.test(animation.transitionProperty)) &&
      watch.ledger.blame([target]) === "own"
    );
  });
  const end = (animation: Animation): number => Number(animation.effect?.getComputedTiming().endTime);
  const limit = watch ? ANIMATION_MS : ANIMATION_MS / 2;
  return { finite: own.filter((each) => end(each) <= limit), spinning: own.some((each) => end(each) === Infinity) };
}

/** A control that pulses under the press is only styled. */
function playedBeside(animations: Animation[], { pressed }: Watch): Element | undefined {
  const control = pressed && (closest(pressed, (at) => matches(at, "a, button, [role]")) ?? pressed);
  const played = animations.flatMap((each) => (each instanceof CSSTransition ? [] : (targetOf(each) ?? [])));
  return played.find((element) => !(control && isWithin(element, control)) && currentScan().drawn.includes(element));
}

function mayRepeat({ at, period, hasTickedSince }: Suspect, now: number): boolean {
  return period <= SLOW_TICK_MS && now - at < period * 1.2 + (hasTickedSince() ? 250 : LATE_MS / 2);
}

function waitingFor(effectElsewhere: boolean): string | undefined {
  flushChanges();
  const [episode, watch] = [openEpisode(), openWatch()];
  if (!episode) return undefined;
  const now = native.now();
  const age = now - (watch?.ledger.begunAt ?? episode.startedAt);
  const { finite, spinning } = running(watch);
  if (watch) watch.animated ??= playedBeside(finite, watch);
  if (finite.length > 0 && age < ANIMATION_MS * 2) return "an animation";
  if (watch?.scrolled && now - watch.ledger.stirredAt < STILL_MS && age < ANIMATION_MS) return "scrolling";
  const suspects = [...(watch?.ledger.suspects.values() ?? [])];
  if (episode.pending.size === 0 && suspects.length === 0) return undefined;
  const shown = effectElsewhere || watch?.hasEffect() || watch?.canvases.drewOwn;
  const mood: Mood = !watch ? "loading" : !shown ? "silent" : spinning || watch.looksBusy() ? "busy" : "shown";
  const work = [...episode.pending].find((each) => isAwaited(each, mood, age, watch));
  const ticking = mood === "silent" && suspects.some((suspect) => mayRepeat(suspect, now));
  return work?.label ?? (ticking ? "a timer of the app" : undefined);
}

/** Waits, for `ms` at most, until a frame has passed in which the action did nothing and had nothing left to do. */
export async function pulse({ ms, effect = false }: { ms: number; effect?: boolean }): Promise<Pulse> {
  const watch = openWatch();
  const deadline = native.now() + ms;
  // The first frame after a change from outside only finds it out. Media query listeners run in the second.
  const fromOutside = watch?.expected.kind === "none" && watch.ledger.waitedUntil === 0;
  if (fromOutside) await nextFrame();
  // A frame that the action has not reached need not be waited for, and may not be drawn at all.
  const bystander = window !== window.top && watch?.expected.elsewhere && watch.ledger.stirredAt === 0 && !fromOutside;
  let waiting = bystander ? waitingFor(effect) : "a frame";
  while (waiting) {
    const stirred = watch?.ledger.stirredAt;
    await nextFrame();
    const restless =
      watch && watch.ledger.stirredAt !== stirred && native.now() - (watch.ledger.begunAt ?? 0) < ANIMATION_MS;
    waiting = waitingFor(effect) ?? (restless ? "changes to the page" : undefined);
    if (native.now() >= deadline) break;
  }
  if (watch) watch.ledger.waitedUntil = native.now();
  const seen = !watch || watch.hasEffect() || (!waiting && (watch.canvases.drewOwn || watch.restyled() !== undefined));
  return { waitingFor: waiting, effect: seen, heard: watch?.episode.heard ?? false };
}
