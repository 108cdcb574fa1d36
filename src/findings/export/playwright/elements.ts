// The expression for a step's element.
import type { Locator } from "../../../core/action.js";
import { UnsupportedStep } from "../flow.js";
import { type Code, options } from "./code.js";
import { type KnownElement, type LocatorUse, locate } from "./locators.js";

export interface StepScope {
  code: Code;
  known: KnownElement;
}

export const timeout = (seconds: number | undefined): string => options({ timeout: seconds && seconds * 1000 });

export function element(locator: Locator, { code, known }: StepScope, use?: LocatorUse): string {
  const found = locate(locator, known, code, use);
  if (!found) throw new UnsupportedStep();
  return found;
}

/** Every visible match. */
export const shown = (locator: Locator, scope: StepScope): string =>
  `${element(locator, scope, "all")}${typeof locator === "string" && !scope.known?.framed ? "" : ".filter({ visible: true })"}`;

export const absent = (locators: Locator[], scope: StepScope, seconds?: number): string[] =>
  locators.map((it) => `await expect(${shown(it, scope)}).toHaveCount(0${seconds ? `, ${timeout(seconds)}` : ""});`);
