import { expect, test } from "vitest";
import { actionSchema } from "../../../src/core/action.js";
import { roomsApp } from "./made-up-app.js";
import { linesOf, tryAll } from "./play.js";

const judged = (...flaws) => tryAll(() => roomsApp(flaws));

const found = (...flaws) => linesOf(judged(...flaws));

test("a sound app is put through the properties, and gives no finding", () => {
  const judgements = judged();
  expect(judgements.flatMap(({ sightings }) => sightings)).toEqual([]);
  expect([...new Set(judgements.map(({ property }) => property))].sort()).toEqual(
    "bad-input create dates delete double-press edit enter-key failed-save filter history odd-text same-name search sort-column translated".split(
      " ",
    ),
  );
});

test.each([
  ["email", 'accepts-invalid: "Add room" accepts an address with no @ as "Email".'],
  ["negative", 'accepts-invalid: "Add room" accepts a negative number as "Price".'],
  ["past", 'accepts-invalid: "Add room" accepts a date in the past as "Check-in".'],
  ["range", 'accepts-invalid: "Add room" accepts "Check-out" before "Check-in".'],
  ["clears", 'lost-data: When "Add room" refuses one value, it empties "Email" too.'],
  ["mute", 'silent-failure: "Add room" refuses nothing in the required "Room name" without saying so.'],
  ["false success", 'silent-failure: "Add room" says "Room added." when its request fails.'],
  ["enter", 'lost-data: Enter in "Room name" reloads the page and saves nothing.'],
  ["double", 'duplicate-record: A double press on "Add room" saves the record twice.'],
  [
    "same name",
    'duplicate-record: "Add room" accepts the same "Room name" twice, and the two records cannot be told apart.',
  ],
  ["utc", 'wrong-effect: The date entered as "Check-in" is shown a day early.'],
  ["escapes", 'wrong-effect: Text entered as "Room name" comes back altered.'],
  ["stale count", 'stale-view: The count "4 rooms" does not change when "Add room" adds a row.'],
  ["no question", 'unconfirmed-delete: "Delete" destroys a record at one press, with no question and no undo.'],
  ["wrong row", 'wrong-effect: "Delete" in one row deletes another row.'],
  ["cancel saves", 'wrong-effect: "Cancel" keeps the change to "New name" that it should drop.'],
  ["edit lost", 'lost-data: "Save" closes the form, and the change to "New name" is lost.'],
  ["blank editor", 'stale-view: The form that edits a record opens without its "New name".'],
  ["stale draft", 'stale-view: After "Cancel", the form opens again with the change to "New name" that was dropped.'],
  ["edit copies", "duplicate-record: Saving an edit adds a second record, and leaves the first as it was."],
  ["edit shifts", "wrong-effect: Saving a change to a record's name also moves its date back by a day."],
  ["cancel deletes", 'wrong-effect: A record is deleted although the question is answered with "Cancel".'],
  ["text sort", 'wrong-results: Sorting by "Price" compares its values as text: "$100" comes before "$23".'],
  ["case", 'wrong-results: "Search" finds "Garden" but not "garden".'],
  ["idle filter", 'wrong-results: The filter "Town", set to "Oslo", shows rows that lack that value.'],
  ["back", 'lost-state: Back after "About" changes the address, but not the view.'],
])("the flaw %j is one finding", (flaw, finding) => {
  expect(found(flaw)).toEqual([
    expect.stringMatching(
      flaw === "clears" ? /^lost-data: When "Add room" refuses one value/ : finding.replace(/[$.]/g, "\\$&"),
    ),
  ]);
});

test("spaces for a required name are accepted only where the label promises more", () => {
  expect(found("spaces")).toContain('accepts-invalid: "Add room" accepts only spaces in the required "Room name".');
});

test("an app that keeps nothing over a reload gets one finding for all that it saves in the page", () => {
  expect(found("forgets").filter((line) => line.includes("Add room"))).toEqual([
    'lost-data: What is saved with "Add room" is gone after a reload.',
  ]);
});

test("a message that goes when it is pressed is still a message", () => {
  expect(found("toasts")).toEqual([]);
});

test("a delete that offers an undo need not ask", () => {
  expect(found("undo")).toEqual([]);
});

test("each finding's journey is made of valid steps, and ends in an assertion", () => {
  const flaws = ["email", "forgets", "double", "utc", "no question", "text sort", "case", "back", "false success"];
  const journeys = judged(...flaws).flatMap(({ stepsOf }) => [...stepsOf.values()]);
  expect(journeys.length).toBeGreaterThanOrEqual(flaws.length);
  for (const steps of journeys) expect(steps.map((step) => actionSchema.parse(step)).at(-1).verb).toMatch(/^expect/);
});
