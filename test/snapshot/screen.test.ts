import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { describeElement } from "../../src/snapshot/describe.js";
import { compareTrees, diffLines } from "../../src/snapshot/diff.js";
import { matchLabel } from "../../src/snapshot/label.js";
import { parseLocator } from "../../src/snapshot/locator.js";
import { matchDescription } from "../../src/snapshot/match.js";
import { outline } from "../../src/snapshot/outline.js";
import { addressRisk, controlRisk } from "../../src/snapshot/risk.js";
import { node, screenOf } from "../support/fake-app.js";
import { hostileText } from "../support/hostile.js";

const refOf = (each) => each.handle;

describe("locators", () => {
  it.each([
    ["e4", { by: "ref", ref: "e4" }],
    ["mark:3", { by: "mark", mark: 3 }],
    ["button:Save", { by: "label", role: "button", label: "Save" }],
    ["Note: read me", { by: "label", label: "Note: read me" }],
    ["css:a[href='x:y']", { by: "css", value: "a[href='x:y']" }],
    ["n:0.5,.3", { by: "point", space: "n", point: { x: 0.5, y: 0.3 } }],
  ])("reads %s", (written, parsed) => expect(parseLocator(written)).toEqual(parsed));

  it("takes anything in double quotes for a label", () => {
    fc.assert(
      fc.property(hostileText, (label) => {
        expect(parseLocator(`"${label.replace(/["\\]/g, "\\$&")}"`)).toEqual({ by: "label", label });
      }),
    );
  });

  it.each([
    ["Row 6", ["Row 60"], []],
    ["valid", ["Invalid"], []],
    ["email", ["Email *", "Email me"], ["Email *"]],
    ["设置", ["打开设置"], ["打开设置"]],
  ])("matches %s among %j", (label, names, best) => {
    const screen = screenOf(names.map((name) => node("button", name)));
    expect(matchLabel(screen, { label }).best.map((each) => each.name)).toEqual(best);
  });
});

it("describes every element so that it, and no other, is found again", () => {
  const control = fc.record({ role: fc.constantFrom("button", "link"), name: fc.constantFrom("", "Edit", "Open") });
  const row = fc.record({
    text: fc.constantFrom("Apples", "Pears", "7"),
    controls: fc.array(control, { maxLength: 3 }),
  });
  fc.assert(
    fc.property(fc.array(row, { maxLength: 5 }), (rows) => {
      const screen = screenOf(
        rows.flatMap(({ text, controls }) => {
          const item = node("listitem", "");
          return [
            item,
            ...[{ role: "text", name: text }, ...controls].map(({ role, name }) =>
              node(role, name, { parent: item.handle }),
            ),
          ];
        }),
      );
      for (const each of screen.nodes) expect(matchDescription(screen, describeElement(each, screen))).toEqual([each]);
    }),
  );
});

describe("outlines and diffs", () => {
  const many = Array.from({ length: 5000 }, (_, i) =>
    node("link", `Item ${i}`, { visibility: i >= 4990 ? "visible" : "offscreen" }),
  );

  it("keep to the limit, put what shows first, and say what was left out", () => {
    const { text } = outline(screenOf(many), { refOf });
    expect(text.length).toBeLessThan(8000);
    expect(text).toMatch(/Item 4999"\n[\d,]+ more elements left out/);
    const diff = diffLines(compareTrees(screenOf([]), screenOf(many)), refOf);
    expect([diff.added, diff.lines.length]).toEqual([5000, 60]);
  });

  it("give each node one line, whatever the app calls it", () => {
    fc.assert(
      fc.property(hostileText, (text) => {
        const screen = screenOf([node(text, text, { value: text, options: [text] })], { title: text, url: text });
        expect(outline(screen, { refOf }).text.split(/\p{Cc}/u)).toHaveLength(2);
      }),
    );
  });

  it("tell new icons from the ones that went, but not from the same ones drawn again", () => {
    const icons = (...hints) => screenOf(hints.map((description) => node("button", "", { description })));
    const { lines } = diffLines(compareTrees(icons("trash", "star"), icons("star", "send")), () => "e1");
    expect(lines).toEqual(['- button (unnamed, "trash")', '+ e1 button (unnamed, "send")']);
  });

  it("give one line to a control and the item that only wraps it", () => {
    const wrapped = (role, name, more = {}) => {
      const outer = node(role, name, more);
      return [outer, node("link", "7", { parent: outer.handle })];
    };
    const screen = screenOf([
      ...wrapped("listitem", ""),
      ...wrapped("cell", "7", { actionable: true }),
      ...wrapped("cell", "7", { selected: true }),
    ]);
    expect(
      outline(screen, { refOf: () => "e" })
        .text.split("\n")
        .slice(1),
    ).toEqual(['e link "7"', 'e link "7"', 'e cell "7" [selected]', ' e link "7"']);
    expect(outline(screen, { refOf, all: true }).shown).toHaveLength(6);
  });

  it("do not cut a name that stands for all the text in a control", () => {
    const card = node("generic", `${"word ".repeat(35)}last`, { actionable: true });
    expect(outline(screenOf([card]), { refOf }).text).toContain('word last"');
  });

  it("keep the line breaks of a field's value", () => {
    const screen = screenOf([node("textbox", "Page", { value: "Title\n\n  * item" })]);
    expect(outline(screen, { refOf }).text).toContain(String.raw`= "Title\n\n  * item"`);
  });

  it("see a change of order", () => {
    const [a, b] = [node("text", "A"), node("text", "B")];
    expect(compareTrees(screenOf([a, b]), screenOf([b, a])).moved).toEqual([b, a]);
  });
});

describe("what looks irreversible", () => {
  const wordIn = (name, more?) => {
    const button = node("button", name, more);
    return controlRisk(button, screenOf([button]))?.word;
  };

  it.each([
    "Delete",
    "Pay now",
    "Sign out",
    "Logg ut",
    "Konto löschen",
    "Envoyer",
    "删除",
    "ログアウト",
    "결제하기",
    "Удалить",
  ])("%s does", (name) => expect(wordIn(name)).toBeDefined());
  it.each(["Payment methods", "Sender", "Continue", "Add to basket", "Banner", "Sign in"])("%s does not", (name) =>
    expect(wordIn(name)).toBeUndefined(),
  );

  it("goes by an icon's name, an address, and the question that OK answers", () => {
    expect(wordIn("", { description: "fa-trash" })).toBe("trash");
    expect(["http://a/?do=logout", "http://a/blog/how-to-remove-stains"].map((url) => addressRisk(url)?.word)).toEqual([
      "logout",
      undefined,
    ]);
    const dialog = node("dialog", "Delete this file?");
    const ok = node("button", "OK", { parent: dialog.handle });
    expect(controlRisk(ok, screenOf([dialog, ok]))?.word).toBe("delete");
  });
});
