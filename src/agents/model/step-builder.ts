import { type Action, type ActionOf, actionSchema, type Locator } from "../../core/action.js";
import type { Mark } from "../../core/driver.js";
import type { Capabilities } from "../../core/executor.js";
import type { Point } from "../../core/geometry.js";
import type { PlannedStep } from "../../core/planner.js";
import { literalExcept, namesIn, variablesIn } from "../../core/template.js";
import { extentIn, offsetInApp, pointInApp, type Units } from "../../models/picture.js";
import { InvalidCall } from "./invalid-call.js";
import { chordsOf, isModifier, keysIn, modifiersIn } from "./key-names.js";
import type { Mission } from "./mission.js";
import type { Note } from "./notes.js";
import { markAt, type View } from "./view.js";

export const DIRECTIONS = ["up", "down", "left", "right"] as const;
type Direction = (typeof DIRECTIONS)[number];
type Keys = string | readonly string[];

/** The pointer's position and the buttons and keys that are down. They last from one call to the next. */
export interface InputState {
  pointer?: Point;
  /** The pointer's path since its button went down. */
  dragged?: Point[];
  keys: string[];
}

export interface CallContext {
  view: View;
  units: Units;
  mission: Mission;
  held: InputState;
  surface: Capabilities["surface"];
}

const MAX_PAUSE_SECONDS = 10;
const DEFAULT_SCROLL_SHARE = 0.8;
/** An automated browser has no toolbar to handle these shortcuts, so they become actions. */
const BROWSER_KEYS: Record<string, "back" | "forward" | "reload"> = {
  "Alt+ArrowLeft": "back",
  "Meta+[": "back",
  "Alt+ArrowRight": "forward",
  "Meta+]": "forward",
  F5: "reload",
  "Control+R": "reload",
  "Meta+R": "reload",
};

/** Turns the mouse and keyboard actions of one call into steps. Every provider's actions are defined with it. */
export class StepBuilder {
  readonly steps: PlannedStep[] = [];
  readonly notes: Note[] = [];
  /** Sentences for the model on how its call was interpreted. */
  readonly remarks: string[] = [];

  constructor(private readonly context: CallContext) {}

  /** The app's point for a position in the picture. */
  at(x: number, y: number): Point {
    const { view, units } = this.context;
    const point = pointInApp(view.picture, { x, y }, units);
    const { width, height } = extentIn(view.picture, units);
    if (!point) throw new InvalidCall(`${x},${y} is outside the picture, which is ${width} by ${height}.`);
    this.context.held.pointer = point;
    return point;
  }

  get pointer(): Point {
    const { pointer } = this.context.held;
    if (!pointer) throw new InvalidCall("The pointer is nowhere yet. Give a position.");
    return pointer;
  }

  mark(number: number): Mark {
    const mark = this.context.view.marks.find((each) => each.mark === number);
    if (!mark) throw new InvalidCall(`No control on this screen has the number ${number}.`);
    return mark;
  }

  do(action: Action, options?: Pick<PlannedStep, "madeUp">): void {
    const target = "target" in action ? action.target : undefined;
    const snap = typeof target === "object" && action.verb !== "scroll";
    this.steps.push({ action: actionSchema.parse(action), ...options, ...(snap && { snap }) });
  }

  press(
    target: Locator,
    options: Pick<ActionOf<"press">, "button" | "count" | "holdMs"> = {},
    keys?: Keys | null,
  ): void {
    const modifiers = modifiersIn([...this.context.held.keys, ...keysIn(keys || [])]);
    this.do({ verb: "press", target, ...options, ...(modifiers.length > 0 && { modifiers }) });
  }

  moveTo(point: Point): void {
    const { dragged } = this.context.held;
    if (dragged) dragged.push(point);
    else this.do({ verb: "hover", target: point });
  }

  buttonDown(point: Point): void {
    this.context.held.dragged = [point];
    this.remarks.push("The button is down. The whole gesture is performed when you release it.");
  }

  buttonUp(point: Point): void {
    const { dragged } = this.context.held;
    if (!dragged) throw new InvalidCall("The button is not down.");
    this.context.held.dragged = undefined;
    this.drag([...dragged, point]);
  }

  drag(path: readonly Point[]): void {
    const [target, ...via] = path.filter(({ x, y }, index) => x !== path[index - 1]?.x || y !== path[index - 1]?.y);
    const to = via.pop();
    if (!target) throw new InvalidCall("A drag needs a path.");
    if (to) {
      this.refuseHeldKeys();
      this.do({ verb: "drag", target, to, ...(via.length > 0 && { via }) });
    } else this.press(target);
  }

