import { expect, test } from "vitest";
import { badValuesFor } from "../../../src/checks/scenario/forms/bad-values.js";
import { countsOn } from "../../../src/checks/scenario/model/counts.js";
import { formsOn, isEmpty } from "../../../src/checks/scenario/model/forms.js";
import { responseTo } from "../../../src/checks/scenario/model/response.js";
import { mainList } from "../../../src/checks/scenario/model/rows.js";
import { amountOf, namesDay, timeOf } from "../../../src/checks/scenario/model/values.js";
import { valueFor } from "../../../src/snapshot/page/values.js";
import { node, screenOf } from "../../support/fake-app.js";

const MARK = "proofwalk12345";
const at = (y, x = 20) => ({ box: { x, y, width: 100, height: 20 } });

function rulesFor(name, more = {}, button = "Save") {
  const nodes = [
    node("textbox", "Title", { form: "f" }),
    node("textbox", name, { form: "f", ...more }),
    node("button", button, { form: "f", submits: true }),
  ];
  return badValuesFor(formsOn(screenOf(nodes))[0])
    .map(({ rule }) => rule)
    .filter((rule) => rule !== "empty");
}

test.each([
  ["Email", {}, ["email"]],
  ["Email or username", {}, []],
  ["Subject of the email to send", {}, []],
  ["Email Attribute", {}, []],
  ["Work email address", {}, ["email"]],
  ["URL slug", {}, []],
  ["Phone", {}, ["phone"]],
  ["Phone number (optional)", {}, ["phone"]],
  ["Price", { inputType: "number" }, ["negative"]],
  ["Opening balance", { inputType: "number" }, []],
  ["Amount", { inputType: "number", placeholder: "Negative for a refund" }, []],
  ["Amount", { inputType: "number", rules: { min: "-100" } }, []],
  ["Temperature", { inputType: "number" }, []],
  ["Deadline", { inputType: "date" }, ["past"]],
  ["Date", { inputType: "date" }, []],
  ["Due date", { inputType: "date" }, []],
  ["Date of birth", { inputType: "date" }, ["future"]],
  ["City *", {}, ["blank"]],
])("the field %j %j rules out %j", (name, more, rules) => {
  expect(rulesFor(name, more)).toEqual(rules);
});

test.each([
  ["Card number", "MM/YY", ["01/20"]],
  ["Card number", "MM / YYYY", ["01/2020"]],
  ["Employer", "MM/YY", []],
])("beside %j, a month written as %s gets the past values %j", (other, placeholder, values) => {
  const nodes = [
    node("textbox", other, { form: "f" }),
    node("textbox", "Until", { form: "f", placeholder }),
    node("button", "Pay", { form: "f", submits: true }),
  ];
  const past = badValuesFor(formsOn(screenOf(nodes))[0]).filter(({ rule }) => rule === "past");
  expect(past.flatMap((bad) => Object.values(bad.values))).toEqual(values);
});

test("numbered fields are told apart, and a lone field that is optional may hold spaces", () => {
  const formOf = (...names) => formsOn(screenOf(names.map((name) => node("textbox", name, { form: "f" }))))[0];
  expect(new Set(formOf("Option 1", "Option 2").fields.map(({ key }) => key)).size).toBe(2);
  const spaces = (name) => badValuesFor(formOf(name)).some(({ rule }) => rule === "spaces");
  expect([spaces("Review"), spaces("Review (optional)")]).toEqual([true, false]);
});

test("a plain date lies ahead in a form that books", () => {
  expect(rulesFor("Date", { inputType: "date" }, "Book now")).toEqual(["past"]);
});

test("a book that is added is not booked", () => {
  expect(rulesFor("Date", { inputType: "date" }, "Add book")).toEqual([]);
});

test("a form's button is the one that says that it sends, and not the first after its fields", () => {
  const nodes = [
    ...["Name", "Notes"].map((name, place) => node("textbox", name, at(30 * place))),
    ...["🌲", "Cancel", "Add tree"].map((name, place) => node("button", name, at(60 + 30 * place))),
  ];
  expect(formsOn(screenOf(nodes, { url: "http://localhost/" }))[0].name).toBe("Add tree");
});

test("a section's heading of the rows' own level is no row, and a badge above a title is in its row", () => {
  const card = (name, y) => [
    node("text", "New", at(y, 60)),
    node("heading", name, { level: 3, ...at(y + 24, 60) }),
    node("button", "Delete", at(y + 10, 400)),
  ];
  const cards = ["Oak", "Elm", "Ash"].map((name, place) => card(name, 100 + 100 * place));
  const rows = mainList(screenOf([node("heading", "Trees", { level: 3, ...at(0) }), ...cards.flat()]));
  expect(rows.map(({ nodes }) => nodes)).toEqual(cards);
});

test("a field with no label of its own goes by the text above it", () => {
  const nodes = [
    node("text", "Budget *", at(0)),
    node("textbox", "0.00", { ...at(24), placeholder: "0.00" }),
    node("button", "Add", at(50)),
  ];
  expect(formsOn(screenOf(nodes))[0].fields).toMatchObject([{ label: "Budget", starred: true }]);
});

