import { EXIT } from "../core/errors.js";
import type { Verdict } from "../core/outcome.js";
import { count } from "../core/text.js";
import type { TestResult } from "../xcuitest/run-tests.js";
import { clip, fitting } from "./limit.js";

export type ScriptResult =
  | { divergences: readonly string[] }
  | { file: string; runnable: string[] }
  | { file: string; tests: TestResult[]; steps: { line: number; verdict: Verdict }[]; notRun: number };

/** That of the first failure. */
export function scriptExit(result: ScriptResult): number {
  if (!("tests" in result)) return EXIT.ok;
  const failure = result.tests.flatMap(({ log }) => log).find(({ kind }) => kind === "failure");
  return failure?.exit ?? (result.notRun > 0 ? EXIT.error : EXIT.ok);
}

const PREFIX = { step: "", print: "print: ", activity: "activity: ", warning: "warning: ", failure: "" };
const indented = (text: string): string => text.replaceAll("\n", "\n      ");
const entryText = ({ line, kind, text }: TestResult["log"][number]): string =>
  `${String(line).padStart(4)}  ${PREFIX[kind]}${indented(text)}`;

function testText({ name, status, reason, log, screenshots }: TestResult, room: number): string[] {
  const lines = log.filter(({ kind }) => kind !== "failure").map(entryText);
  // The last lines tell most about where a test ended.
  const shown = fitting(lines.toReversed(), room, (line) => line).reverse();
  const cut =
    lines.length > shown.length
      ? [`      … ${count(lines.length - shown.length, "earlier line")} left out; see --json.`]
      : [];
  return [
    `${name}: ${status}${reason ? `: ${indented(reason)}` : ""}`,
    ...cut,
    ...shown,
    ...screenshots.map((file) => `Saved ${file}`),
  ];
}

/** The totals and every failure first, then what each test did. */
export function scriptText(result: ScriptResult, limit: number): string {
  if ("divergences" in result)
    return ["Where proofwalk differs from Apple's XCUITest:", ...result.divergences].join("\n- ");
  if ("runnable" in result) return `${result.file} can be run: ${result.runnable.join(", ")}`;
  const { file, tests, steps, notRun } = result;
  const tally = (["failed", "passed", "skipped"] as const)
    .map((status) => ({ status, amount: tests.filter((test) => test.status === status).length }))
    .filter(({ amount }) => amount > 0);
  const totals = [
    ...tally.map(({ status, amount }) => `${count(amount, "test")} ${status}`),
    ...(notRun ? [`${notRun} not run`] : []),
  ];
  const assertions = tests.reduce((sum, test) => sum + test.assertions, 0);
  const head = [
    `${tally[0]?.status}: ${totals.join(", ")} (${count(steps.length, "action")}, ${count(assertions, "assertion")})`,
    ...tests.flatMap(({ name, log }) =>
      log
        .filter(({ kind }) => kind === "failure")
        .map(({ line, text, source }) => `${file}:${line}: ${name}: ${indented(`${text}\n> ${source}`)}`),
    ),
  ];
  const room = (limit * 0.8 - head.join("\n").length) / tests.length;
  return clip([...head, ...tests.flatMap((test) => ["", ...testText(test, room)])].join("\n"), limit);
}
