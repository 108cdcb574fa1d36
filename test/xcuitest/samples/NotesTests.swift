import XCTest

extension XCUIElement {
    func clearAndType(_ text: String) {
        guard let old = value as? String else { return XCTFail("Not a field") }
        tap()
        typeText(String(repeating: XCUIKeyboardKey.delete.rawValue, count: old.count) + text)
    }
}

struct HomeScreen {
    let app: XCUIApplication
    var name: XCUIElement { app.textFields["name"] }
    var count: XCUIElement { app.staticTexts.matching(NSPredicate(format: "label BEGINSWITH[c] %@", "count")).element }

    @discardableResult
    func add(times: Int = 1) -> Self {
        for _ in 0..<times { app.buttons["Add one"].tap() }
        return self
    }
}

final class NotesTests: XCTestCase {
    private var app: XCUIApplication!

    override func setUpWithError() throws {
        try super.setUpWithError()
        continueAfterFailure = false
        app = XCUIApplication()
        app.launch()
    }

    @MainActor
    func testFormAndAlert() throws {
        let home = HomeScreen(app: app).add(times: 2)
        XCTAssertEqual(home.count.label, "Count: 2")
        XCTAssertFalse(app.buttons["Locked"].isEnabled)

        app.switches["reminders"].tap()
        XCTAssertEqual(app.switches["reminders"].value as? String, "1")

        app.buttons["Show alert"].tap()
        let alert = app.alerts["Saved"]
        XCTAssertTrue(alert.waitForExistence(timeout: 5))
        alert.buttons["Fine"].tap()
        expectation(for: NSPredicate(format: "exists == false"), evaluatedWith: alert, handler: nil)
        waitForExpectations(timeout: 5)

        home.name.clearAndType("Zoë")
        XCTAssertEqual(home.name.value as? String, "Zoë")
        app.secureTextFields["password"].typeText(env("NOTES_PASSWORD"))
        print("typed \(env("NOTES_PASSWORD"))")

        let picture = XCTAttachment(screenshot: app.screenshot())
        picture.name = "Filled in"
        picture.lifetime = .keepAlways
        add(picture)
    }

    func testOpensANoteAfterAFreshLaunch() {
        XCTAssertTrue(app.staticTexts["Count: 0"].exists)
        let row = app.cells.containing(.staticText, identifier: "Note 12").firstMatch
        var swipes = 0
        while !(row.exists && row.isHittable) && swipes < 5 {
            app.swipeUp()
            swipes += 1
        }
        row.tap()
        XCTAssert(app.staticTexts["This is note 12"].waitForExistence(timeout: 5))
    }
}
