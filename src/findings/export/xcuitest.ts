// A journey as a UI test in Swift, which `proofwalk script` runs as it is.
import { type Action, isAssertion } from "../../core/action.js";
import type { Conditions } from "../../core/conditions.js";
import { namesIn } from "../../core/template.js";
import { actionText } from "../../snapshot/action-text.js";
import { UnsupportedStep } from "./flow.js";
import { swiftComment, swiftName, swiftString } from "./swift-text.js";
import { type ExportedFinding, findingAssertion } from "./xcuitest-findings.js";
import { helpersFor } from "./xcuitest-helpers.js";
import { StepWriter } from "./xcuitest-steps.js";

interface XcuitestInput {
  name: string;
  target: string;
  conditions?: Conditions;
  steps: readonly Action[];
  finding?: ExportedFinding;
}

interface Xcuitest {
  source: string;
  /** One line for each thing that XCUITest cannot do. The test fails or is skipped at that place. */
  unexpressed: string[];
}

const indented = (lines: readonly string[]): string[] =>
  lines.flatMap((each) => each.split("\n")).map((line) => line && `    ${line}`);

const typedText = (action: Action): string =>
  ("value" in action && action.value) || ("text" in action && action.text) || ("url" in action && action.url) || "";

function conditionNotes({ orientation: _o, appearance: _a, ...others }: Conditions = {}): string[] {
  const set = Object.entries(others).filter(([, value]) => value !== undefined);
  const text = set.map(
    ([key, value]) => `${key} ${typeof value === "object" ? `${value.width}x${value.height}` : value}`,
  );
  return set.length > 0 ? [`Recorded with ${text.join(", ")}. XCUITest cannot set that: choose a device like it.`] : [];
}

function bodyOf({ steps, finding }: XcuitestInput, unexpressed: string[]): string[] {
  const writer = new StepWriter(new Set(steps.flatMap((action) => namesIn(typedText(action)))));
  const lines = steps.map((action, index) => {
    try {
      return writer.lines(action);
    } catch (error) {
      if (!(error instanceof UnsupportedStep)) throw error;
      const why = `XCUITest cannot do step ${index + 1} (${actionText(action)}): ${error.message}.`;
      unexpressed.push(why);
      return [`XCTFail(${swiftString(`${why} Write this step by hand.`)})`];
    }
  });
  const last = steps.at(-1);
  if (!finding || (finding.assertion && last && isAssertion(last))) return lines.flat();
  const { beforeLastStep = [], after, skipped } = findingAssertion(finding, last, writer);
  if (skipped) unexpressed.push(skipped);
  return [...lines.slice(0, -1).flat(), ...beforeLastStep, ...(lines.at(-1) ?? []), ...(last ? [""] : []), ...after];
}

/** One class, with a method for each test. They all start as the first does. */
export function xcuitestOf(first: XcuitestInput, ...others: XcuitestInput[]): Xcuitest {
  const { target, conditions } = first;
  const unexpressed: string[] = [];
  const names = [first, ...others].map(({ name }) => swiftName(name));
  const methods = [first, ...others].map((test, index) => {
    const name = names[index] ?? "";
    return [
      ...(test.finding ? [swiftComment(`${test.finding.kind}: ${test.finding.summary}`)] : []),
      `func test${name}${names.indexOf(name) < index ? `_${index + 1}` : ""}() throws {`,
      ...indented(bodyOf(test, unexpressed)),
      "}",
    ].join("\n");
  });

  const writer = new StepWriter(new Set());
  const { orientation, appearance } = conditions ?? {};
  const setUp = [
    "continueAfterFailure = false",
    "app.launch()",
    ...(orientation ? writer.lines({ verb: "orientation", orientation }) : []),
    ...(appearance ? writer.lines({ verb: "appearance", mode: appearance }) : []),
  ];
  const bundle = /^sim:[^/]*\/(.+)$/s.exec(target)?.[1];
  const title = others.length > 0 ? "Case" : names[0];
  const members = [
    `private let app = XCUIApplication(${bundle ? `bundleIdentifier: ${swiftString(bundle)}` : ""})`,
    ["override func setUpWithError() throws {", ...indented(setUp), "}"].join("\n"),
    ...methods,
    ...helpersFor(methods.join("\n")),
  ];
  const notes = [
    `Recorded by proofwalk on ${target}`,
    ...conditionNotes(conditions),
    "Add this file to a UI test target, or run it with `proofwalk script FILE --target TARGET`.",
  ];
  const lines = [
    ...notes.map(swiftComment),
    "import XCTest",
    "",
    `final class ${title}Tests: XCTestCase {`,
    ...indented([members.join("\n\n")]),
    "}",
  ];
  return { source: `${lines.join("\n")}\n`, unexpressed };
}
