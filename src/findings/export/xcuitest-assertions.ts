// An assertion step as lines of Swift.
import type { AssertionStep, ElementState, Locator, Operator } from "../../core/action.js";
import { numberIn } from "../../snapshot/shared/numberIn.js";
import { UnsupportedStep } from "./flow.js";
import { swiftTemplate } from "./swift-text.js";

interface SwiftElements {
  element(locator: Locator): string;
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

/** Throws UnsupportedStep. */
export function assertionLines(step: AssertionStep, swift: SwiftElements): string[] {
  const seconds = step.seconds ?? SECONDS;
  switch (step.verb) {
    case "expect": {
      const { state, text = "", not } = step;
      const element = swift.element(step.target);
      if (state === "absent") return [`XCTAssertTrue(${element}.waitForNonExistence(timeout: ${seconds}))`];
      if (state === "visible") return [`XCTAssertTrue(${element}.waitForExistence(timeout: ${seconds}))`];
      const agrees = text ? "value ==[c] %@ OR label CONTAINS[c] %@" : "value == %@ OR value == placeholderValue";
      const wanted = [swiftTemplate(text), ...(text ? [swiftTemplate(text)] : [])].join(", ");
      const predicate = `NSPredicate(format: "${not ? `NOT (${agrees})` : agrees}", ${wanted})`;
      return [
        `wait(for: [expectation(for: ${predicate}, evaluatedWith: ${element})], timeout: ${Math.max(seconds, SECONDS)})`,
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
      throw new UnsupportedStep("it cannot tell whether a form was accepted, so assert what should show");
  }
}
