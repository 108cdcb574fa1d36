// An action with its elements described, so that another process or another build can find them.
import type { Action, Locator } from "../core/action.js";
import { area } from "../core/geometry.js";
import type { Observation, UiNode } from "../core/observation.js";
import { literalLocator, mapLocators } from "../core/step-texts.js";
import { describeElement } from "../snapshot/describe.js";
import { treeOf } from "../snapshot/tree.js";
import type { Located } from "./action-result.js";
import type { Prepared } from "./prepare.js";

/** An element that takes more than this share of the viewport is a surface, such as a map. */
const SURFACE_SHARE = 1 / 8;

/** Where on such an element a point lies matters, so a replay keeps the point. */
const isSurface = (node: UiNode, { viewport }: Observation): boolean =>
  ["canvas", "slider", "iframe", "img"].includes(node.role) || area(node.box) > area(viewport) * SURFACE_SHARE;

function lasting(asked: Locator, located: Located | undefined, action: Action, screen: Observation): Locator {
  if (!located) return asked;
  const { node, point } = located;
  const byPoint = typeof asked === "string" ? /\d\s*,\s*-?[\d.]+\s*$/.test(asked) : "x" in asked;
  const placed =
    ["drag", "swipe", "scroll"].includes(action.verb) || !node || (isSurface(node, screen) && !node.editable);
  if (point && byPoint && placed) return { x: Math.round(point.x), y: Math.round(point.y) };
  return node && treeOf(screen).get(node.handle) ? literalLocator(describeElement(node, screen)) : asked;
}

export function replayOf(asked: Action, { located, to }: Prepared, screen: Observation): Action {
  const replay = { ...asked };
  if ("target" in replay && replay.target !== undefined) replay.target = lasting(replay.target, located, asked, screen);
  if (replay.verb === "drag") replay.to = lasting(replay.to, to, asked, screen);
  return replay;
}

/** Refs, marks and handles mean one element of one screen. Other locators are looked up anew each time. */
export const isBound = (locator: Locator): boolean =>
  typeof locator === "string" ? /^\s*(e\d+|mark:\d+)\s*$/.test(locator) : "handle" in locator;

/** For a wait or a search, which ends on an element that was not known at its start. */
export function replayEndingOn(replay: Action, node: UiNode, screen: Observation): Action {
  if (replay.verb === "expect-order") return replay;
  if (replay.verb === "wait" && replay.any.length + (replay.fail?.length ?? 0) > 1) return replay;
  return mapLocators(replay, (locator) => (isBound(locator) ? literalLocator(describeElement(node, screen)) : locator));
}
