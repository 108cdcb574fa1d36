import { join, resolve } from "node:path";
import { z } from "zod";
import { decodeText } from "../core/decode.js";
import { usageError } from "../core/errors.js";
import { oneLine } from "../core/text.js";
import { DIVERGENCES } from "../xcuitest/divergences.js";
import type { Script } from "../xcuitest/load.js";
import { defineCommand } from "./command.js";
import type { Context } from "./context.js";
import { readInput } from "./files/json-file.js";
import { limitFlag, limitOf } from "./limit.js";
import { savePicture } from "./look/picture.js";
import { type ScriptResult, scriptExit, scriptText } from "./script-text.js";
import { chosenTarget } from "./target/flags.js";
import { appFlags, usingApp } from "./target/using.js";

async function load(file: string, label: string, context: Context): Promise<Script> {
  const bytes = file === "-" ? await context.stdin() : await readInput(resolve(context.cwd, file), "a Swift file");
  const { loadScript } = await import("../xcuitest/load.js");
  return loadScript(await decodeText(bytes, label), label);
}

function narrowed(script: Script, only: readonly string[] = []): Script {
  const isCalled = (name: string, wanted: string) =>
    `.${name}.`.includes(`.${wanted.replace("/", ".").replace("()", "")}.`);
  const unknown = only.find((wanted) => !script.tests.some(({ name }) => isCalled(name, wanted)));
  if (unknown)
    throw usageError(
      `There is no test ${oneLine(unknown)}. The file has ${script.tests.map(({ name }) => name).join(", ")}.`,
    );
  return {
    ...script,
    tests: script.tests.filter(({ name }) => only.length === 0 || only.some((each) => isCalled(name, each))),
  };
}

async function requireVariables({ variables }: Script, label: string, context: Context): Promise<void> {
  const read = await context.variables([...variables.keys()]);
  for (const [name, line] of variables) {
    if (line === undefined || read(name) !== undefined) continue;
    const shown = oneLine(name);
    throw usageError(
      `${label}:${line}: ${shown} is not set. Set it in the environment, or write env("${shown}", default: "…").`,
    );
  }
}

export const script = defineCommand({
  name: "script",
  group: "act",
  summary: "Run a UI test that is written in Apple's XCUITest API, on any target and without Xcode.",
  details:
    "The file is a bare flow or holds XCTestCase classes. Whatever is not supported is refused with its line before the first action. Without a target, the bundle id in the file is run on the booted simulator.",
  examples: [
    "script Login.swift --target localhost:3000",
    "script Login.swift --target sim:booted/com.example.Shop --screenshots shots",
    "script --divergences",
  ],
  fresh: true,
  input: z.object({
    file: z.string().min(1).optional().meta({ value: "FILE", description: "A Swift file, or - for standard input." }),
    ...appFlags,
    screenshots: z
      .string()
      .min(1)
      .optional()
      .meta({ value: "DIR", description: "Save its screenshots here, and one of each failure." }),
    test: z
      .array(z.string().min(1))
      .optional()
      .meta({ value: "NAME", description: "Run only this test method or class." }),
    timeout: z
      .number()
      .positive()
      .max(86_400)
      .default(300)
      .meta({ value: "SECONDS", description: "The longest that one test may take." }),
    allowNoEffect: z.boolean().optional().describe("Warn of an action that changes nothing, and go on."),
    check: z.boolean().optional().describe("Only say whether the file can be run. No target is opened."),
    divergences: z.boolean().optional().describe("List where this differs from Apple's XCUITest, and run nothing."),
    ...limitFlag,
  }),
  positionals: ["file"],
  async run(input, context): Promise<ScriptResult> {
    const { file, screenshots } = input;
    if (input.divergences) return { divergences: DIVERGENCES };
    if (!file) throw usageError("Name a Swift file, or give --divergences.");
    const label = file === "-" ? "stdin" : oneLine(file, 300);
    const loaded = narrowed(await load(file, label, context), input.test);
    if (input.check) return { file: label, runnable: loaded.tests.map(({ name }) => name) };
    await requireVariables(loaded, label, context);
    const { runTests } = await import("../xcuitest/run-tests.js");
    const where = chosenTarget(input, context.cwd) ? input : { ...input, bundle: loaded.bundle };
    const tests = await usingApp(where, context, (driver, lease) =>
      runTests(loaded, {
        driver,
        step: lease.step,
        // Opening a phone's app that is running only brings it to the front.
        fresh: lease.session === undefined && driver.executor.capabilities.surface !== "mobile",
        variables: context.variables,
        save: (png, name) => savePicture(png, screenshots && join(screenshots, name), context),
        progress: (line) => context.progress(line, { passing: true }),
        signal: context.signal,
        seconds: input.timeout,
        allowNoEffect: input.allowNoEffect,
        picturesFailures: screenshots !== undefined,
      }),
    );
    const steps = tests.flatMap(({ log }) => log.flatMap(({ line, verdict }) => (verdict ? [{ line, verdict }] : [])));
    return { file: label, tests, steps, notRun: loaded.tests.length - tests.length };
  },
  render: (result, input) => scriptText(result, limitOf(input)),
  exit: scriptExit,
});
