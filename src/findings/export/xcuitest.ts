// A journey as a UI test in Swift, which `proofwalk script` runs as it is.
import type { Action } from "../../core/action.js";
import type { Conditions } from "../../core/conditions.js";
import type { Finding } from "../../core/finding.js";
import { namesIn } from "../../core/template.js";
import { actionText } from "../../snapshot/action-text.js";
import { UnsupportedStep } from "./flow.js";
import { swiftComment, swiftName, swiftString } from "./swift-text.js";
import { helpersFor } from "./xcuitest-helpers.js";
import { StepWriter } from "./xcuitest-steps.js";

export interface XcuitestInput {
  name: string;
  target: string;
  conditions?: Conditions;
  steps: readonly Action[];
  finding?: Pick<Finding, "id" | "kind" | "summary" | "elements" | "assertion">;
}

export interface Xcuitest {
  source: string;
  /** One line for each thing that XCUITest cannot do. The test fails or is skipped at that place. */
  unexpressed: string[];
}

const indented = (lines: readonly string[]): string[] =>
  lines.flatMap((each) => each.split("\n")).map((line) => line && `    ${line}`);

const typedText = (action: Action): string =>
  ("value" in action && action.value) || ("text" in action && action.text) || ("url" in action && action.url) || "";

/** Where XCUITest cannot see the defect the test ends as skipped, since passing would read as "fixed". */
function verdictLines({ id, kind, elements }: NonNullable<XcuitestInput["finding"]>, unexpressed: string[]): string[] {
  if (kind === "crash") return ["XCTAssertEqual(app.state, .runningForeground)"];
  const raw = kind === "raw-text" && (elements[0]?.text || elements[0]?.name)?.replace(/…$/, "");
  if (raw) {
    return [
      `let rawText = ${swiftString(raw)}`,
      'let showing = elements.matching(NSPredicate(format: "label CONTAINS %@ OR value CONTAINS %@", rawText, rawText))',
      'XCTAssertEqual(showing.count, 0, "The raw text still shows")',
    ];
  }
  const why = `XCUITest cannot measure ${kind}. Look at the screenshot, or run proofwalk recheck on ${id}.`;
  unexpressed.push(why);
  return [
    "let picture = XCTAttachment(screenshot: app.screenshot())",
    "picture.lifetime = .keepAlways",
    "add(picture)",
    `throw XCTSkip(${swiftString(why)})`,
  ];
}

function conditionNotes({ orientation: _o, appearance: _a, ...others }: Conditions = {}): string[] {
  const set = Object.entries(others).filter(([, value]) => value !== undefined);
  const text = set.map(
    ([key, value]) => `${key} ${typeof value === "object" ? `${value.width}x${value.height}` : value}`,
  );
  return set.length > 0 ? [`Recorded with ${text.join(", ")}. XCUITest cannot set that: choose a device like it.`] : [];
}

export function xcuitestOf({ name, target, conditions, steps, finding }: XcuitestInput): Xcuitest {
  const unexpressed: string[] = [];
  const writer = new StepWriter(new Set(steps.flatMap((action) => namesIn(typedText(action)))));
  const body = steps.flatMap((action, index) => {
    try {
      return writer.lines(action);
    } catch (error) {
      if (!(error instanceof UnsupportedStep)) throw error;
      const why = `XCUITest cannot do step ${index + 1} (${actionText(action)}): ${error.message}.`;
      unexpressed.push(why);
      return [`XCTFail(${swiftString(`${why} Write this step by hand.`)})`];
    }
  });
  if (finding && !finding.assertion) body.push(...(body.length > 0 ? [""] : []), ...verdictLines(finding, unexpressed));

  const { orientation, appearance } = conditions ?? {};
  const setUp = [
    "continueAfterFailure = false",
    "app.launch()",
    ...(orientation ? writer.lines({ verb: "orientation", orientation }) : []),
    ...(appearance ? writer.lines({ verb: "appearance", mode: appearance }) : []),
  ];
  const bundle = /^sim:[^/]*\/(.+)$/s.exec(target)?.[1];
  const title = swiftName(name);
  const members = [
    `private let app = XCUIApplication(${bundle ? `bundleIdentifier: ${swiftString(bundle)}` : ""})`,
    ["override func setUpWithError() throws {", ...indented(setUp), "}"].join("\n"),
    [`func test${title}() throws {`, ...indented(body), "}"].join("\n"),
    ...helpersFor(body.join("\n")),
  ];
  const notes = [
    ...(finding ? [`${finding.kind}: ${finding.summary}`] : []),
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