  /** A drag or a scroll cannot hold a key, and without the key it would be another action than the model meant. */
  refuseHeldKeys(keys?: Keys | null): void {
    const held = modifiersIn([...this.context.held.keys, ...keysIn(keys || [])]);
    if (held.length > 0) throw new InvalidCall(`${held.join("+")} cannot be held during a drag or a scroll.`);
  }

  /** A line feed at the end means Enter, and is a step of its own. */
  type(text: string, target?: Locator): void {
    const body = text.replace(/\r?\n$/, "");
    if (!text) throw new InvalidCall("There is no text to type.");
    if (body) this.write(body, (typed) => ({ verb: "type", text: typed, ...(target && { target }) }));
    if (body !== text) this.key("Enter");
  }

  set(target: Locator, text: string): void {
    this.write(text, (value) => ({ verb: "set", target, value }));
  }

  /** Puts text in place of what is at a point: by value where that is a field, and else as a person would. */
  replaceAt(point: Point, text: string): void {
    const node = markAt(this.context.view, point)?.node;
    if (node?.editable || node?.options) {
      this.set(point, text);
      return;
    }
    this.press(point);
    this.type(text);
  }

  answerDialog(answer: "accept" | "dismiss", text?: string): void {
    if (text && answer === "accept") this.write(text, (typed) => ({ verb: "dialog", answer, text: typed }));
    else this.do({ verb: "dialog", answer });
  }

  key(keys: Keys): void {
    const chords = chordsOf([...this.context.held.keys, ...keysIn(keys)]);
    if (chords.length === 0) throw new InvalidCall("Name a key.");
    for (const chord of chords) {
      const inBrowser = this.context.surface === "browser" ? BROWSER_KEYS[chord] : undefined;
      const verb = chord === "BrowserBack" ? "back" : inBrowser;
      this.do(verb ? { verb } : { verb: "key", keys: chord });
    }
  }

  keyDown(key: string): void {
    const keys = keysIn(key);
    if (keys.every(isModifier)) {
      this.context.held.keys.push(...keys);
      this.remarks.push("It is held for the clicks and keys that follow.");
      return;
    }
    this.key(keys);
    this.remarks.push("Only a modifier can be held, so the key was pressed once.");
  }

  keyUp(key: string): void {
    const released = keysIn(key);
    this.context.held.keys = this.context.held.keys.filter((name) => !released.includes(name));
  }

  /** `distance` is measured in the picture. Without one, it scrolls by most of a screen. */
  scroll(direction: Direction, target?: Locator, distance?: number, units = this.context.units): void {
    const { width, height } = extentIn(this.context.view.picture, units);
    const sign = direction === "up" || direction === "left" ? -1 : 1;
    const across = direction === "left" || direction === "right";
    const length = sign * Math.abs(distance ?? DEFAULT_SCROLL_SHARE * (across ? width : height));
    this.scrollBy(across ? { x: length, y: 0 } : { x: 0, y: length }, target, units);
  }

  scrollBy(offset: Point, target?: Locator, units = this.context.units): void {
    const { x, y } = offsetInApp(this.context.view.picture, offset, units);
    if (x === 0 && y === 0) throw new InvalidCall("A scroll needs a distance.");
    this.refuseHeldKeys();
    this.do({ verb: "scroll", dx: Math.round(x), dy: Math.round(y), ...(target && { target }) });
  }

  open(address: string): void {
    const present = this.context.view.observation.url;
    const host = /^(localhost|[\w-]+(\.[\w-]+)+)(:\d+)?(\/|$)/.test(address) && !/^[\w-]+\.(html?|php)$/.test(address);
    const written = host ? `${present?.startsWith("http:") ? "http" : "https"}://${address}` : address;
    if (!address.trim() || !URL.canParse(written, present)) throw new InvalidCall("That is not an address.");
    const url = new URL(written, present).href;
    // Parsing drops tabs and line feeds, so it can make a reference out of what was none.
    const { masks } = this.context.mission;
    if (namesIn(`${address} ${url}`).some((name) => !masks.has(name)))
      throw new InvalidCall("An address cannot hold a secret.");
    this.do({ verb: "open", url: literalExcept(url, masks) });
  }

  pause(seconds: number): void {
    this.do({ verb: "pause", seconds: Math.min(seconds, MAX_PAUSE_SECONDS) });
  }

  private write(text: string, action: (typed: string) => Action): void {
    const { mission, view } = this.context;
    this.do(
      action(mission.typeable(text, variablesIn(view.observation))),
      mission.isMadeUp(text) ? { madeUp: true } : undefined,
    );
  }
}
