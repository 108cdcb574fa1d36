import { intersect } from "../../../../src/core/geometry.js";
import type { Surveyed } from "../../../../src/core/paint-facts.js";
import { shorten } from "../../../../src/core/text.js";
import { runningAnimations } from "../dom/animations.js";
import { rectOf, viewportBox } from "../dom/boxes.js";
import { isWithin } from "../dom/flat-tree.js";
import { handleOf } from "../dom/handles.js";
import { tidy } from "../dom/name.js";
import { matches } from "../dom/unshadowed.js";
import { isDrawn, type PaintContext, sightOf } from "./context.js";
import { shapeOf } from "./shape.js";

const LOADER_WORD = /spin|load(er|ing)|skeleton|shimmer|throbber|placeholder-(glow|wave)/i;
const LOGO = /(?<![a-z])logo(?![a-z])|Logo(?![a-z])/;
const SLOWEST_SPINNER_MS = 3000;
const SAYS_BUSY = "[aria-busy=true],progress:not([value])";

interface AnimatedElements {
  /** Elements in the middle of a fade or a move, and those whose colours never rest. */
  changing: Set<Element>;
  /** Elements that an endless animation plays on, with its name, or `spin` for one that turns. */
  endless: Map<Element, string>;
}

export function animatedElements(): AnimatedElements {
  const motion: AnimatedElements = { changing: new Set(), endless: new Map() };
  for (const { animation, effect, target } of runningAnimations()) {
    const { iterations, duration } = effect.getComputedTiming();
    const frames = effect.getKeyframes();
    const fades = frames.some((frame) => "opacity" in frame || "color" in frame);
    if (!effect.pseudoElement && (fades || iterations !== Infinity)) motion.changing.add(target);
    // A logo that turns slowly is an ornament.
    if (iterations !== Infinity || Number(duration) > SLOWEST_SPINNER_MS) continue;
    const turns = frames.some((frame) => /rotate\((360deg|359deg|1turn)/.test(String(frame.transform)));
    motion.endless.set(target, turns ? "spin" : animation instanceof CSSAnimation ? animation.animationName : "");
  }
  return motion;
}

function isLoader(element: Element, motion: AnimatedElements): boolean {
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

export function surveyLoader(element: Element, context: PaintContext, motion: AnimatedElements): Surveyed | undefined {
  if (!isLoader(element, motion) || !isDrawn(context)) return undefined;
  const box = rectOf(element);
  if (sightOf(box, context.at.region) !== "shown" || !intersect(box, viewportBox())) return undefined;
  const name = shorten(tidy(element.getAttribute("aria-label") ?? element.textContent ?? ""), 80);
  return { handle: handleOf(element), role: "progressbar", name, box, shape: shapeOf(element) };
}
