// Each step of a journey as lines of Swift.
import { type Action, type ActionOf, type ElementDescription, isAssertion, type Locator } from "../../core/action.js";
import { computedParts } from "../../core/computed-values.js";
import type { Point } from "../../core/geometry.js";
import { stringsIn } from "../../core/template.js";
import { labelIn, parseLocator } from "../../snapshot/locator.js";
import { queryName, typesOfRole } from "../../snapshot/xcui/element-types.js";
import { KEY_NAMES, MODIFIER_NAMES } from "../../snapshot/xcui/keys.js";
import { UnsupportedStep } from "./flow.js";
import { swiftString, swiftTemplate } from "./swift-text.js";
import { assertionLines } from "./xcuitest-assertions.js";

function cannot(why: string): never {
  throw new UnsupportedStep(why);
}

const swiftNameOf = (names: Record<string, string>, dom: string): string | undefined =>
  Object.keys(names).find((name) => names[name] === dom);
const modifiers = (keys: readonly string[]): string =>
  `[${keys.map((key) => `.${swiftNameOf(MODIFIER_NAMES, key === "ControlOrMeta" ? "Meta" : key) ?? cannot("it has no such modifier key")}`).join(", ")}]`;

export function queryFor(role: string | undefined): string {
  if (/^(field|textbox|searchbox|combobox|spinbutton)$/.test(role ?? "")) return "fields";
  const [type = "other"] = typesOfRole(role ?? "");
  return /^(other|menuItem|dialog|table)$/.test(type) ? "elements" : `app.${queryName(type)}`;
}

export class StepWriter {
  /** Braces in a label are the app's own, unless the journey types a secret of that name. */
  constructor(private readonly secrets: ReadonlySet<string>) {}

  private label(text: string): string {
    return swiftTemplate(text, (name) => this.secrets.has(name));
  }

  private described({ role, name, testId, id, description, within, nth }: ElementDescription): string {
    const key = testId ?? id ?? name;
    if (!key && description && !within) cannot("it cannot find an element by its tooltip or icon");
    const all = queryFor(role);
    // A cell has no label of its own on iOS: its words are the texts in it.
    const isRow = all === "app.cells" && key === name;
    if (key && !isRow && !within && nth === undefined) return `${all}[${this.label(key)}]`;
    const narrowed = key && `${isRow ? "containing(.any, " : "matching("}identifier: ${this.label(key)})`;
    const query = `${all}.${narrowed || `matching(NSPredicate(format: "label == ''"))`}`;
    if (within) return `beside(${this.label(within)}, ${query}${nth ? `, skipping: ${nth}` : ""})`;
    return nth === undefined ? `${query}.element` : `${query}.element(boundBy: ${nth})`;
  }

  private pointOf(locator: Locator): string | undefined {
    const at = ({ x, y }: Point): string => `point(${x}, ${y})`;
    if (typeof locator !== "string") return "x" in locator ? at(locator) : undefined;
    const parsed = parseLocator(locator);
    if (parsed.by !== "point") return undefined;
    if (parsed.space === "pt") return at(parsed.point);
    if (parsed.space !== "n") cannot("it has no points in pixels or of the whole screen");
    return `app.coordinate(withNormalizedOffset: CGVector(dx: ${parsed.point.x}, dy: ${parsed.point.y}))`;
  }

  /** `among` is where a bare label is looked for. */
  element(locator: Locator, among?: string): string {
    if (this.pointOf(locator)) cannot("it can do this to an element, but not to a point");
    if (typeof locator !== "string") {
      return "handle" in locator || "x" in locator ? cannot("the element has no description") : this.described(locator);
    }
    const parsed = parseLocator(locator);
    if (parsed.by === "id") return `elements[${this.label(parsed.value)}]`;
    if (parsed.by === "scope")
      return `beside(${swiftTemplate(labelIn(parsed.scope) || cannot("it needs a label to look beside"))}, ${this.all(parsed.inner)})`;
    if (parsed.by === "position") {
      const all = this.all(parsed.of);
      return `${all}.element(boundBy: ${parsed.index < 0 ? `${all}.count - 1` : parsed.index})`;
    }
    if (parsed.by !== "label") cannot(`it cannot find an element by ${parsed.by}`);
    return `labelled(${swiftTemplate(parsed.label)}, ${queryFor(parsed.role ?? among)})`;
  }

