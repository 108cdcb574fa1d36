// An assertion step as lines of Swift.
import type { AssertionStep, ElementState, Locator, Operator } from "../../core/action.js";
import { numberIn } from "../../snapshot/shared/numberIn.js";
import { UnsupportedStep } from "./flow.js";
import { swiftString, swiftTemplate } from "./swift-text.js";

interface SwiftElements {
  /** `among` is the role that a bare label is looked for in. */
  element(locator: Locator, among?: string): string;
  /** The query for all that match. */
  all(locator: Locator): string;
}

const SECONDS = 2;

const ASSERTS: Record<Operator, string> = {
  "=": "XCTAssertEqual",
  "!=": "XCTAssertNotEqual",
  "<": "XCTAssertLessThan",
  "<=": "XCTAssertLessThanOrEqual",
  ">": "XCTAssertGreaterThan",
  ">=": "XCTAssertGreaterThanOrEqual",
};

const STATES: Partial<Record<ElementState, (element: string) => string>> = {
  enabled: (element) => `XCTAssertTrue(${element}.isEnabled)`,
  disabled: (element) => `XCTAssertFalse(${element}.isEnabled)`,
  selected: (element) => `XCTAssertTrue(${element}.isSelected)`,
  unselected: (element) => `XCTAssertFalse(${element}.isSelected)`,
  checked: (element) => `XCTAssertEqual(${element}.value as? String, "1")`,
  unchecked: (element) => `XCTAssertNotEqual(${element}.value as? String, "1")`,
};

function number(text: string): number {
  if (text.includes("{{") || Number.isNaN(numberIn(text)))
    throw new UnsupportedStep("it compares only with a written number");
  return numberIn(text);
}

/** A field holds the text, or a label has it as whole words: "Count: 10" does not read "Count: 1". */
function reading(text: string): [format: string, ...values: string[]] {
  const wanted = swiftTemplate(text);
  if (!text) return ["value == %@ OR value == placeholderValue", wanted];
  if (text.includes("{{")) return ["value ==[c] %@ OR label CONTAINS[c] %@", wanted, wanted];
  const words = text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const pattern = String.raw`[\s\S]*(?<!\w|\d[.,])${words}(?!\w|[.,]\d)[\s\S]*`;
  return ["value ==[c] %@ OR label MATCHES[c] %@", wanted, swiftString(pattern)];
}

/** Throws UnsupportedStep. */
export function assertionLines(step: AssertionStep, swift: SwiftElements): string[] {
  const seconds = step.seconds ?? SECONDS;
  switch (step.verb) {
    case "expect": {
      const { state, text = "", not } = step;
      const element = swift.element(step.target);
      if (state === "absent") return [`XCTAssertTrue(${element}.waitForNonExistence(timeout: ${seconds}))`];
      if (state === "visible") return [`XCTAssertTrue(${element}.waitForExistence(timeout: ${seconds}))`];
      const [agrees, ...wanted] = reading(text);
      const predicate = `NSPredicate(format: "${not ? `NOT (${agrees})` : agrees}", ${wanted.join(", ")})`;
      return [
        `wait(for: [expectation(for: ${predicate}, evaluatedWith: shown(${element}))], timeout: ${Math.max(seconds, SECONDS)})`,
      ];
    }
    case "expect-state": {
      const line = STATES[step.state]?.(`shown(${swift.element(step.target)})`);
      if (!line) throw new UnsupportedStep(`it cannot tell whether an element is ${step.state}`);
      return [line];
    }
    case "expect-count":
      return [`${ASSERTS[step.is]}(${swift.all(step.target)}.count, ${Math.round(number(step.value))})`];
    case "expect-number":
      return [`${ASSERTS[step.is]}(number(in: shown(${swift.element(step.target)})), ${number(step.value)})`];
    case "expect-order":
      return step.targets.slice(1).map((target, index) => {
        const [first, second] = [step.targets[index] ?? target, target].map((each) => `shown(${swift.element(each)})`);
        return `XCTAssertTrue(comes(${first}, before: ${second}))`;
      });
    case "expect-url":
      throw new UnsupportedStep("an app has no address");
    case "expect-form":
      return [
        `XCTAssertEqual(submit(shown(${swift.element(step.target, "button")}), timeout: ${seconds}), "${step.result}")`,
      ];
  }
}
