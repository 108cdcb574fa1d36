import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { runSwift } from "./rig.js";

async function output(source: string): Promise<string> {
  const { printed, failures } = await runSwift(source);
  expect(failures).toEqual([]);
  return printed.join("|");
}

describe("expressions", () => {
  test.each([
    ["1 + 2 * 3 - 4 / 3", "6"],
    ["7 / 2, 7.0 / 2, -7 % 3, 1_000, 0x1F, 2e1", "3 3.5 -1 1000 31 20.0"],
    ['1 + "abc".dropFirst(1).count * 2 - [5][0]', "0"],
    ['!"a".isEmpty && 1 == abs(-2) || 2 < 3', "true"],
    ['!(1 > 2 && true), -(1 + 2) * (3 - 1), !("a" + "b").isEmpty, ![1].isEmpty', "true -6 true true"],
    ["![1, 2].contains(3)", "true"],
    ["XCUIElement.ElementType.button.rawValue", "9"],
    ["false && 1 == 2 || true, true || false && false", "true true"],
    ['Int("x") ?? 1 + 2, Int("4")! + 1', "3 5"],
    ['1 > 2 ? "a" : 2 > 1 ? "b".uppercased() : "c"', "B"],
    ['["a"].last?.count ?? 0, [String]().first?.count.description', "1 nil"],
    ['("1" as Any) as? String == "1", 1 is String', "true false"],
    [String.raw`"a\t\u{41}\\(\(1 + 1)) \("in \("ner")") // /* "`, "a\tA\\(2) in ner // /* "],
    [String.raw`#"r\n\#(1)"q"#`, String.raw`r\n1"q`],
    ['"""\n  a "q" \\\n  b\n    \\(1)\n  """', 'a "q" b\n  1'],
    ['"👩‍👩‍👧é".count, "e\\u{301}" == "é"', "2 true"],
    ['" a,b ".trimmingCharacters(in: .whitespaces).components(separatedBy: ",")', '["a", "b"]'],
    [
      '"$1,204".filter { $0.isNumber }, "a1b2".components(separatedBy: CharacterSet.decimalDigits.inverted).joined()',
      "1204 12",
    ],
    ['"a.b".replacingOccurrences(of: ".", with: "$&"), String(format: "%.2f %03d", 1.5, 7)', "a$&b 1.50 007"],
    ["(1...4).map { $0 * $0 }.filter { $0 > 1 }.reduce(0, +)", "29"],
    [String.raw`["bb", "a"].sorted(by: <).map(\.count), [1, 2, 3][1...], (0..<3).contains(3)`, "[1, 2] [2, 3] false"],
    ['["a", "b"].enumerated().map { "\\($0)\\($1)" }, zip([1], ["x"]).map { n, s in s }', '["0a", "1b"] ["x"]'],
    [
      'Set([2, 1, 2]) == Set([1, 2]), ["k": 1]["j", default: 5], Array(stride(from: 4, to: 0, by: -2))',
      "true 5 [4, 2]",
    ],
    ['(a: 1, 2).a, ["7"].compactMap { Int($0) }, min(3, 1, 2)', "1 [7] 1"],
  ])("%s", async (source, expected) => expect(await output(`print(${source})`)).toBe(expected));

  test("operators group as in Swift, whatever the grammar makes of them", async () => {
    const number = fc
      .integer({ min: 1, max: 9 })
      .chain((n) =>
        fc.constantFrom(
          [`${n}`, `${n}`],
          [`abs(${n})`, `${n}`],
          [`[${n}][0]`, `${n}`],
          [`-"${"x".repeat(n)}".count`, `-${n}`],
        ),
      );
    const joined = (part, ops: string[]) =>
      fc
        .tuple(part, fc.array(fc.tuple(fc.constantFrom(...ops), part), { maxLength: 2 }))
        .map(([first, rest]) =>
          [0, 1].map((side) => [first[side], ...rest.flatMap(([op, next]) => [op, next[side]])].join(" ")),
        );
    const sum = joined(number, ["+", "-", "*"]);
    const comparison = fc
      .tuple(sum, fc.constantFrom("==", "!=", "<=", ">=", ">"), sum)
      .map(([a, op, b]) => [0, 1].map((side) => `${a[side]} ${op} ${b[side]}`));
    await fc.assert(
      fc.asyncProperty(joined(comparison, ["&&", "||"]), async ([swift, javascript]) => {
        expect(await output(`let x = ${swift}\nprint(x)`)).toBe(String(new Function(`return ${javascript}`)()));
      }),
      { seed: 8, numRuns: 100 },
    );
  });
});

