// What a test asserts for a finding that a check measured, and that has no assertion step of its own.
import type { Action } from "../../core/action.js";
import type { Finding } from "../../core/finding.js";
import { centre } from "../../core/geometry.js";
import { swiftString } from "./swift-text.js";
import { queryFor, type StepWriter } from "./xcuitest-steps.js";

export type ExportedFinding = Pick<Finding, "id" | "kind" | "summary" | "elements" | "assertion" | "expected">;

interface FindingLines {
  beforeLastStep?: string[];
  after: string[];
  /** Why the test ends as skipped. */
  skipped?: string;
}

/** The control at fault, by its name where it has one, and otherwise by its place. */
function controlOf({ elements: [element] }: ExportedFinding, writer: StepWriter): string | undefined {
  if (!element?.box) return undefined;
  const { role, name, box } = element;
  const { x, y } = centre(box);
  const found = name
    ? `shown(${writer.element({ role, name })}.firstMatch)`
    : `try control(${queryFor(role)}, at: ${Math.round(x)}, ${Math.round(y)})`;
  return `let subject = ${found}`;
}

function measured(finding: ExportedFinding, last: Action | undefined, writer: StepWriter): FindingLines | undefined {
  const { kind, elements, expected = "" } = finding;
  const onControl = (assertion: string) => {
    const control = controlOf(finding, writer);
    return control ? { after: [control, assertion] } : undefined;
  };
  switch (kind) {
    case "crash":
      return { after: ["XCTAssertEqual(app.state, .runningForeground)"] };
    case "raw-text": {
      const raw = (elements[0]?.text || elements[0]?.name)?.replace(/…$/, "");
      const after = [
        `let rawText = ${swiftString(raw ?? "")}`,
        'let showing = elements.matching(NSPredicate(format: "label CONTAINS %@ OR value CONTAINS %@", rawText, rawText))',
        'XCTAssertEqual(showing.count, 0, "The raw text still shows")',
      ];
      return raw ? { after } : undefined;
    }
    case "unnamed-control":
      return onControl('XCTAssertFalse(subject.label.isEmpty, "It still has no name")');
    case "small-target": {
      const least = Number(/at least ([\d.]+)×/.exec(expected)?.[1] ?? 24) - 0.5;
      return onControl(`XCTAssertGreaterThanOrEqual(min(subject.frame.width, subject.frame.height), ${least})`);
    }
    case "dead-control": {
      const beforeLastStep = [
        "let before = contents()",
        "Thread.sleep(forTimeInterval: 1.5)",
        'try XCTSkipIf(contents() != before, "The screen changes by itself, so a change would prove nothing")',
      ];
      const after = [
        "Thread.sleep(forTimeInterval: 1)",
        'XCTAssertNotEqual(contents(), before, "The tap does nothing")',
      ];
      return last?.verb === "press" ? { beforeLastStep, after } : undefined;
    }
    default:
      return undefined;
  }
}

/** Where XCUITest cannot see the defect the test ends as skipped, since passing would read as "fixed". */
export function findingAssertion(finding: ExportedFinding, last: Action | undefined, writer: StepWriter): FindingLines {
  const skipped = `XCUITest cannot measure ${finding.kind}. Look at the screenshot, or run proofwalk recheck on ${finding.id}.`;
  const after = [
    "let picture = XCTAttachment(screenshot: app.screenshot())",
    "picture.lifetime = .keepAlways",
    "add(picture)",
    `throw XCTSkip(${swiftString(skipped)})`,
  ];
  return measured(finding, last, writer) ?? { after, skipped };
}
