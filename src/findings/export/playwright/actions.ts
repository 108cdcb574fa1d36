// One step as Playwright statements.
import type { Action, ActionOf, Locator } from "../../../core/action.js";
import type { Point } from "../../../core/geometry.js";
import { UnsupportedStep } from "../flow.js";
import { type Code, literal, options } from "./code.js";
import { type KnownElement, locate, pointIn } from "./locators.js";

export interface StepScope {
  code: Code;
  known: KnownElement;
}

const at = ({ x, y }: Point): string => `${Math.round(x)}, ${Math.round(y)}`;
const timeout = (seconds: number | undefined): string => options({ timeout: seconds && seconds * 1000 });

export function element(locator: Locator, { code, known }: StepScope): string {
  const found = locate(locator, known, code);
  if (!found) throw new UnsupportedStep();
  return found;
}

const shown = (locator: Locator, scope: StepScope): string => `${element(locator, scope)}.filter({ visible: true })`;

function moveTo(locator: Locator, scope: StepScope, steps?: number): string {
  const point = pointIn(locator);
  if (!point) return `await ${element(locator, scope)}.hover();`;
  return `await page.mouse.move(${at(point)}${steps ? `, { steps: ${steps} }` : ""});`;
}

function press({ target, button, count, holdMs, modifiers }: ActionOf<"press">, scope: StepScope): string {
  const point = pointIn(target);
  const how = options({
    button: button && button !== "left" && literal(button),
    clickCount: count && count > 1 ? count : undefined,
    delay: holdMs,
    modifiers: modifiers?.length ? JSON.stringify(modifiers) : undefined,
  });
  if (!point) return `await ${element(target, scope)}.click(${how});`;
  if (modifiers?.length) throw new UnsupportedStep();
  return `await page.mouse.click(${at(point)}${how && `, ${how}`});`;
}

function set({ target, value }: ActionOf<"set">, scope: StepScope): string[] {
  const [field, text] = [element(target, scope), scope.code.text(value)];
  const role = scope.known?.role ?? (typeof target === "object" && "role" in target ? target.role : undefined) ?? "";
  const tag = scope.known?.tag;
  if (/^(checkbox|switch|radio|menuitemcheckbox)$/.test(role))
    return [`await ${field}.${/^(false|off|no|0|unchecked)$/i.test(value.trim()) ? "uncheck" : "check"}();`];
  if (tag === "select" || (!tag && /^(combobox|listbox)$/.test(role))) return [`await ${field}.selectOption(${text});`];
  if (tag !== "input" && /^(combobox|listbox)$/.test(role))
    return [`await ${field}.click();`, `await page.getByRole("option", { name: ${text} }).click();`];
  if (tag && tag !== "input" && role === "slider") throw new UnsupportedStep();
  return [`await ${field}.fill(${text});`];
}

function scroll({ dx, dy, target, until }: ActionOf<"scroll">, scope: StepScope): string[] {
  const over = target ? [moveTo(target, scope)] : [];
  const wheel = `await page.mouse.wheel(${Math.round(dx)}, ${Math.round(dy)});`;
  if (!until) return [...over, wheel];
  const goal = element(until, { ...scope, known: undefined });
  const seen = `await expect(${goal}.first()).toBeInViewport({ timeout: 200 });`;
  return [...over, "await expect(async () => {", `  ${wheel}`, `  ${seen}`, "}).toPass({ intervals: [50] });"];
}

function wait({ any, fail = [], seconds }: ActionOf<"wait">, scope: StepScope): string[] {
  const [first, ...others] = [...any, ...fail].map((locator) => shown(locator, scope));
  if (any.length === 0) return [`await page.waitForTimeout(${(seconds ?? 1) * 1000});`, ...absent(fail, scope)];
  const either = first + others.map((other) => `.or(${other})`).join("");
  return [`await expect(${either}.first()).toBeVisible(${timeout(seconds)});`, ...absent(fail, scope)];
}

const absent = (locators: Locator[], scope: StepScope, seconds?: number): string[] =>
  locators.map((it) => `await expect(${shown(it, scope)}).toHaveCount(0${seconds ? `, ${timeout(seconds)}` : ""});`);

function expectation({ target, state, text = "", seconds }: ActionOf<"expect">, scope: StepScope): string[] {
  if (state === "absent") return absent([target], scope, seconds);
  const subject = `await expect(${shown(target, scope)}.first())`;
  if (state === "visible") return [`${subject}.toBeVisible(${timeout(seconds)});`];
  const matcher = /^(input|textarea)$/.test(scope.known?.tag ?? "") ? "toHaveValue" : "toContainText";
  return [`${subject}.${matcher}(${[scope.code.text(text), timeout(seconds)].filter(Boolean).join(", ")});`];
}

