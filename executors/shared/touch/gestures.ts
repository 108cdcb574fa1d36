import type { ExactOf, Spot } from "../../../src/core/action.js";
import { bottom, boxOf, centre, right } from "../../../src/core/geometry.js";
import { fold } from "../../../src/core/text.js";
import { notDelivered, quoteAll, rejected, unsupported } from "../delivery.js";
import { aim, safeArea } from "./aim.js";
import { ancestry, nodeIn, type ScreenTracker } from "./screen.js";
import { MIN_STROKE, scrollAreaOf } from "./scrolling.js";

/** A swipe is quick, and crosses a share of its element. It is long enough to count as one on a small element too. */
const SWIPE = { ms: 200, share: 0.6, minLength: 120 };
const LONG_PRESS_MS = 800;

const DRAG_MS = 700;
const HEADINGS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] } as const;

export async function press(tracker: ScreenTracker, action: ExactOf<"press">): Promise<undefined> {
  const { target, button = "left", count, modifiers = [], edge } = action;
  if (button === "middle" || modifiers.length > 0) {
    throw unsupported("A finger has no middle button and no modifier keys.", "Use a plain or a long press.");
  }
  const point = await aim(tracker, target, edge);
  // What a right click does with a mouse, a long press does with a finger.
  await tracker.input.tap({ point, count, holdMs: action.holdMs ?? (button === "right" ? LONG_PRESS_MS : undefined) });
  tracker.tappedField = nodeIn(await tracker.current(), target.handle)?.editable ? target.handle : undefined;
}

/** The step has already checked a bare point, and lets the back-swipe start outside the safe area. */
const strokePoint = (tracker: ScreenTracker, spot: Spot, edge = false) =>
  aim(tracker, spot, edge || spot.handle === undefined);

export async function drag(tracker: ScreenTracker, { target, to, via, edge }: ExactOf<"drag">): Promise<undefined> {
  const screen = await tracker.current();
  const [from, end] = [await strokePoint(tracker, target, edge), await strokePoint(tracker, to, edge)];
  const node = nodeIn(screen, target.handle);
  // An item has to be held before it lifts. A slider, a canvas or a bare point follows the finger at once.
  const lifts = node?.actionable && node.role !== "slider" && to.handle !== undefined;
  await tracker.input.stroke({ from, via, to: end, ms: DRAG_MS, holdMs: lifts ? LONG_PRESS_MS : 0 });
}

/** From a point, across an element or the main scroller, or with `edge` in from the side of the screen. */
export async function swipe(tracker: ScreenTracker, action: ExactOf<"swipe">): Promise<undefined> {
  const { direction, target, distance, edge } = action;
  const screen = await tracker.current();
  const [dx, dy] = HEADINGS[direction];
  const bounds = edge ? boxOf(screen.state.viewport) : safeArea(screen);
  const span = target?.handle ? (await tracker.node(target.handle)).box : edge ? bounds : scrollAreaOf(screen);
  const middle = target ? await strokePoint(tracker, target, edge) : centre(span);
  const lead = edge && !target ? 0.5 : SWIPE.share / 2;
  const inside = (x: number, y: number) => ({
    x: Math.max(bounds.x + 1, Math.min(right(bounds) - 1, x)),
    y: Math.max(bounds.y + 1, Math.min(bottom(bounds) - 1, y)),
  });
  const from = target?.point ? middle : inside(middle.x - dx * span.width * lead, middle.y - dy * span.height * lead);
  const length = distance ?? Math.max(SWIPE.minLength, SWIPE.share * (dx ? span.width : span.height));
  const to = inside(from.x + dx * length, from.y + dy * length);
  if (Math.hypot(to.x - from.x, to.y - from.y) < MIN_STROKE) {
    throw rejected("safe-area", `A swipe under ${MIN_STROKE} points is a tap, and there is no more room or distance.`);
  }
  await tracker.input.stroke({ from, to, ms: SWIPE.ms, fling: true });
}

/** The system's gesture for going back, which has to start outside the safe area. */
export async function swipeBack(tracker: ScreenTracker): Promise<undefined> {
  const { viewport } = (await tracker.current()).state;
  const y = viewport.height * 0.4;
  await tracker.input.stroke({ from: { x: 1, y }, to: { x: viewport.width * 0.8, y }, ms: 300, fling: true });
}

const DECLINES = /^(cancel|don't|do not|deny|not now|no\b|no,|later|ask app not)/;

/** Android's buttons have known ids. On iOS the one that declines is the first of two, or the last of more. */
function buttonFor<B extends { name: string; id?: string }>(buttons: B[], answer: "accept" | "dismiss"): B | undefined {
  const declines =
    buttons.find(({ id = "" }) => /deny|^button2$|^aerr_wait$/.test(id)) ??
    buttons.find(({ name }) => DECLINES.test(fold(name))) ??
    (buttons.length === 2 ? buttons[0] : buttons.at(-1));
  if (answer === "dismiss" || buttons.length === 1) return declines;
  return buttons.find(({ id = "" }) => /allow|^button1$/.test(id)) ?? buttons.find((each) => each !== declines);
}

/** Answers a system alert or the app's own. `text` names a button, for an alert that has more than two. */
export async function answer(tracker: ScreenTracker, action: ExactOf<"dialog">): Promise<undefined> {
  const screen = await tracker.current();
  const { dialog, dialogButtons } = screen.state;
  if (dialog && !dialogButtons && tracker.input.answer) {
    const names = (dialog.buttons ?? []).map((name) => ({ name }));
    return void (await tracker.input.answer(action.answer, action.text ?? buttonFor(names, action.answer)?.name));
  }
  const buttons = screen.observation.nodes.filter(
    (node) =>
      node.role === "button" &&
      node.visibility === "visible" &&
      (dialog || ancestry(screen, node).some((each) => each.modal)),
  );
  if (buttons.length === 0) throw notDelivered("No alert is open.");
  const named = action.text && fold(action.text);
  const button = named ? buttons.find(({ name }) => fold(name) === named) : buttonFor(buttons, action.answer);
  const names = buttons.map(({ name }) => name);
  if (!button) throw notDelivered("The alert has no such button.", `It has ${quoteAll(names)}.`);
  await tracker.input.tap({ point: centre(button.box) });
}
