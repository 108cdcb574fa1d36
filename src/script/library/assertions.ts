// The XCTAssert family, expectations, and the rest of XCTest that is not about the screen.
import { bool, closure, double, instance, int, items, text } from "../run/expect.js";
import { operate } from "../run/operators.js";
import type { Args, Implementation } from "../run/runtime.js";
import { Stop, trap } from "../run/stops.js";
import { Case, debugText, struct, Thing, Thrown, textOf, type Value } from "../run/values.js";
import { Predicate } from "../xcui/query.js";
import type { Stage } from "../xcui/stage.js";
import { define } from "./define.js";
import { holds } from "./predicates.js";

/** What every assertion ends with. */
const TAIL = "_? file? line?";
const pending = new WeakMap<Stage, Value[]>();

function check(name: string, problem: string | false, [message, , line]: Args, stage: Stage): void {
  stage.assertions++;
  if (problem === false) return;
  const text = [`${name} failed${problem && `: ${problem}`}`, message && textOf(message)].filter(Boolean).join(" - ");
  stage.fail(text, line === undefined ? undefined : int(line));
}

function ofOne(name: string, problem: (value: Value) => string | false): [string, Implementation<null>] {
  return [`${name}(_ ${TAIL})`, (_, [value = null, ...tail], stage) => check(name, problem(value), tail, stage)];
}

function ofTwo(name: string, op: string, words: string): [string, Implementation<null>] {
  const isEquality = op === "==" || op === "!=";
  return [
    `${name}(_ _ ${isEquality ? "accuracy? " : ""}${TAIL})`,
    (_, [a = null, b = null, ...tail], stage) => {
      const accuracy = isEquality ? tail.shift() : undefined;
      const met =
        accuracy === undefined
          ? operate(op, a, b)
          : Math.abs(double(a) - double(b)) <= double(accuracy) === (op === "==");
      check(name, !met && `${debugText(a)} ${words} ${debugText(b)}`, tail, stage);
    },
  ];
}

const thrownBy = (deferred: Value | undefined): Promise<Thrown | undefined> =>
  closure(deferred)().then(
    () => undefined,
    (error) => (error instanceof Thrown ? error : Promise.reject(error)),
  );

const skip = (message: Value | undefined): Value => struct("XCTSkip", { message: message ?? "" });

const expectation = (predicate: Value = null, object: Value = null): Thing =>
  new Thing("XCTestExpectation", new Map(Object.entries({ predicate, object, isInverted: false })));

/** What is wrong once the wait is over, if anything. An inverted expectation takes the whole time. */
async function unmet(expectations: readonly Value[], seconds: number, stage: Stage): Promise<string | false> {
  const open = new Set(expectations.map((each) => instance(each, Thing, "XCTestExpectation")));
  const isInverted = (each: Thing): boolean => each.fields.get("isInverted") === true;
  const inverted = [...open].filter(isInverted);
  const words = ({ fields }: Thing) => `${fields.get("predicate")} of ${textOf(fields.get("object") ?? null)}`;
  pending.set(stage, pending.get(stage)?.filter((each) => !expectations.includes(each)) ?? []);
  await stage.until(seconds, async () => {
    for (const each of open) {
      const predicate = instance(each.fields.get("predicate"), Predicate, "NSPredicate");
      if (await holds(predicate, each.fields.get("object") ?? null, stage)) open.delete(each);
    }
    return open.size === 0 || inverted.some((each) => !open.has(each));
  });
  const wrong = inverted.find((each) => !open.has(each));
  const waiting = [...open].filter((each) => !isInverted(each));
  if (wrong) return `${words(wrong)} came true`;
  return waiting.length > 0 && `${waiting.map(words).join(" and ")} did not come true in ${seconds} s`;
}

