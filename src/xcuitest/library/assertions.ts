// The XCTAssert family, expectations, and the rest of XCTest that is not about the screen.

import { StopTest, trap } from "../run/errors.js";
import { bool, closure, double, instance, int, items, text } from "../run/expect.js";
import { operate } from "../run/operators.js";
import type { Args, Implementation } from "../run/runtime.js";
import { debugText, EnumCase, Instance, type MaybeValue, struct, Thrown, textOf, type Value } from "../run/values.js";
import { Predicate } from "../xcui/query.js";
import type { TestContext } from "../xcui/test-context.js";
import { define } from "./define.js";
import { holds } from "./predicates.js";

/** What every assertion ends with. */
const TAIL = "_? file? line?";
const pending = new WeakMap<TestContext, Value[]>();

function check(name: string, problem: string | false, [message, , line]: Args, context: TestContext): void {
  context.assertions++;
  if (problem === false) return;
  const text = [`${name} failed${problem && `: ${problem}`}`, message && textOf(message)].filter(Boolean).join(" - ");
  context.fail(text, line === undefined ? undefined : int(line));
}

function unaryAssertion(name: string, problem: (value: Value) => string | false): [string, Implementation<null>] {
  return [`${name}(_ ${TAIL})`, (_, [value = null, ...tail], context) => check(name, problem(value), tail, context)];
}

function comparisonAssertion(name: string, op: string, words: string): [string, Implementation<null>] {
  const isEquality = op === "==" || op === "!=";
  return [
    `${name}(_ _ ${isEquality ? "accuracy? " : ""}${TAIL})`,
    (_, [a = null, b = null, ...tail], context) => {
      const accuracy = isEquality ? tail.shift() : undefined;
      const met =
        accuracy === undefined
          ? operate(op, a, b)
          : Math.abs(double(a) - double(b)) <= double(accuracy) === (op === "==");
      check(name, !met && `${debugText(a)} ${words} ${debugText(b)}`, tail, context);
    },
  ];
}

const thrownBy = (deferred: MaybeValue): Promise<Thrown | undefined> =>
  closure(deferred)().then(
    () => undefined,
    (error) => (error instanceof Thrown ? error : Promise.reject(error)),
  );

const skip = (message: MaybeValue): Value => struct("XCTSkip", { message: message ?? "" });

const expectation = (predicate: Value = null, object: Value = null): Instance =>
  new Instance("XCTestExpectation", new Map(Object.entries({ predicate, object, isInverted: false })));

/** What is wrong once the wait is over, if anything. An inverted expectation takes the whole time. */
async function unmet(expectations: readonly Value[], seconds: number, context: TestContext): Promise<string | false> {
  const open = new Set(expectations.map((each) => instance(each, Instance, "XCTestExpectation")));
  const isInverted = (each: Instance): boolean => each.fields.get("isInverted") === true;
  const inverted = [...open].filter(isInverted);
  const words = ({ fields }: Instance) => `${fields.get("predicate")} of ${textOf(fields.get("object") ?? null)}`;
  pending.set(context, pending.get(context)?.filter((each) => !expectations.includes(each)) ?? []);
  await context.until(seconds, async () => {
    for (const each of open) {
      const predicate = instance(each.fields.get("predicate"), Predicate, "NSPredicate");
      if (await holds(predicate, each.fields.get("object") ?? null, context)) open.delete(each);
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
  continueAfterFailure: (_self, _, context) => context.continueAfterFailure,
  "continueAfterFailure=": (_, [value], context) => {
    context.continueAfterFailure = bool(value);
  },
  "addTeardownBlock(_)": (_, [block], context) => void context.teardowns.unshift(closure(block)),
  "expectation(for evaluatedWith) | expectation(for evaluatedWith handler)": (
    _,
    [predicate, object, handler],
    context,
  ) => {
    const made = handler ? trap("an expectation's handler is not supported") : expectation(predicate, object);
    pending.set(context, [...(pending.get(context) ?? []), made]);
    return made;
  },
  "wait(for timeout) | fulfillment(of timeout)": async (_, [list, seconds], context) =>
    check("the wait", await unmet(items(list), double(seconds), context), [], context),
  "waitForExpectations(timeout handler?)": async (_, [seconds, handler], context) => {
    const problem = await unmet(pending.get(context) ?? [], double(seconds), context);
    check("the wait", problem, [], context);
    if (handler) await closure(handler)(problem || null);
  },
};

const waiter: Record<string, Implementation<unknown>> = {
  "wait(for timeout) | fulfillment(of timeout)": async (_, [list, seconds], context) =>
    new EnumCase((await unmet(items(list), double(seconds), context)) ? "timedOut" : "completed"),
};

export const assertions = [
  ...define<null>("", {
    ...Object.fromEntries([
      unaryAssertion("XCTAssert", (value) => !bool(value) && ""),
      unaryAssertion("XCTAssertTrue", (value) => !bool(value) && ""),
      unaryAssertion("XCTAssertFalse", (value) => bool(value) && ""),
      unaryAssertion("XCTAssertNil", (value) => value !== null && debugText(value)),
      unaryAssertion("XCTAssertNotNil", (value) => value === null && ""),
      comparisonAssertion("XCTAssertEqual", "==", "is not equal to"),
      comparisonAssertion("XCTAssertNotEqual", "!=", "is equal to"),
      comparisonAssertion("XCTAssertGreaterThan", ">", "is not greater than"),
      comparisonAssertion("XCTAssertGreaterThanOrEqual", ">=", "is less than"),
      comparisonAssertion("XCTAssertLessThan", "<", "is not less than"),
      comparisonAssertion("XCTAssertLessThanOrEqual", "<=", "is greater than"),
    ]),
    [`XCTFail(${TAIL})`]: (_, tail, context) => check("XCTFail", "", tail, context),
    [`XCTUnwrap(_ ${TAIL})`]: (_, [value = null, ...tail], context) => {
      check("XCTUnwrap", value === null && "the value is nil", tail, context);
      return value ?? Promise.reject(new StopTest());
    },
    [`XCTAssertNoThrow(_ ${TAIL})`]: async (_, [deferred, ...tail], context) => {
      const thrown = await thrownBy(deferred);
      check("XCTAssertNoThrow", thrown !== undefined && `it threw ${textOf(thrown.value)}`, tail, context);
    },
    [`XCTAssertThrowsError(_ ${TAIL} _?)`]: async (_, [deferred, ...tail], context) => {
      const thrown = await thrownBy(deferred);
      check("XCTAssertThrowsError", !thrown && "it did not throw", tail, context);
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
  ...define("XCTestCase", { ...testCase, name: (_self, _, context) => context.name }),
  ...define("XCTWaiter", waiter),
  ...define("XCTWaiter.Type", waiter),
  ...define("Result.Type", { completed: () => new EnumCase("completed"), timedOut: () => new EnumCase("timedOut") }),
  ...define<Instance>("XCTestExpectation", {
    "isInverted=": (self, [value]) => void self.fields.set("isInverted", bool(value)),
  }),
  ...define("XCTContext.Type", {
    "runActivity(named block)": (_, [name, block], context) => {
      context.note("activity", text(name));
      return closure(block)(struct("XCTActivity"));
    },
  }),
];
