// What an action changed, in words, from the screens around it.
import type { Action } from "../core/action.js";
import type { AppEvent } from "../core/events.js";
import type { Point } from "../core/geometry.js";
import type { Observation, UiNode } from "../core/observation.js";
import { oneLine, quote } from "../core/text.js";
import { nodeLabel } from "../snapshot/node-text.js";
import { eventText } from "../snapshot/outcome-text.js";
import { treeOf } from "../snapshot/tree.js";

const EFFECT_EVENTS: ReadonlySet<AppEvent["type"]> = new Set(["dialog", "window", "chooser", "download", "handoff"]);
const FIELD_ROLES = new Set(["textbox", "searchbox", "combobox", "spinbutton"]);

/** An empty fragment is where a dead link leads. */
export const addressOf = (url: string | undefined): string | undefined => url?.replace(/#!?$/, "");

export const isStill = (moved: Point | undefined): boolean =>
  !moved || (Math.abs(moved.x) < 1 && Math.abs(moved.y) < 1);

export function wayText({ x, y }: Point): string {
  const ways = [
    Math.abs(y) >= 1 ? `${Math.abs(Math.round(y))} ${y > 0 ? "down" : "up"}` : "",
    Math.abs(x) >= 1 ? `${Math.abs(Math.round(x))} ${x > 0 ? "right" : "left"}` : "",
  ];
  return ways.filter(Boolean).join(" and ");
}

export const scrollText = (moved: Point): string => `scrolled ${wayText(moved)}`;

const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1] ?? 0;

/** How far content moved, by the scroll positions that the app tells. */
export function scrolledBetween(
  before: Observation,
  after: Observation,
  ambient: ReadonlySet<string>,
): Point | undefined {
  if (addressOf(before.url)?.split("#")[0] !== addressOf(after.url)?.split("#")[0]) return undefined;
  const tree = treeOf(before);
  const inner =
    before.nodes === after.nodes ? [] : after.nodes.filter((node) => node.scroll && !ambient.has(node.handle));
  return [[before.scroll, after.scroll], ...inner.map((node) => [tree.get(node.handle)?.scroll, node.scroll])]
    .map(([from, to]) => from && to && { x: to.x - from.x, y: to.y - from.y })
    .find((moved) => !isStill(moved));
}

/** How far content moved, by where the same nodes now stand. For apps that tell no scroll position. */
export function shiftBetween(before: Observation, after: Observation): Point | undefined {
  const tree = treeOf(before);
  const shifts = after.nodes
    .flatMap((node) => {
      const old = tree.get(node.handle);
      return old?.name === node.name ? { x: old.box.x - node.box.x, y: old.box.y - node.box.y } : [];
    })
    .filter((moved) => !isStill(moved));
  return shifts.length === 0 ? undefined : { x: median(shifts.map(({ x }) => x)), y: median(shifts.map(({ y }) => y)) };
}

function focusEffect(action: Action, before: Observation, after: Observation): string | undefined {
  const [had, has] = [treeOf(before).focused, treeOf(after).focused];
  if (had?.handle === has?.handle || (had && has && !treeOf(after).get(had.handle) && had.name === has.name))
    return undefined;
  // A key that was aimed at an element moved the focus there first, which is not its effect.
  const byKey = action.verb === "key" && action.target === undefined;
  if (!has) return byKey ? "the focus left the controls" : undefined;
  const entered = action.verb !== "key" && (has.editable || FIELD_ROLES.has(has.role));
  return byKey || entered ? `the focus moved to ${nodeLabel(has)}` : undefined;
}

/** Every effect but the tree's diff and scrolling. Each of these alone makes a step `changed`. */
export function effectsOf(
  action: Action,
  before: Observation,
  after: Observation,
  events: AppEvent[],
  node?: UiNode,
): string[] {
  const moved = addressOf(before.url) !== addressOf(after.url);
  const told = events.filter((event) => EFFECT_EVENTS.has(event.type));
  const has = (type: AppEvent["type"]): boolean => told.some((event) => event.type === type);
  const { width, height } = after.viewport;
  const windows = [before, after].map((each) => each.windows?.length ?? 1);
  const now = treeOf(after).focused;
  const keyedOn = action.verb === "key" && node && now && now.handle !== node.handle && treeOf(after).get(node.handle);
  return [
    after.presence === "background" && before.presence !== "background"
      ? `the app left the front${after.presenceDetail ? `: ${oneLine(after.presenceDetail)}` : ""}`
      : undefined,
    after.presence === "running" && before.presence !== "running" ? "the app is running in front" : undefined,
    moved && after.url ? `now at ${quote(after.url, 160)}` : undefined,
    !moved && !after.dialog && before.title !== after.title ? `the title is now ${quote(after.title)}` : undefined,
    ...new Set(told.slice(0, 5).map(eventText)),
    after.dialog && after.dialog.message !== before.dialog?.message && !has("dialog")
      ? eventText({ type: "dialog", dialog: after.dialog.type, message: after.dialog.message })
      : undefined,
    before.dialog && !after.dialog ? "the dialog closed" : undefined,
    after.chooser && !before.chooser && !has("chooser") ? eventText({ type: "chooser" }) : undefined,
    windows[0] !== windows[1] && !has("window") ? `there are now ${windows[1]} windows` : undefined,
    before.viewport.width !== width || before.viewport.height !== height
      ? `the viewport is ${width}x${height}`
      : undefined,
    Boolean(before.keyboard) !== Boolean(after.keyboard)
      ? `the keyboard ${after.keyboard ? "came up" : "went away"}`
      : undefined,
    moved || after.dialog
      ? undefined
      : keyedOn
        ? `the focus moved to ${nodeLabel(now)}`
        : focusEffect(action, before, after),
  ].filter((effect) => effect !== undefined);
}