/** A bare flow has these too, as if it were the body of a test method. */
const testCase: Record<string, Implementation<unknown>> = {
  continueAfterFailure: (_self, _, stage) => stage.continueAfterFailure,
  "continueAfterFailure=": (_, [value], stage) => {
    stage.continueAfterFailure = bool(value);
  },
  "addTeardownBlock(_)": (_, [block], stage) => void stage.teardowns.unshift(closure(block)),
  "expectation(for evaluatedWith) | expectation(for evaluatedWith handler)": (
    _,
    [predicate, object, handler],
    stage,
  ) => {
    const made = handler ? trap("an expectation's handler is not supported") : expectation(predicate, object);
    pending.set(stage, [...(pending.get(stage) ?? []), made]);
    return made;
  },
  "wait(for timeout) | fulfillment(of timeout)": async (_, [list, seconds], stage) =>
    check("the wait", await unmet(items(list), double(seconds), stage), [], stage),
  "waitForExpectations(timeout handler?)": async (_, [seconds, handler], stage) => {
    const problem = await unmet(pending.get(stage) ?? [], double(seconds), stage);
    check("the wait", problem, [], stage);
    if (handler) await closure(handler)(problem || null);
  },
};

const waiter: Record<string, Implementation<unknown>> = {
  "wait(for timeout) | fulfillment(of timeout)": async (_, [list, seconds], stage) =>
    new Case((await unmet(items(list), double(seconds), stage)) ? "timedOut" : "completed"),
};

export const assertions = [
  ...define<null>("", {
    ...Object.fromEntries([
      ofOne("XCTAssert", (value) => !bool(value) && ""),
      ofOne("XCTAssertTrue", (value) => !bool(value) && ""),
      ofOne("XCTAssertFalse", (value) => bool(value) && ""),
      ofOne("XCTAssertNil", (value) => value !== null && debugText(value)),
      ofOne("XCTAssertNotNil", (value) => value === null && ""),
      ofTwo("XCTAssertEqual", "==", "is not equal to"),
      ofTwo("XCTAssertNotEqual", "!=", "is equal to"),
      ofTwo("XCTAssertGreaterThan", ">", "is not greater than"),
      ofTwo("XCTAssertGreaterThanOrEqual", ">=", "is less than"),
      ofTwo("XCTAssertLessThan", "<", "is not less than"),
      ofTwo("XCTAssertLessThanOrEqual", "<=", "is greater than"),
    ]),
    [`XCTFail(${TAIL})`]: (_, tail, stage) => check("XCTFail", "", tail, stage),
    [`XCTUnwrap(_ ${TAIL})`]: (_, [value = null, ...tail], stage) => {
      check("XCTUnwrap", value === null && "the value is nil", tail, stage);
      return value ?? Promise.reject(new Stop());
    },
    [`XCTAssertNoThrow(_ ${TAIL})`]: async (_, [deferred, ...tail], stage) => {
      const thrown = await thrownBy(deferred);
      check("XCTAssertNoThrow", thrown !== undefined && `it threw ${textOf(thrown.value)}`, tail, stage);
    },
    [`XCTAssertThrowsError(_ ${TAIL} _?)`]: async (_, [deferred, ...tail], stage) => {
      const thrown = await thrownBy(deferred);
      check("XCTAssertThrowsError", !thrown && "it did not throw", tail, stage);
      if (thrown && tail[3]) await closure(tail[3])(thrown.value);
    },
    [`XCTSkip(${TAIL})`]: (_, [message]) => skip(message),
    [`XCTSkipIf(_ ${TAIL})`]: (_, [test, message]) => (bool(test) ? Promise.reject(new Thrown(skip(message))) : null),
    [`XCTSkipUnless(_ ${TAIL})`]: (_, [test, message]) =>
      bool(test) ? null : Promise.reject(new Thrown(skip(message))),
    "XCTNSPredicateExpectation(predicate object)": (_, [predicate, object]) => expectation(predicate, object),
    "XCTWaiter()": () => struct("XCTWaiter"),
  }),
  ...define("", testCase),
  ...define("XCTestCase", { ...testCase, name: (_self, _, stage) => stage.name }),
  ...define("XCTWaiter", waiter),
  ...define("XCTWaiter.Type", waiter),
  ...define("Result.Type", { completed: () => new Case("completed"), timedOut: () => new Case("timedOut") }),
  ...define<Thing>("XCTestExpectation", {
    "isInverted=": (self, [value]) => void self.fields.set("isInverted", bool(value)),
  }),
  ...define("XCTContext.Type", {
    "runActivity(named block)": (_, [name, block], stage) => {
      stage.note("activity", text(name));
      return closure(block)(struct("XCTActivity"));
    },
  }),
];
