/** An animation that is running now, with what it plays on. */
export interface RunningAnimation {
  animation: Animation;
  effect: KeyframeEffect;
  target: Element;
  /** In ms from its start. It is Infinity for one that repeats without end, and NaN for one that scrolling drives. */
  endTime: number;
}

export function runningAnimations(root: Document | ShadowRoot = document): RunningAnimation[] {
  return root.getAnimations().flatMap((animation) => {
    const { effect, playState, playbackRate } = animation;
    if (playState !== "running" || playbackRate === 0 || !(effect instanceof KeyframeEffect) || !effect.target)
      return [];
    return { animation, effect, target: effect.target, endTime: Number(effect.getComputedTiming().endTime) };
  });
}

export const timeLeft = ({ animation, endTime }: RunningAnimation): number => endTime - Number(animation.currentTime);

/** It plays as time passes, and not as the page is scrolled. */
export const isTimed = ({ animation }: RunningAnimation): boolean => animation.timeline === document.timeline;
