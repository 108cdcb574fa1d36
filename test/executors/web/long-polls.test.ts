import { expect, it } from "vitest";
import { LongPolls } from "../../../executors/web/browser/long-polls.js";

/** Each request is its path, when it starts, and when it is answered, if it is. */
function patternsAfter(...requests) {
  const polls = new LongPolls();
  for (const [path, start, end, succeeded = true] of requests) {
    polls.started(`http://app${path}`, start);
    if (end !== undefined) polls.answered(`http://app${path}`, succeeded, end);
  }
  return polls.patterns;
}

const NONE = { known: [], unanswered: [] };

it("knows a request that is made again as soon as it is answered", () => {
  expect(patternsAfter(["/poll", 0, 2000], ["/poll", 2010]).known).toEqual(["http://app/poll?"]);
  const cursors = patternsAfter(["/poll?after=1", 0, 700], ["/poll?after=2", 710, 1400], ["/poll?after=3", 1410]);
  expect(cursors.known).toEqual(["http://app/poll?after"]);
});

it("takes no slow answer for a long poll", () => {
  expect(patternsAfter(["/report", 0, 2000], ["/report", 4000])).toEqual(NONE);
  expect(patternsAfter(["/rows?page=1", 0, 2000], ["/rows?page=2", 2010])).toEqual(NONE);
  expect(patternsAfter(["/api?do=user", 0, 900], ["/api?do=cart", 910, 1800], ["/api?do=tax", 1810])).toEqual(NONE);
  expect(patternsAfter(["/rows", 0, 2000, false], ["/rows", 2010])).toEqual(NONE);
  expect(patternsAfter(["/rows", 0, 50], ["/rows", 60, 110], ["/rows", 120])).toEqual(NONE);
});

it("notes a request that is never answered, until it is", () => {
  const left = [
    ["/poll", 0],
    ["/poll", 4000],
  ];
  expect(patternsAfter(...left)).toEqual(NONE);
  expect(patternsAfter(...left, ["/poll", 8000]).unanswered).toEqual(["http://app/poll?"]);
  expect(patternsAfter(...left, ["/poll", 8000, 8100], ["/poll", 12_000])).toEqual(NONE);
});

it("takes no slow answer that two actions ask for in a row for a long poll", () => {
  const polls = new LongPolls();
  polls.started("http://app/report", 0);
  polls.answered("http://app/report", true, 1500);
  polls.acted();
  polls.started("http://app/report", 1600);
  expect(polls.patterns).toEqual(NONE);
});
