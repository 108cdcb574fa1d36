// The Swift helpers of an exported test. A test gets only those that it uses.

/** Each may use those after it. */
const HELPERS = {
  fill: `/// Replaces a field's text, picks an option, or sets a switch.
private func fill(_ element: XCUIElement, with text: String) {
    switch element.elementType {
    case .switch, .toggle, .checkBox, .radioButton:
        let wanted = ["true", "on", "yes", "checked", "1"].contains(text.lowercased())
        let isOn = (element.value as? String) == "1"
        if isOn != wanted { element.tap() }
    case .pickerWheel, .popUpButton:
        element.adjust(toPickerWheelValue: text)
    default:
        element.tap()
        let old = (element.value as? String) ?? ""
        element.typeText(String(repeating: XCUIKeyboardKey.delete.rawValue, count: old.count) + text)
    }
}`,
  beside: `/// Of several look-alikes, the one that belongs to a text: in its row, on its line, or next after it.
private func beside(_ text: String, _ query: XCUIElementQuery, skipping: Int = 0) -> XCUIElement {
    let says = NSPredicate(format: text.count < 80 ? "label == %@" : "label BEGINSWITH %@", text)
    let label = shown(elements.matching(says).firstMatch)
    let area = (app.cells.containing(says).allElementsBoundByIndex.last ?? label).frame
    let rivals = query.allElementsBoundByIndex
    let inside = rivals.filter { area.intersects($0.frame) }
    let level = rivals.filter { $0.frame.midY >= area.minY && $0.frame.midY <= area.maxY }
    let after = rivals.filter { $0.frame.minY >= area.minY && $0.frame.maxX > area.minX }
    let nearest = inside.isEmpty ? (level.count == 1 ? level : after) : inside
    guard let found = nearest.dropFirst(skipping).first else {
        XCTFail("No such element belongs to \\(text)")
        return label
    }
    return found
}`,
  labelled: `/// An exact label beats a part of one.
private func labelled(_ text: String, _ query: XCUIElementQuery) -> XCUIElement {
    let partly = query.matching(NSPredicate(format: "label CONTAINS[c] %@ OR placeholderValue CONTAINS[c] %@", text, text))
    let exactly = partly.matching(NSPredicate(format: "label ==[c] %@", text))
    return (exactly.count > 0 ? exactly : partly).firstMatch
}`,
  innermost: `/// A row or a link repeats the text that is in it, which would then count twice.
private func innermost(_ says: NSPredicate) -> XCUIElementQuery {
    let holders: [XCUIElement.ElementType] = [.cell, .link, .other, .navigationBar, .alert, .window]
    return elements.matching(says).matching(NSPredicate(format: "NOT (elementType IN %@)", holders.map { $0.rawValue }))
}`,
  submit: `/// A form is refused if it stays and complains, and accepted if what was typed is gone without a complaint.
private func submit(_ button: XCUIElement, timeout: TimeInterval) -> String {
    guard button.isEnabled else { return "refused" }
    let typed = { self.fields.allElementsBoundByIndex.filter { ![nil, "", $0.placeholderValue].contains($0.value as? String) }.count }
    let words = ".*(invalid|a valid|not valid|required|must |cannot|can.t|error|failed|too (short|long)|already).*"
    let complaints = app.staticTexts.matching(NSPredicate(format: "label MATCHES[c] %@", words))
    let filled = typed()
    let known = complaints.allElementsBoundByIndex.map { $0.label }
    button.tap()
    let deadline = Date().addingTimeInterval(timeout)
    repeat {
        let complains = complaints.allElementsBoundByIndex.contains(where: { !known.contains($0.label) })
        if complains && button.exists { return "refused" }
        if !complains && filled > 0 && typed() == 0 { return "accepted" }
        Thread.sleep(forTimeInterval: 0.2)
    } while Date() < deadline
    return "neither accepted nor refused, as far as the screen shows"
}`,
  contents: `/// What the screen says, to tell whether a tap changed it.
private func contents() -> [String] {
    elements.allElementsBoundByIndex.map { "\\($0.label) \\(($0.value as? String) ?? "") \\($0.isSelected) \\($0.frame.minY)" }
}`,
  control: `/// The smallest of these elements at a point.
private func control(_ query: XCUIElementQuery, at x: Double, _ y: Double) throws -> XCUIElement {
    _ = query.firstMatch.waitForExistence(timeout: 10)
    let there = query.allElementsBoundByIndex.filter { $0.frame.contains(CGPoint(x: x, y: y)) }
    return try XCTUnwrap(there.last, "The control has moved, or is gone")
}`,
  number: `/// The first number that an element shows.
private func number(in element: XCUIElement) -> Double {
    let text = ((element.value as? String) ?? "") + " " + element.label
    let plain = text.replacingOccurrences(of: "[,$€£]", with: "", options: .regularExpression)
    let first = plain.replacingOccurrences(of: "^.*?(-?[0-9]+([.][0-9]+)?).*$", with: "$1", options: .regularExpression)
    guard let found = Double(first) else {
        XCTFail("There is no number in \\(text)")
        return 0
    }
    return found
}`,
  comes: `/// In reading order: on a line above, or to the left on the same line.
private func comes(_ first: XCUIElement, before second: XCUIElement) -> Bool {
    first.frame.maxY <= second.frame.midY || (first.frame.minY < second.frame.midY && first.frame.minX < second.frame.minX)
}`,
  waitForAny: `private func waitForAny(_ wanted: [XCUIElement], failingOn unwanted: [XCUIElement], timeout: TimeInterval, line: UInt = #line) {
    let deadline = Date().addingTimeInterval(timeout)
    repeat {
        if unwanted.contains(where: { $0.exists }) { return XCTFail("What the wait was to fail on appeared", line: line) }
        if wanted.contains(where: { $0.exists && $0.isEnabled }) { return }
        Thread.sleep(forTimeInterval: 0.2)
    } while Date() < deadline
    XCTAssertTrue(wanted.isEmpty, "Nothing that was waited for appeared", line: line)
}`,
  reveal: `private func reveal(_ element: XCUIElement, line: UInt = #line) {
    for _ in 0..<30 {
        if element.exists && element.isHittable { return }
        let isAbove = element.exists && element.frame.midY < app.frame.midY
        if isAbove { app.swipeDown() } else { app.swipeUp() }
    }
    XCTFail("\\(element) did not come into view", line: line)
}`,
  answer: `/// The last button of an alert accepts, and the first dismisses.
private func answer(accept: Bool, text: String? = nil) {
    let system = XCUIApplication(bundleIdentifier: "com.apple.springboard").alerts.firstMatch
    let alert = shown(system.exists ? system : app.alerts.firstMatch)
    if let text = text { alert.textFields.firstMatch.typeText(text) }
    alert.buttons.element(boundBy: accept ? alert.buttons.count - 1 : 0).tap()
}`,
  point: `private func point(_ x: Double, _ y: Double) -> XCUICoordinate {
    app.coordinate(withNormalizedOffset: CGVector(dx: 0, dy: 0)).withOffset(CGVector(dx: x, dy: y))
}`,
  shown: `private func shown(_ element: XCUIElement, line: UInt = #line) -> XCUIElement {
    XCTAssertTrue(element.waitForExistence(timeout: 10), "\\(element) did not appear", line: line)
    return element
}`,
  fields: `/// All that takes a value.
private var fields: XCUIElementQuery {
    let types: [XCUIElement.ElementType] = [
        .textField, .secureTextField, .textView, .searchField, .comboBox, .pickerWheel, .popUpButton,
    ]
    return elements.matching(NSPredicate(format: "elementType IN %@", types.map { $0.rawValue }))
}`,
  elements: "private var elements: XCUIElementQuery { app.descendants(matching: .any) }",
  env: `/// A secret stays out of this file. xcodebuild passes on a variable that is named TEST_RUNNER_<name>.
private func env(_ name: String, default fallback: String? = nil) -> String {
    guard let value = ProcessInfo.processInfo.environment[name] ?? fallback else {
        XCTFail("Set \\(name) in the environment")
        return ""
    }
    return value
}`,
};

const codeOnly = (source: string): string => source.replace(/"(?:\\.|[^"\\\n])*"|\/\/.*/g, "");

/** The helpers that this code needs, with those that they need. */
export function helpersFor(code: string): string[] {
  const used: string[] = [];
  for (const [name, source] of Object.entries(HELPERS)) {
    if (new RegExp(String.raw`(?<![.\w])${name}\b`).test(codeOnly([code, ...used].join("\n")))) used.push(source);
  }
  return used;
}
