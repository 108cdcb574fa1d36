// One step as Playwright statements.
import { readFileSync } from "node:fs";
import { type Action, type ActionOf, isAssertion, type Locator } from "../../../core/action.js";
import type { Point } from "../../../core/geometry.js";
import { sampleFile } from "../../../core/sample-files.js";
import { UnsupportedStep } from "../flow.js";
import { literal, options } from "./code.js";
import { absent, element, type StepScope, shown, timeout } from "./elements.js";
import { assertionStatements, keeping } from "./expect-steps.js";
import { pointIn } from "./locators.js";

const at = ({ x, y }: Point): string => `${Math.round(x)}, ${Math.round(y)}`;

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
  const [field, text] = [element(target, scope, "field"), scope.code.text(value)];
  const role = scope.known?.role ?? (typeof target === "object" && "role" in target ? target.role : undefined) ?? "";
  const tag = scope.known?.tag;
  if ((!role && !tag) || (tag && tag !== "select" && /^(combobox|listbox|slider)$/.test(role)))
    return [`await ${scope.code.call("setValue", field, text)};`];
  if (/^(checkbox|switch|radio|menuitemcheckbox)$/.test(role))
    return [`await ${field}.${/^(false|off|no|0|unchecked)$/i.test(value.trim()) ? "uncheck" : "check"}();`];
  if (tag === "select" || (!tag && /^(combobox|listbox)$/.test(role))) return [`await ${field}.selectOption(${text});`];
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

function state({ area, key, value }: ActionOf<"state">, { code }: StepScope): string {
  if (area === "app") throw new UnsupportedStep();
  const [name, text] = [code.text(key), value === null ? undefined : code.text(value)];
  if (area === "cookie" && !text) return `await context.clearCookies({ name: ${name} });`;
  if (area === "cookie") return `await context.addCookies([{ name: ${name}, value: ${text}, url: page.url() }]);`;
  if (!text) return `await page.evaluate((key) => ${area}Storage.removeItem(key), ${name});`;
  return `await page.evaluate(([key, value]) => ${area}Storage.setItem(key, value), [${name}, ${text}]);`;
}

/** A sample file is written into the test, which then needs nothing of proofwalk. */
function fileOf(file: string): string {
  const sample = sampleFile(file);
  if (!sample) return literal(file);
  const buffer = `Buffer.from(${literal(readFileSync(sample.path, "base64"))}, "base64")`;
  return `{ name: ${literal(sample.name)}, mimeType: ${literal(sample.mediaType)}, buffer: ${buffer} }`;
}

export const filesOf = ({ files }: ActionOf<"upload">): string => `[${files.map(fileOf).join(", ")}]`;

/** Dialogs, choosers and new tabs are left to the caller, since their code goes before the step that opens them. */
export function statements(action: Action, scope: StepScope): string[] {
  const { code } = scope;
  if (isAssertion(action)) return assertionStatements(action, scope);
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
    case "translate":
      return [`await page.evaluate(${code.mention("wrapAsTranslated")});`];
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
    case "keep":
      return [keeping(action, scope)];
    case "pause":
      return [`await page.waitForTimeout(${Math.round(action.seconds * 1000)});`];
    default:
      throw new UnsupportedStep();
  }
}