function state({ area, key, value }: ActionOf<"state">, { code }: StepScope): string {
  if (area === "app") throw new UnsupportedStep();
  const [name, text] = [code.text(key), value === null ? undefined : code.text(value)];
  if (area === "cookie" && !text) return `await context.clearCookies({ name: ${name} });`;
  if (area === "cookie") return `await context.addCookies([{ name: ${name}, value: ${text}, url: page.url() }]);`;
  if (!text) return `await page.evaluate((key) => ${area}Storage.removeItem(key), ${name});`;
  return `await page.evaluate(([key, value]) => ${area}Storage.setItem(key, value), [${name}, ${text}]);`;
}

export const filesOf = ({ files }: ActionOf<"upload">): string => `[${files.map(literal).join(", ")}]`;

/** Dialogs, choosers and new tabs are left to the caller, since their code goes before the step that opens them. */
export function statements(action: Action, scope: StepScope): string[] {
  const { code } = scope;
  switch (action.verb) {
    case "press":
      return [press(action, scope)];
    case "set":
      return set(action, scope);
    case "type":
    case "key": {
      const [own, global] = action.verb === "type" ? ["pressSequentially", "type"] : ["press", "press"];
      const text = action.verb === "type" ? code.text(action.text) : literal(action.keys);
      const more = action.verb === "key" ? (action.times ?? 1) - 1 : 0;
      return [
        `await ${action.target ? `${element(action.target, scope)}.${own}` : `page.keyboard.${global}`}(${text});`,
        ...(more > 0 ? [`for (let more = ${more}; more > 0; more--) await page.keyboard.press(${text});`] : []),
      ];
    }
    case "hover":
      return [moveTo(action.target, scope)];
    case "drag": {
      const [other, via] = [{ code, known: undefined }, action.via ?? []];
      if (!pointIn(action.target) && !pointIn(action.to) && via.length === 0)
        return [`await ${element(action.target, scope)}.dragTo(${element(action.to, other)});`];
      const moves = [...via, action.to].map((to) => moveTo(to, other, 8));
      return [moveTo(action.target, scope), "await page.mouse.down();", ...moves, "await page.mouse.up();"];
    }
    case "scroll":
      return scroll(action, scope);
    case "reveal":
      return [`await ${element(action.target, scope)}.scrollIntoViewIfNeeded();`];
    case "upload":
      return [`await ${element(action.target ?? "css:input[type=file]", scope)}.setInputFiles(${filesOf(action)});`];
    case "open":
      return [`await page.goto(${code.text(action.url)});`];
    case "back":
    case "forward":
    case "reload":
      return [`await page.${{ back: "goBack", forward: "goForward", reload: "reload" }[action.verb]}();`];
    case "viewport":
      return [`await page.setViewportSize({ width: ${action.width}, height: ${action.height} });`];
    case "appearance":
      return [`await page.emulateMedia({ colorScheme: ${literal(action.mode)} });`];
    case "permission":
      if (action.state !== "grant") return ["await context.clearPermissions();"];
      return [`await context.grantPermissions([${literal(action.name.replace(/^location$/, "geolocation"))}]);`];
    case "location":
      return [
        'await context.grantPermissions(["geolocation"]);',
        `await context.setGeolocation({ latitude: ${action.latitude}, longitude: ${action.longitude} });`,
      ];
    case "timezone":
      return [
        `await (await context.newCDPSession(page)).send("Emulation.setTimezoneOverride", { timezoneId: ${literal(action.zone)} });`,
      ];
    case "network":
      return [`await ${code.call("setNetwork", "page", literal(action.mode), code.text(action.containing ?? ""))};`];
    case "state":
      return [state(action, scope)];
    case "window": {
      if (action.op === "close" && !action.which)
        return ["await page.close();", "page = context.pages().at(-1) ?? page;"];
      if (action.op !== "switch" || !/^[1-9]\d?$/.test(action.which ?? "")) throw new UnsupportedStep();
      return [`page = context.pages()[${Number(action.which) - 1}];`];
    }
    case "wait":
      return wait(action, scope);
    case "gone":
      return absent([action.target], scope, action.seconds);
    case "expect":
      return expectation(action, scope);
    case "pause":
      return [`await page.waitForTimeout(${Math.round(action.seconds * 1000)});`];
    default:
      throw new UnsupportedStep();
  }
}
