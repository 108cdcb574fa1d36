import { intersect } from "../../../../src/core/geometry.js";
import type { Surveyed } from "../../../../src/core/paint-facts.js";
import { isWithin } from "../dom/flat-tree.js";
import { handleOf } from "../dom/handles.js";
import { tidy } from "../dom/name.js";
import { matches } from "../dom/unshadowed.js";
import { boxOfRect, isDrawn, type Setting, sightOf, viewportBox } from "./setting.js";
import { shapeOf } from "./shape.js";

const LOADER_WORD = /spin|load(er|ing)|skeleton|shimmer|throbber|placeholder-(glow|wave)/i;
const LOGO = /(?<![a-z])logo(?![a-z])|Logo(?![a-z])/;
const SAYS_BUSY = "[aria-busy=true],progress:not([value])";

export interface RunningAnimations {
  /** Elements in the middle of a fade or a move, and those whose colours never rest. */
  changing: Set<Element>;
  /** Elements that an endless animation plays on, with its name, or `spin` for one that turns. */
  endless: Map<Element, string>;
}

export function runningAnimations(): RunningAnimations {
  const motion: RunningAnimations = { changing: new Set(), endless: new Map() };
  for (const animation of document.getAnimations()) {
    const { effect } = animation;
    if (animation.playState !== "running" || !(effect instanceof KeyframeEffect) || !effect.target) continue;
    const { iterations, duration } = effect.getComputedTiming();
    const frames = effect.getKeyframes();
    const fades = frames.some((frame) => "opacity" in frame || "color" in frame);
    if (!effect.pseudoElement && (fades || iterations !== Infinity)) motion.changing.add(effect.target);
    // A logo that turns slowly is an ornament.
    if (iterations !== Infinity || Number(duration) > 3000) continue;
    const turns = frames.some((frame) => /rotate\((360deg|359deg|1turn)/.test(String(frame.transform)));
    motion.endless.set(
      effect.target,
      turns ? "spin" : animation instanceof CSSAnimation ? animation.animationName : "",
    );
  }
  return motion;
}

function isLoader(element: Element, motion: RunningAnimations): boolean {
  const animation = motion.endless.get(element);
  if (animation !== undefined) {
    const names = [element, element.parentElement].map((each) => `${each?.getAttribute("class")} ${each?.id}`);
    if (LOGO.test(names.join())) return false;
    if (LOADER_WORD.test(`${animation} ${names.join()}`)) return true;
  }
  if (!element.hasAttributes()) return false;
  if (matches(element, SAYS_BUSY)) return true;
  // Many bars that show an amount leave its value out. One that waits is moving.
  if (element.getAttribute("role") !== "progressbar" || element.hasAttribute("aria-valuenow")) return false;
  const moves = [...motion.endless].some(([moving, name]) => isWithin(moving, element) && !/stripes/.test(name));
  return moves || LOADER_WORD.test(`${element.getAttribute("class")} ${element.getAttribute("aria-label")}`);
}

export function surveyLoader(element: Element, setting: Setting, motion: RunningAnimations): Surveyed | undefined {
  if (!isLoader(element, motion) || !isDrawn(setting)) return undefined;
  const box = boxOfRect(element.getBoundingClientRect());
  if (sightOf(box, setting.own) !== "shown" || !intersect(box, viewportBox())) return undefined;
  const name = tidy(element.getAttribute("aria-label") ?? element.textContent ?? "").slice(0, 80);
  return { handle: handleOf(element), role: "progressbar", name, box, shape: shapeOf(element) };
}
