// A phone with one app on it, as a finger finds it. The stand-in tools are views of this. Lengths are in points.
import { type Box, bottom, contains, type Insets, type Point, right, type Size } from "../../../src/core/geometry.js";
import { layOut, type Widget } from "./layout.js";

export interface Item {
  kind: "text" | "button" | "row" | "field" | "switch" | "slider";
  label: string;
  /** Fields, switches and sliders keep their value in the state under it. */
  id?: string;
  secure?: boolean;
  disabled?: boolean;
  maxLength?: number;
  /** Puts it here on the screen, and not in the flow. */
  box?: Box;
  /** It is in the tab bar, and needs a `box`. */
  tab?: boolean;
  press?(phone: Phone): void;
  hold?(phone: Phone): void;
}

/** Screens by name. The first is `home`. */
export type App = Record<string, (state, stored) => { title: string; items: Item[] }>;

export interface Hardware {
  /** In portrait. */
  size: Size;
  scale: number;
  insets: { portrait: Insets; landscape: Insets };
}

const SLOP = 10;
const LONG_PRESS_MS = 500;

export class Phone {
  state = {};
  /** What the app has written to its own files. Unlike `state`, it outlasts a restart. */
  stored = {};
  stack = [{ screen: "home", scroll: 0 }];
  /** Degrees clockwise by which the hardware's picture has to be turned to be upright. */
  turn: 0 | 90 | 180 | 270 = 0;
  rotates = true;
  installed = true;
  pid: number | undefined;
  front: "app" | "home" | "browser" = "home";
  frozen = false;
  crashesAtLaunch = false;
  focus: string | undefined;
  caret = 0;
  appAlert: { title: string; buttons: string[] } | undefined;
  systemAlert: { title: string; buttons: string[] } | undefined;
  dark = false;
  log: { at: Date; pid: number; text: string }[] = [];
  /** Every touch that was sent, on the upright screen. */
  touches: { from: Point; to?: Point }[] = [];
  /** The tools report success, and nothing arrives. */
  dropsInput = false;
  /** How many of the next trees are degenerate. */
  badTrees = 0;
  onCrash?(message: string, pid: number): void;
  private launches = 0;

  constructor(
    readonly app: App,
    readonly hardware: Hardware,
  ) {}

  get size(): Size {
    const { width, height } = this.hardware.size;
    return this.turn % 180 ? { width: height, height: width } : { width, height };
  }

  get top() {
    return this.stack[this.stack.length - 1];
  }

  get layout() {
    return layOut(this);
  }

  launch() {
    if (!this.pid) {
      Object.assign(this, { pid: 4200 + ++this.launches, state: {}, stack: [{ screen: "home", scroll: 0 }] });
      this.say("Notes started");
    }
    this.front = "app";
    if (this.crashesAtLaunch) this.crash("No database");
  }

  terminate() {
    Object.assign(this, { pid: undefined, focus: undefined, appAlert: undefined, frozen: false });
    if (this.front === "app") this.front = "home";
  }

  say(text: string) {
    this.log.push({ at: new Date(), pid: this.pid, text });
  }

  crash(message: string) {
    this.say("Syncing 3 notes");
    this.onCrash?.(message, this.pid);
    this.terminate();
  }

  push(screen: string, state = {}) {
    Object.assign(this.state, state);
    this.stack.push({ screen, scroll: 0 });
    this.focus = undefined;
  }

  /** False on the first screen. */
  pop() {
    this.focus = undefined;
    return this.stack.length > 1 && Boolean(this.stack.pop());
  }

  leaveFor(front: "home" | "browser") {
    this.front = front;
  }

  alert(title: string, buttons: string[]) {
    this.appAlert = { title, buttons };
    this.focus = undefined;
  }

  ask(title: string, buttons: string[]) {
    this.systemAlert = { title, buttons };
  }

  answer(button: string) {
    this.state.answer = button;
    this[this.systemAlert ? "systemAlert" : "appAlert"] = undefined;
  }

  rotate(turn: Phone["turn"]) {
    if (this.rotates) this.turn = turn;
    this.top.scroll = Math.min(this.top.scroll, this.layout.maxScroll);
  }

  takeBadTree() {
    return this.badTrees > 0 && this.badTrees-- > 0;
  }

  widgetAt(point: Point): Widget | undefined {
    const { alert, keyboard, bar, back, widgets } = this.layout;
    if (alert) return alert.buttons.find(({ box }) => contains(box, point));
    if (keyboard && contains(keyboard, point)) return undefined;
    if (point.y < bottom(bar))
      return [back, ...widgets.filter((each) => each.fixed)].find((each) => each && contains(each.box, point));
    return widgets.findLast(({ box }) => contains(box, point));
  }

  tap(point: Point, holdMs = 0) {
    this.touches.push({ from: point });
    const widget = this.listens && this.widgetAt(point);
    if (!widget || widget.disabled) return;
    if (holdMs >= LONG_PRESS_MS && widget.hold) return widget.hold(this);
    // As on iOS, a switch's label takes no tap.
    if (widget.kind === "switch" && point.x > right(widget.box) - 67) this.state[widget.id] = !this.state[widget.id];
    if (widget.kind === "field") {
      this.focus = widget.id;
      this.caret = Math.min(this.text.length, Math.floor((point.x - widget.box.x) / 8));
    }
    widget.press?.(this);
  }

  stroke(from: Point, to: Point, ms: number) {
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    if (Math.hypot(dx, dy) < SLOP) return this.tap(from, ms);
    this.touches.push({ from, to });
    const { alert, keyboard, bar, maxScroll, insets } = this.layout;
    if (!this.listens || alert || (keyboard && contains(keyboard, from))) return;
    if (from.y > this.size.height - insets.bottom && dy < 0) return this.leaveFor("home");
    if (from.x < 20 && dx > 100) return void this.pop();
    const widget = this.widgetAt(from);
    if (widget?.kind === "slider" && Math.abs(dx) > Math.abs(dy)) {
      this.state[widget.id] = Math.max(0, Math.min(1, (to.x - widget.box.x - 16) / (widget.box.width - 32)));
    } else if (from.y >= bottom(bar) && Math.abs(dy) > Math.abs(dx)) {
      const fling = ms < 300 && Math.abs(dy) / ms > 1 ? 1.5 : 1;
      this.top.scroll = Math.round(
        Math.max(0, Math.min(maxScroll, this.top.scroll - (dy - Math.sign(dy) * SLOP) * fling)),
      );
      this.focus = undefined;
    }
  }

  /** `\b` erases backwards, `\x7f` forwards, and a line feed closes the keyboard. */
  type(typed: string) {
    for (const character of typed) {
      if (!this.listens || !this.focus) return;
      const [before, after] = [this.text.slice(0, this.caret), this.text.slice(this.caret)];
      const { maxLength = 1000 } = this.layout.widgets.find(({ id }) => id === this.focus);
      if (character === "\n") this.focus = undefined;
      else if (character === "\x7f") this.state[this.focus] = before + after.slice(1);
      else if (character === "\b" || this.text.length < maxLength) {
        const start = character === "\b" ? before.slice(0, -1) : before + character;
        this.state[this.focus] = start + after;
        this.caret = start.length;
      }
    }
  }

  moveCaret(by: number) {
    this.caret = Math.max(0, Math.min(this.text.length, this.caret + by));
  }

  private get text(): string {
    return this.state[this.focus] ?? "";
  }

  private get listens() {
    return !this.dropsInput && !this.frozen && this.front === "app";
  }
}
