// Taps, swipes and drags. Each is one verified step.
import type { ActionOf, Locator } from "../../core/action.js";
import { centre, type Point } from "../../core/geometry.js";
import { trap } from "../run/errors.js";
import { closure, double, instance, int } from "../run/expect.js";
import type { Implementation } from "../run/runtime.js";
import { EnumCase, Instance, type MaybeValue, Struct, struct } from "../run/values.js";
import { Element, targetOf } from "../xcui/query.js";
import type { TestContext } from "../xcui/test-context.js";
import { define, entriesFor } from "./define.js";
import { type Modifiers, modifiersOf } from "./typing.js";

type PressOptions = Omit<ActionOf<"press">, "verb" | "target">;
type SwipeDirection = ActionOf<"swipe">["direction"];

/** A swipe that is played as a scroll moves by this share of the element, about as far as a finger would. */
const SWIPE_SHARE = 0.6;
/** The longest hold that a `press` step accepts. */
const MAX_HOLD_SECONDS = 30;

class Coordinate extends Instance {
  constructor(readonly locate: (context: TestContext) => Promise<Point>) {
    super("XCUICoordinate");
  }
}

/** The modifiers that `XCUIElement.perform(withKeyModifiers:)` is holding. */
const held = new WeakMap<TestContext, Modifiers>();

function vector(value: MaybeValue): Point {
  if (value instanceof EnumCase && value.name === "zero") return { x: 0, y: 0 };
  const { fields } = instance(value, Struct, "CGVector");
  return { x: double(fields.get("dx")), y: double(fields.get("dy")) };
}

async function locatorOf(subject: MaybeValue, context: TestContext): Promise<Locator> {
  if (subject instanceof Coordinate) return subject.locate(context);
  const snapshot = await instance(subject, Element, "an element").resolve(context);
  return targetOf(snapshot) ?? centre(snapshot.node.box);
}

async function press(subject: Element | Coordinate, context: TestContext, how: PressOptions = {}): Promise<void> {
  const action = { verb: "press", ...how, modifiers: held.get(context) } as const;
  if (subject instanceof Coordinate) return context.act({ ...action, target: await subject.locate(context) });
  const snapshot = await subject.resolve(context);
  // A prompt's field has the focus from the start.
  if (!snapshot.node.handle && snapshot.node.editable) return;
  if (!snapshot.tap) return context.act({ ...action, target: targetOf(snapshot) ?? centre(snapshot.node.box) });
  const { promptText } = context;
  context.promptText = undefined;
  return context.act(snapshot.tap.verb === "dialog" ? { ...snapshot.tap, text: promptText } : snapshot.tap);
}

async function swipe(element: Element, direction: SwipeDirection, context: TestContext): Promise<void> {
  const snapshot = await element.resolve(context);
  const target = targetOf(snapshot);
  if (context.supports("swipe")) return context.act({ verb: "swipe", direction, target });
  const { width, height } = snapshot.node.box;
  const by = (on: SwipeDirection, back: SwipeDirection, size: number) =>
    direction === on ? Math.round(size * SWIPE_SHARE) : direction === back ? -Math.round(size * SWIPE_SHARE) : 0;
  return context.act({ verb: "scroll", dx: by("left", "right", width), dy: by("up", "down", height), target });
}

const pointing: Record<string, Implementation<Element | Coordinate>> = {
  "tap() | click()": (self, _, context) => press(self, context),
  "doubleTap() | doubleClick()": (self, _, context) => press(self, context, { count: 2 }),
  "rightClick()": (self, _, context) => press(self, context, { button: "right" }),
  "press(forDuration)": (self, [seconds], context) =>
    press(self, context, { holdMs: Math.min(double(seconds), MAX_HOLD_SECONDS) * 1000 }),
  "press(forDuration thenDragTo withVelocity? thenHoldForDuration?) | click(forDuration thenDragTo)": async (
    self,
    [, to],
    context,
  ) => context.act({ verb: "drag", target: await locatorOf(self, context), to: await locatorOf(to, context) }),
  "hover()": async (self, _, context) => context.act({ verb: "hover", target: await locatorOf(self, context) }),
};

export const gestures = [
  ...define<Element>("XCUIElement", {
    ...pointing,
    ...entriesFor<Implementation<Element>>(["Up", "Down", "Left", "Right"], (way) => [
      `swipe${way}(velocity?)`,
      (self, _, context) => swipe(self, way.toLowerCase() as SwipeDirection, context),
    ]),
    "tap(withNumberOfTaps numberOfTouches)": (self, [taps, fingers], context) =>
      int(fingers) === 1 && int(taps) <= 3
        ? press(self, context, { count: int(taps) })
        : trap("only up to 3 taps of 1 finger are supported"),
    "scroll(byDeltaX deltaY)": async (self, [x, y], context) =>
      context.act({
        verb: "scroll",
        dx: -double(x) || 0,
        dy: -double(y) || 0,
        target: targetOf(await self.resolve(context)),
      }),
    "coordinate(withNormalizedOffset)": (self, [offset]) =>
      new Coordinate(async (context) => {
        const [{ box }, by] = [(await self.resolve(context)).node, vector(offset)];
        return { x: box.x + box.width * by.x, y: box.y + box.height * by.y };
      }),
  }),
  ...define<Coordinate>("XCUICoordinate", {
    ...pointing,
    "withOffset(_)": (self, [offset]) =>
      new Coordinate(async (context) => {
        const [from, by] = [await self.locate(context), vector(offset)];
        return { x: from.x + by.x, y: from.y + by.y };
      }),
    screenPoint: async (self, _, context) => struct("CGPoint", { ...(await self.locate(context)) }),
  }),
  ...define("XCUIElement.Type", {
    "perform(withKeyModifiers block)": async (_, [flags, block], context) => {
      held.set(context, modifiersOf(flags));
      await closure(block)().finally(() => held.delete(context));
    },
  }),
];
