// Taps, swipes and drags. Each is one verified step.
import type { ActionOf, Locator } from "../../core/action.js";
import { centre, type Point } from "../../core/geometry.js";
import { closure, double, instance, int } from "../run/expect.js";
import type { Implementation } from "../run/runtime.js";
import { trap } from "../run/stops.js";
import { Case, Struct, struct, Thing, type Value } from "../run/values.js";
import { Element, targetOf } from "../xcui/query.js";
import type { Stage } from "../xcui/stage.js";
import { define, entriesFor } from "./define.js";
import { type Modifiers, modifiersOf } from "./typing.js";

type Press = Omit<ActionOf<"press">, "verb" | "target">;
type Direction = ActionOf<"swipe">["direction"];

class Coordinate extends Thing {
  constructor(readonly locate: (stage: Stage) => Promise<Point>) {
    super("XCUICoordinate");
  }
}

/** The modifiers that `XCUIElement.perform(withKeyModifiers:)` is holding. */
const held = new WeakMap<Stage, Modifiers>();

function vector(value: Value | undefined): Point {
  if (value instanceof Case && value.name === "zero") return { x: 0, y: 0 };
  const { fields } = instance(value, Struct, "CGVector");
  return { x: double(fields.get("dx")), y: double(fields.get("dy")) };
}

async function spotOf(subject: Value | undefined, stage: Stage): Promise<Locator> {
  if (subject instanceof Coordinate) return subject.locate(stage);
  const seen = await instance(subject, Element, "an element").resolve(stage);
  return targetOf(seen) ?? centre(seen.node.box);
}

async function press(subject: Element | Coordinate, stage: Stage, how: Press = {}): Promise<void> {
  const manner = { verb: "press", ...how, modifiers: held.get(stage) } as const;
  if (subject instanceof Coordinate) return stage.act({ ...manner, target: await subject.locate(stage) });
  const seen = await subject.resolve(stage);
  // A prompt's field has the focus from the start.
  if (!seen.node.handle && seen.node.editable) return;
  if (!seen.tap) return stage.act({ ...manner, target: targetOf(seen) ?? centre(seen.node.box) });
  const { promptText } = stage;
  stage.promptText = undefined;
  return stage.act(seen.tap.verb === "dialog" ? { ...seen.tap, text: promptText } : seen.tap);
}

async function swipe(element: Element, direction: Direction, stage: Stage): Promise<void> {
  const seen = await element.resolve(stage);
  const target = targetOf(seen);
  if (stage.host.driver.executor.capabilities.verbs.includes("swipe"))
    return stage.act({ verb: "swipe", direction, target });
  const { width, height } = seen.node.box;
  const by = (on: Direction, back: Direction, size: number) =>
    direction === on ? Math.round(size * 0.6) : direction === back ? -Math.round(size * 0.6) : 0;
  return stage.act({ verb: "scroll", dx: by("left", "right", width), dy: by("up", "down", height), target });
}

const pointing: Record<string, Implementation<Element | Coordinate>> = {
  "tap() | click()": (self, _, stage) => press(self, stage),
  "doubleTap() | doubleClick()": (self, _, stage) => press(self, stage, { count: 2 }),
  "rightClick()": (self, _, stage) => press(self, stage, { button: "right" }),
  "press(forDuration)": (self, [seconds], stage) =>
    press(self, stage, { holdMs: Math.min(double(seconds), 30) * 1000 }),
  "press(forDuration thenDragTo withVelocity? thenHoldForDuration?) | click(forDuration thenDragTo)": async (
    self,
    [, to],
    stage,
  ) => stage.act({ verb: "drag", target: await spotOf(self, stage), to: await spotOf(to, stage) }),
  "hover()": async (self, _, stage) => stage.act({ verb: "hover", target: await spotOf(self, stage) }),
};

export const gestures = [
  ...define<Element>("XCUIElement", {
    ...pointing,
    ...entriesFor<Implementation<Element>>(["Up", "Down", "Left", "Right"], (way) => [
      `swipe${way}(velocity?)`,
      (self, _, stage) => swipe(self, way.toLowerCase() as Direction, stage),
    ]),
    "tap(withNumberOfTaps numberOfTouches)": (self, [taps, fingers], stage) =>
      int(fingers) === 1 && int(taps) <= 3
        ? press(self, stage, { count: int(taps) })
        : trap("only up to 3 taps of 1 finger are supported"),
    "scroll(byDeltaX deltaY)": async (self, [x, y], stage) =>
      stage.act({
        verb: "scroll",
        dx: -double(x) || 0,
        dy: -double(y) || 0,
        target: targetOf(await self.resolve(stage)),
      }),
    "coordinate(withNormalizedOffset)": (self, [offset]) =>
      new Coordinate(async (stage) => {
        const [{ box }, by] = [(await self.resolve(stage)).node, vector(offset)];
        return { x: box.x + box.width * by.x, y: box.y + box.height * by.y };
      }),
  }),
  ...define<Coordinate>("XCUICoordinate", {
    ...pointing,
    "withOffset(_)": (self, [offset]) =>
      new Coordinate(async (stage) => {
        const [from, by] = [await self.locate(stage), vector(offset)];
        return { x: from.x + by.x, y: from.y + by.y };
      }),
    screenPoint: async (self, _, stage) => struct("CGPoint", { ...(await self.locate(stage)) }),
  }),
  ...define("XCUIElement.Type", {
    "perform(withKeyModifiers block)": async (_, [flags, block], stage) => {
      held.set(stage, modifiersOf(flags));
      await closure(block)().finally(() => held.delete(stage));
    },
  }),
];