test("cards that only their headings mark are rows, each with the checkbox before its heading", () => {
  const card = (name, y) => [
    node("checkbox", "", at(y)),
    node("heading", name, { level: 3, ...at(y, 60) }),
    node("text", `About ${name}`, at(y + 24)),
  ];
  const cards = ["Oak", "Elm", "Ash"].map((name, place) => card(name, 100 + 80 * place));
  const rows = mainList(
    screenOf([node("heading", "Trees", { level: 1, ...at(0) }), ...cards.flat(), node("link", "Imprint", at(340))]),
  );
  expect(rows.map(({ nodes }) => nodes)).toEqual(cards);
});

test.each([
  ["a new row", [node("text", MARK)], "accepted"],
  ["a new row with words that sound like a complaint", [node("text", MARK), node("text", "Not started")], "accepted"],
  ["a message of success", [node("status", "Your note was saved")], "accepted"],
  ["a message that it was not saved", [node("alert", "Your note was not saved")], "refused"],
  ["a complaint that quotes the value", [node("text", `${MARK} is not valid`)], "refused"],
  [
    "a complaint in an unknown language, with the form kept",
    [node("textbox", "Nimi", { value: MARK }), node("text", "Tarkista nimi")],
    "unknown",
  ],
  ["a greeting", [node("text", `Welcome, ${MARK}`)], "unknown"],
])("%s means %j", (_, shown, result) => {
  const before = screenOf([node("textbox", "Note", { value: MARK })]);
  expect(responseTo({ before, outcome: { verdict: "changed", events: [] }, after: screenOf(shown) }, MARK).result).toBe(
    result,
  );
});

test("nothing is known of a form whose request was held", () => {
  const outcome = { verdict: "changed", events: [{ type: "held", why: "write", resource: "fetch" }] };
  expect(responseTo({ before: screenOf([]), outcome, after: screenOf([node("text", MARK)]) }, MARK).result).toBe(
    "unknown",
  );
});

test("prices, times and visits are no counts", () => {
  const texts = ["3 unread", "Tasks (12)", "$40", "5 minutes ago", "231 views", "Page 2"];
  expect(countsOn(screenOf(texts.map((text) => node("text", text)))).map(({ amount, noun }) => [amount, noun])).toEqual(
    [
      [3, "unread"],
      [12, "tasks"],
    ],
  );
});

test("a day is known in the usual forms, and not inside another number", () => {
  const named = (text) => namesDay(text, "2031-03-08");
  expect(
    ["Mar 8, 2031", "due 8 March 2031", "3/8/2031", "08.03.2031", "2031-03-08", "March 8th"].map(named),
  ).not.toContain(false);
  expect(["Mar 18", "28 March", "3/18/2031", "Mar 80", "2031-03-09"].map(named)).not.toContain(true);
});

test("only a lone amount or a date that is not in doubt has a value", () => {
  expect(["$1,200.50", "8%", "-3 kg", "1.200,50", "v1.2.3", "3 of 5"].map(amountOf)).toEqual([
    1200.5,
    8,
    -3,
    undefined,
    undefined,
    undefined,
  ]);
  expect(["Mar 8, 2031", "3/8/2031"].map((text) => timeOf(text) !== undefined)).toEqual([true, false]);
});

test("the last button of a dialog sends all of its fields, but for a line that has a button of its own", () => {
  const inDialog = (role, name, y, more) => node(role, name, { parent: "dialog", ...at(y), ...more });
  const nodes = [
    node("dialog", "New template", { handle: "dialog" }),
    inDialog("textbox", "Title", 100),
    inDialog("textbox", "Author", 140),
    inDialog("textbox", "Content", 600, { multiline: true }),
    inDialog("textbox", "Field label", 800),
    inDialog("button", "Add field", 800, at(800, 140)),
    inDialog("button", "Cancel", 900),
    inDialog("button", "Submit template", 900, at(900, 140)),
  ];
  const forms = formsOn(screenOf(nodes, { url: "http://localhost/" }));
  expect(forms.map(({ name, fields }) => [name, ...fields.map(({ label }) => label)])).toEqual([
    ["Submit template", "Title", "Author", "Content"],
    ["Add field", "Field label"],
  ]);
});

test.each([
  ["Select a town", true],
  ["How urgent?", true],
  ["Assign to…", true],
  ["Oslo", false],
])("a menu that shows %j waits for a choice: %j", (value, waits) => {
  expect(isEmpty({ node: node("combobox", "", { value }), takes: "menu" })).toBe(waits);
});

test("of the examples in a placeholder, a good value takes the first", () => {
  const goal = node("textbox", "Goal", { placeholder: "e.g., Emergency fund, Holiday, New car" });
  expect(valueFor(goal, MARK)).toBe(`Emergency fund ${MARK}`);
});

test("a button that adds a line beside a section's caption does not send the fields above it", () => {
  const nodes = [
    node("textbox", "Recipe", at(100)),
    node("text", "Ingredients", at(150)),
    node("button", "Add ingredient", at(150, 240)),
    node("textbox", "Ingredient", at(190)),
    node("button", "Save", at(240)),
  ];
  const forms = formsOn(screenOf(nodes, { url: "http://localhost/" }));
  expect(forms.map(({ name, fields }) => [name, fields.length])).toEqual([["Save", 2]]);
});
