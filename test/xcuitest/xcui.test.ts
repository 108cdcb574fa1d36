import { readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { DIVERGENCES } from "../../src/xcuitest/divergences.js";
import { fakeApp, node } from "../support/fake-app.js";
import { runSwift } from "./rig.js";

const run = (source: string, app, host?) => runSwift(`let app = XCUIApplication()\n${source}`, app, host);

function shop(options = {}) {
  const list = node("list", "");
  const rows = ["Pears", "Plums"].flatMap((name) => {
    const row = node("listitem", "", { parent: list.handle });
    return [row, node("text", name, { parent: row.handle }), node("button", "Delete", { parent: row.handle })];
  });
  const field = node("textbox", "Email", { id: "email", placeholder: "you@example", value: "" });
  const others = [
    node("button", "Pay", { disabled: true, testId: "pay" }),
    node("checkbox", "Gift", { checked: true }),
  ];
  const gone = [node("button", "Secret", { visibility: "hidden" }), node("link", "Café", { visibility: "offscreen" })];
  const react = (action, app) => {
    if (action.verb === "type") app.edit(field, { value: action.text });
    if (action.verb === "press" && action.target.handle === rows[5].handle) app.add(node("text", "Deleted"));
  };
  return fakeApp([list, ...rows, field, ...others, ...gone], { react, ...options });
}

describe("queries", () => {
  test.each([
    ["app.buttons.count, app.tables.cells.count, app.cells.buttons.count", "3 2 2"],
    ['app.buttons["Secret"].exists, app.buttons["Del"].exists, app.buttons["Delete"].exists', "false false true"],
    ['app.buttons["pay"].label, app.buttons["Pay"].identifier, app.buttons["Pay"].isEnabled', "Pay pay false"],
    ['app.textFields["you@example"].value!, app.switches["Gift"].value!', "you@example 1"],
    ['app.links["Café"].exists, app.links["Café"].isHittable, app.staticTexts["Café"].exists', "true false true"],
    ["app.cells.element(boundBy: 1).staticTexts.firstMatch.label, app.cells.element(boundBy: 2).exists", "Plums false"],
    ["app.tables.children(matching: .any).count, app.tables.descendants(matching: .any).count", "2 6"],
    ["app.cells.staticTexts.allElementsBoundByIndex.map { $0.label }", '["Pears", "Plums"]'],
    ["app.cells.containing(NSPredicate(format: \"label LIKE 'Pl*'\")).count", "1"],
    ['app.buttons.matching(NSPredicate(format: "NOT (label IN %@) AND enabled == NO", ["Delete"])).count', "1"],
    ['app.links.element(matching: NSPredicate(format: "%K ==[cd] %@", "label", "CAFE")).exists', "true"],
    ["app.staticTexts.matching(NSPredicate(format: \"label MATCHES 'P.*s' || label ENDSWITH 'x'\")).count", "2"],
    ['NSPredicate(format: "label != \'a\'").evaluate(with: app.buttons["None"])', "false"],
    [
      'XCTWaiter.wait(for: [XCTNSPredicateExpectation(predicate: NSPredicate(format: "count > 5"), object: app.cells)], timeout: 0)',
      "timedOut",
    ],
  ])("%s", async (source, expected) => {
    expect(await run(`print(${source})`, shop())).toMatchObject({ printed: [expected], failures: [] });
  });

  test("a wait ends when its element comes", async () => {
    const app = shop();
    setTimeout(() => app.add(node("text", "Late")), 100);
    expect((await run('print(app.staticTexts["Late"].waitForExistence(timeout: 100))', app)).printed).toEqual(["true"]);
  });

  test("an app that has died does not pass for one without the element", async () => {
    const { failures } = await run(
      'XCTAssertFalse(app.buttons["Error"].exists)',
      shop({ screen: { presence: "crashed" } }),
    );
    expect(failures).toMatchObject([{ exit: 5 }]);
  });
});

describe("actions", () => {
  test("a tap goes to the element that the query means", async () => {
    const source =
      'app.cells.containing(.staticText, identifier: "Plums").buttons["Delete"].tap()\nprint(app.staticTexts["Deleted"].exists)';
    expect(await run(source, shop())).toMatchObject({ printed: ["true"], failures: [] });
  });

  test.each([
    ['app.buttons["Delete"].firstMatch.tap()', 3, /^no_effect/, 1],
    ['app.buttons["Pay"].tap()', 3, /^rejected.*disabled/, 0],
    ['app.buttons["Delete"].tap()', 4, /^ambiguous: 2 elements/, 0],
    ['app.buttons["Gift"].tap()', 4, /^not_found.*The screen has checkBoxes\["Gift"\]/, 0],
  ])("%s ends the test, and no catch hides it", async (source, exit, text, sent) => {
    const app = shop();
    // The clock runs fast, so that the wait for a missing element is short.
    vi.useFakeTimers({ toFake: ["Date"] });
    const clock = setInterval(() => vi.setSystemTime(Date.now() + 200), 10);
    onTestFinished(() => {
      clearInterval(clock);
      vi.useRealTimers();
    });
    const { failures, printed } = await run(`do { ${source} } catch {}\nprint("on")`, app);
    expect(failures).toMatchObject([{ line: 2, exit, text: expect.stringMatching(text) }]);
    expect(printed).toEqual([]);
    expect(app.sent).toHaveLength(sent);
  });

  test("with allowNoEffect a dead tap is a warning, and an endless loop of them still ends", async () => {
    const { warnings, failures } = await run("while true { app.buttons.firstMatch.tap() }", shop(), {
      allowNoEffect: true,
    });
    expect(warnings).toMatchObject([{ verdict: "no_effect" }]);
    expect(failures[0].text).toContain("1,000 actions");
  });

  test("a loop that only looks ends at the time limit", async () => {
    const { failures } = await run('while !app.buttons["None"].waitForExistence(timeout: 5) {}', shop(), {
      seconds: 0.2,
    });
    expect(failures[0].text).toContain("raise --timeout");
  });

  test("braces in typed text are text", async () => {
    const app = shop({ variables: { HOME: "/home" } });
    await run('app.textFields.element.typeText("{{HOME}}")', app);
    expect(app.sent[0].text).toBe("{{HOME}}");
  });
});

test("a secret can be typed and compared, and shows nowhere", async () => {
  const app = shop({ variables: { MAIL: 'an"n@b.example' } });
  const source = `let field = app.textFields["email"]
    field.typeText("x" + env("MAIL"))
    print(field.value as? String == "x" + ProcessInfo.processInfo.environment["MAIL"]!, env("NONE") ?? "unset", field.value!)
    XCTAssertEqual(env("MAIL").uppercased(), "b", env("MAIL"))`;
  const { tests, printed } = await run(source, app);
  expect(app.sent[0]).toMatchObject({ text: 'xan"n@b.example', options: { secret: true } });
  expect(printed).toEqual(["true unset x{{MAIL}}"]);
  expect(JSON.stringify(tests)).not.toMatch(/b\.example/i);
});

test("a class runs as under XCTest", async () => {
  const { tests, printed, failures } = await runSwift(`
    class Base: XCTestCase {
      var n = 0
      override class func setUp() { print("once") }
      override func setUp() { super.setUp(); n += 1 }
      override func tearDown() { print("down \\(n)") }
      func positive(_ n: Int, file: StaticString = #filePath, line: UInt = #line) { XCTAssert(n > 0, file: file, line: line) }
    }
    final class Tests: Base {
      func testGoesOn() {
        addTeardownBlock { print("block") }
        positive(0)
        XCTAssertEqual(1.0, 1.2, accuracy: 0.1, "far")
      }
      func testStops() { continueAfterFailure = false; XCTFail("no"); print("never") }
      func testSkips() throws { try XCTSkipUnless(n == 0, "not today") }
      func testPasses() { XCTAssertEqual(n, 1) }
      func helperIsNoTest() { XCTFail() }
    }`);
  expect(tests.map((each) => each.status)).toEqual(["failed", "failed", "skipped", "passed"]);
  expect(printed).toEqual(["once", "block", "down 1", "down 1", "down 1", "down 1"]);
  expect(failures.map(({ line, text }) => `${line} ${text}`)).toEqual([
    "12 XCTAssert failed",
    "13 XCTAssertEqual failed: 1.0 is not equal to 1.2 - far",
    "15 XCTFail failed - no",
  ]);
});

test("the manual lists every divergence", () => {
  const manual = readFileSync("docs/script.md", "utf8");
  expect(DIVERGENCES.filter((each) => !manual.includes(each))).toEqual([]);
});