  private shown(locator: Locator | undefined, among?: string): string {
    const element = locator === undefined ? "app" : this.element(locator, among);
    return /^(app$|beside\()/.test(element) ? element : `shown(${element})`;
  }

  private spot(locator: Locator): string {
    return this.pointOf(locator) ?? this.shown(locator);
  }

  private press({ target, button = "left", count = 1, holdMs, modifiers: held }: ActionOf<"press">): string {
    if (button === "middle") cannot("it has no middle button");
    const many = count === 2 ? "doubleTap()" : "tap(withNumberOfTaps: 3, numberOfTouches: 1)";
    const plain = button === "right" ? "rightClick()" : count > 1 ? many : "tap()";
    const subject = count > 2 ? this.shown(target) : this.spot(target);
    const line = `${subject}.${holdMs ? `press(forDuration: ${holdMs / 1000})` : plain}`;
    return held?.length ? `XCUIElement.perform(withKeyModifiers: ${modifiers(held)}) { ${line} }` : line;
  }

  private key({ keys, target }: ActionOf<"key">): string {
    if (keys === "Enter") return `${this.shown(target)}.typeText("\\n")`;
    const held = keys.split(/\+(?=.)/);
    const key = held.pop() ?? "";
    const named = swiftNameOf(KEY_NAMES, key);
    if (!named && [...key].length > 1) cannot("it has no such key");
    const written = named ? `XCUIKeyboardKey.${named}` : swiftString(held.length > 0 ? key.toLowerCase() : key);
    return `${this.shown(target)}.typeKey(${written}, modifierFlags: ${modifiers(held)})`;
  }

  private drag({ target, to, via }: ActionOf<"drag">): string {
    if (via?.length) cannot("it drags only in a straight line");
    const mixed = !this.pointOf(target) !== !this.pointOf(to);
    const middle = ".coordinate(withNormalizedOffset: CGVector(dx: 0.5, dy: 0.5))";
    const end = (locator: Locator) => this.pointOf(locator) ?? `${this.shown(locator)}${mixed ? middle : ""}`;
    return `${end(target)}.press(forDuration: 0.5, thenDragTo: ${end(to)})`;
  }

  private set({ target, value }: ActionOf<"set">): string {
    const role = typeof target === "object" && "role" in target ? target.role : undefined;
    if (role !== "slider") {
      const among = /^(true|false|on|off)$/i.test(value) ? undefined : "field";
      return `fill(${this.shown(target, among)}, with: ${swiftTemplate(value)})`;
    }
    if (!/^\d+(\.\d+)?%$/.test(value)) cannot("it moves a slider only to a fraction of its length, such as 50%");
    return `${this.shown(target)}.adjust(toNormalizedSliderPosition: ${Number.parseFloat(value) / 100})`;
  }

  private all(locator: Locator): string {
    if (typeof locator === "object" && "role" in locator)
      return `${queryFor(locator.role)}.matching(NSPredicate(format: "label == %@", ${this.label(locator.name ?? "")}))`;
    const parsed = typeof locator === "string" ? parseLocator(locator) : undefined;
    if (parsed?.by !== "label") cannot("it can count or narrow down elements only by their label");
    const query = queryFor(parsed.role);
    if (!parsed.label) return query;
    const says = `NSPredicate(format: "label CONTAINS[c] %@", ${swiftTemplate(parsed.label)})`;
    if (!parsed.role) return `innermost(${says})`;
    return `${query}.${query === "app.cells" ? "containing" : "matching"}(${says})`;
  }

  /** Throws UnsupportedStep. */
  lines(action: Action): string[] {
    if (stringsIn(action).some((text) => computedParts(text).some((part) => typeof part !== "string")))
      cannot("it has no relative dates or kept values");
    if (isAssertion(action))
      return assertionLines(action, {
        element: (locator, among) => this.element(locator, among),
        all: (locator) => this.all(locator),
      });
    if (!action.optional) return this.input(action);
    const subject = "target" in action && action.target ? this.element(action.target) : "app.alerts.firstMatch";
    return [`if ${subject}.waitForExistence(timeout: 1) {`, ...this.input(action).map((line) => `    ${line}`), "}"];
  }

  private input(action: Action): string[] {
    switch (action.verb) {
      case "press":
        return [this.press(action)];
      case "cursorclick":
        return [`${this.spot(action.target)}.tap()`];
      case "set":
        return [this.set(action)];
      case "type": {
        const field = this.shown(action.target, "field");
        return [...(action.target ? [`${field}.tap()`] : []), `${field}.typeText(${swiftTemplate(action.text)})`];
      }
      case "key":
        return Array.from({ length: action.times ?? 1 }, (_, made) =>
          this.key(made ? { ...action, target: undefined } : action),
        );
      case "hover":
        return [`${this.spot(action.target)}.hover()`];
      case "drag":
        return [this.drag(action)];
      case "swipe":
        return [
          `${this.shown(action.target)}.swipe${action.direction.replace(/^./, (letter) => letter.toUpperCase())}()`,
        ];
      case "scroll":
        if (action.until !== undefined) return [`reveal(${this.element(action.until)})`];
        return [`${this.shown(action.target)}.scroll(byDeltaX: ${-action.dx || 0}, deltaY: ${-action.dy || 0})`];
      case "reveal":
        return [`reveal(${this.element(action.target)})`];
      case "dialog": {
        const text = action.text === undefined ? "" : `, text: ${swiftTemplate(action.text)}`;
        return [`answer(accept: ${action.answer === "accept"}${text})`];
      }
      case "open":
        return [`app.open(URL(string: ${swiftTemplate(action.url)})!)`];
      case "restart":
        return ["app.launch()"];
      case "app": {
        if (action.op === "install") cannot("it cannot install an app");
        const app = action.id ? `XCUIApplication(bundleIdentifier: ${swiftString(action.id)})` : "app";
        return [`${app}.${action.op === "launch" ? "activate" : "terminate"}()`];
      }
      case "orientation":
        return [`XCUIDevice.shared.orientation = .${action.orientation === "portrait" ? "portrait" : "landscapeLeft"}`];
      case "appearance":
        return [`XCUIDevice.shared.appearance = .${action.mode}`];
      case "button":
        return action.name === "home"
          ? ["XCUIDevice.shared.press(.home)"]
          : cannot("a simulator has only the home button");
      case "wait": {
        const list = (locators: readonly Locator[] = []) =>
          `[${locators.map((each) => this.element(each)).join(", ")}]`;
        return [`waitForAny(${list(action.any)}, failingOn: ${list(action.fail)}, timeout: ${action.seconds ?? 10})`];
      }
      case "gone":
        return this.lines({ verb: "expect", target: action.target, state: "absent", seconds: action.seconds ?? 10 });
      case "pause":
        return [`Thread.sleep(forTimeInterval: ${action.seconds})`];
      default:
        return cannot("it has no call for that");
    }
  }
}
