// An assertion step as Playwright statements.
import type { ActionOf, AssertionStep, ElementState, Locator, Operator } from "../../../core/action.js";
import { labelIn } from "../../../snapshot/locator.js";
import { literal } from "./code.js";
import { absent, element, type StepScope, shown, timeout } from "./elements.js";

const COMPARISONS: Record<Operator, (value: string) => string> = {
  "=": (value) => `toBeCloseTo(${value}, 5)`,
  "!=": (value) => `not.toBeCloseTo(${value}, 5)`,
  "<": (value) => `toBeLessThan(${value})`,
  "<=": (value) => `toBeLessThanOrEqual(${value})`,
  ">": (value) => `toBeGreaterThan(${value})`,
  ">=": (value) => `toBeGreaterThanOrEqual(${value})`,
};

const CHECKED = ":checked, [aria-checked=true], [aria-pressed=true]";
const SELECTED =
  "[aria-selected=true], [aria-pressed=true], [aria-current]:not([aria-current=false]), a.active, .active > a";
const INVALID = ":user-invalid, [aria-invalid=true]";
const DISABLED = ":disabled, a.disabled, [aria-disabled=true]";
const EXPANDED = "[aria-expanded=true], details[open] > summary";

/** The selector that an element in a state matches, and whether it must. */
const STATES: Record<Exclude<ElementState, "in-view">, [selector: string, matches: boolean]> = {
  enabled: [DISABLED, false],
  disabled: [DISABLED, true],
  checked: [CHECKED, true],
  unchecked: [CHECKED, false],
  selected: [SELECTED, true],
  unselected: [SELECTED, false],
  expanded: [EXPANDED, true],
  collapsed: [EXPANDED, false],
  valid: [INVALID, false],
  invalid: [INVALID, true],
  focused: [":focus", true],
  readonly: ["[readonly], [aria-readonly=true]", true],
};

const polled = (value: string, seconds: number | undefined): string =>
  `await expect.poll(${[`async () => ${value}`, timeout(seconds)].filter(Boolean).join(", ")})`;

function reading(target: Locator, scope: StepScope): string {
  const label = labelIn(target);
  return scope.code.call("readingOf", element(target, scope, "value"), ...(label ? [scope.code.text(label)] : []));
}

function expectation({ target, state, text = "", not, seconds }: ActionOf<"expect">, scope: StepScope): string[] {
  const { code, known } = scope;
  if (state === "absent") return absent([target], scope, seconds);
  if (state === "visible") return [`await expect(${shown(target, scope)}.first()).toBeVisible(${timeout(seconds)});`];
  const whole = !text || /^(input|textarea)$/.test(known?.tag ?? "");
  const wanted = code.call("wording", code.text(text), literal(whole ? "whole" : "words"));
  return [`${polled(reading(target, scope), seconds)}${not ? ".not" : ""}.toMatch(${wanted});`];
}

export function keeping({ name, target, count }: ActionOf<"keep">, scope: StepScope): string {
  const value = count ? `String(await ${shown(target, scope)}.count())` : `await ${reading(target, scope)}`;
  return `kept.set(${literal(name)}, ${value});`;
}

export function assertionStatements(step: AssertionStep, scope: StepScope): string[] {
  const { code } = scope;
  const number = (text: string): string =>
    /^-?(0|[1-9]\d*)(\.\d+)?$/.test(text) ? text : code.call("numberIn", code.text(text));
  switch (step.verb) {
    case "expect":
      return expectation(step, scope);
    case "expect-state": {
      if (step.state === "in-view")
        return [`await expect(${shown(step.target, scope)}.first()).toBeInViewport(${timeout(step.seconds)});`];
      const [selector, matches] = STATES[step.state];
      const subject = element(step.target, scope, /checked|valid|readonly/.test(step.state) ? "value" : "control");
      const control = '(it.closest("a, button, [role=tab], [role=option]") ?? it)';
      const isSo = `${subject}.evaluate((it) => ${control}.matches(${literal(selector)}))`;
      return [`${polled(isSo, step.seconds)}.toBe(${matches});`];
    }
    case "expect-count":
      return [
        `${polled(`${shown(step.target, scope)}.count()`, step.seconds)}.${COMPARISONS[step.is](number(step.value))};`,
      ];
    case "expect-number": {
      const label = labelIn(step.target);
      const withoutLabel =
        label && /\p{L}/u.test(label) ? `.replace(${code.call("wording", code.text(label))}, " ")` : "";
      const seen = code.call("numberIn", `(await ${reading(step.target, scope)})${withoutLabel}`);
      return [`${polled(seen, step.seconds)}.${COMPARISONS[step.is](number(step.value))};`];
    }
    case "expect-order": {
      const all = step.targets.map((target) => shown(target, { code, known: undefined }));
      return [`${polled(code.call("areInOrder", ...all), step.seconds)}.toBe(true);`];
    }
    case "expect-url":
      return [`${polled("page.url()", step.seconds)}${step.not ? ".not" : ""}.toContain(${code.text(step.text)});`];
    case "expect-form":
      return [
        `expect(await ${code.call("submitted", element(step.target, scope), "settled")}).toBe(${literal(step.result)});`,
      ];
  }
}