describe("statements", () => {
  test.each([
    [
      "loops",
      'var s = ""\nfor i in 0..<9 where i % 2 == 0 { if i == 2 { continue }; if i > 6 { break }; s += "\\(i)" }\nvar n = 0\nwhile n < 3 { n += 1 }\nrepeat { n += 1 } while false\nprint(s, n)',
      "046 4",
    ],
    [
      "optionals",
      'func f(_ s: String?) -> Int {\n guard let s, let n = Int(s), n > 0 else { return -1 }\n return n\n}\nif let x = Int("q") { print(x) } else if f(nil) < 0 { print(f("3")) } else { print("no") }',
      "3",
    ],
    [
      "switch",
      'for n in [1, 5, 20, 9] {\n switch n {\n case 0, 1: print("low")\n case 2...6: print("mid")\n case let x where x > 10: print(x)\n default: break\n }\n}',
      "low|mid|20",
    ],
    [
      "labels, defaults and overloads",
      'func f(_ a: Int, by b: Double = 2, _ more: Int...) -> Double { Double(a + more.count) / b }\nfunc g(_ a: Int) { print("int") }\nfunc g(_ a: String) { print("text") }\nprint(f(1), f(1, by: 4, 7, 8))\ng("a")\ng(1)',
      "0.5 0.75|text|int",
    ],
    [
      "closures",
      "func twice(times: Int = 2, _ body: () -> Void) { for _ in 1...times { body() } }\nvar n = 0\ntwice { n += 1 }\ntwice(times: 3) { n += 10 }\nlet add = { (a: Int, b: Int) -> Int in a + b }\nprint(add(n, 1))",
      "33",
    ],
    [
      "value semantics",
      'var a = [1]\nvar b = a\nb.append(2)\nb[0] = 9\nvar d: [String: [Int]] = [:]\nd["k", default: []].append(1)\nd["k"]?.append(2)\nd["j"]?.append(3)\nprint(a, b, d)',
      '[1] [9, 2] ["k": [1, 2]]',
    ],
    [
      "structs",
      'struct P {\n let name: String\n var n = 0\n mutating func up() { n += 1 }\n var text: String { "\\(name)\\(n)" }\n}\nvar p = P(name: "a")\nlet q = p\np.up()\np.n += 2\nprint(p.text, q.text)',
      "a3 a0",
    ],
    [
      "classes",
      'class A {\n let n: Int\n static var made = 0\n init(n: Int) { self.n = n; A.made += 1 }\n func say() -> String { "a\\(n)" }\n}\nclass B: A {\n lazy var more = n + 1\n init() { super.init(n: 2) }\n override func say() -> String { super.say() + "b\\(more)" }\n}\nprint(B().say(), A.made)',
      "a2b3 1",
    ],
    [
      "enums",
      'enum Ids {\n enum Tab: String, CaseIterable {\n case home = "Home", cart\n var short: String {\n switch self {\n case .home: return "h"\n case .cart: return "c"\n }\n }\n }\n static let save = "Save"\n}\nfunc go(_ tab: Ids.Tab) { print(tab.rawValue, tab.short) }\ngo(.home)\nprint(Ids.Tab.allCases.map { $0.rawValue }, Ids.save)',
      'Home h|["Home", "cart"] Save',
    ],
    [
      "errors and defer",
      'enum E: Error { case bad }\nfunc f() throws -> Int {\n defer { print("late") }\n throw E.bad\n}\ndo { _ = try f() } catch E.bad { print("bad") } catch { print(error) }\nprint((try? f()) ?? 0)\nXCTAssertThrowsError(try f())',
      "late|bad|late|0|late",
    ],
    [
      "extensions",
      'extension String {\n var shout: String { uppercased() + "!" }\n}\nprint("a".shout) /* c */ // d',
      "A!",
    ],
    [
      "chains over lines",
      "let x = [1, 2]\n  // why\n  .map { $0 + 1 }\n  .count\nif x > 1\n  && x < 3 { print(x) }",
      "2",
    ],
  ])("%s", async (_, source, expected) => expect(await output(source)).toBe(expected));
});

describe("what Swift would trap on fails with its line", () => {
  test.each([
    ["print([1][1])", /index 1 is out of range/],
    ['print(Int("x")!)', /found nil/],
    ["print(1 / 0)", /division by zero/],
    ["for _ in 1...0 {}", /cannot run from 1/],
    ['XCTAssertNotEqual("1", 1)', /String cannot be compared with Int/],
    ["if 1 { }", /expected Bool/],
    ["while true { }", /200,000 statements/],
    ["func f() { f() }; f()", /200 deep/],
    ['var s = "a"; while true { s += s }', /grew past/],
    ['while true { print("x") }', /5,000/],
  ])("%s", async (source, message) => {
    const { failures } = await runSwift(`print(0)\n${source}`);
    expect(failures).toMatchObject([{ line: 2, exit: 1, text: expect.stringMatching(message) }]);
  });
});

describe("what is not supported is refused with its line, before anything runs", () => {
  test.each([
    ["app.buttons.firstMatch.pinch(withScale: 2, velocity: 1)", "`pinch(withScale:velocity:)` is not supported"],
    ["app.waitForExistence(5)", "only `waitForExistence(timeout:)`"],
    ["if false { func f() { URLSession.shared.foo() } }", "`URLSession` is neither declared"],
    ["app.descendants(matching: .key)", "`.key` is not supported"],
    ['app.cells.matching(NSPredicate(format: "ANY foo == 1"))', "is not supported at ANY"],
    ['NSPredicate(format: "label == %@")', "has no argument"],
    ["app = XCUIApplication()", "`app` cannot be set"],
    ["Date.now.description", "`Date`"],
    ["#if DEBUG\n#endif", "conditional compilation"],
    ["enum E { case a(Int) }", "associated values"],
    ["func f(_ a: inout Int) {}", "inout"],
    ["class T: BaseCase {}", "`BaseCase` is neither declared"],
    ["outer: for _ in 0..<2 { break outer }", "labelled statement"],
    ["print((app.value as? String).map { $0 })", "`map` on an optional"],
    ["let\u00a0x = 1", "<U+00A0>"],
    ["print(1 << 2)", "`<<`"],
    ["let = = 3", "not valid Swift"],
    ["print(app.constructor, toString)", "`constructor` is not supported"],
  ])("%s", async (source, message) => {
    const error = await runSwift(`let app = XCUIApplication()\napp.tap()\n${source}`).catch((thrown) => thrown);
    expect(error.exit).toBe(64);
    expect(error.message).toContain("flow.swift:3: ");
    expect(error.message).toContain(message);
  });
});
