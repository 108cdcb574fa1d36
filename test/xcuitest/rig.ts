import { loadScript } from "../../src/xcuitest/load.js";
import { runTests } from "../../src/xcuitest/run-tests.js";
import { fakeApp } from "../support/fake-app.js";

/** Runs Swift on an app in memory. */
export async function runSwift(source: string, app = fakeApp([]), host = {}) {
  const script = await loadScript(source, "flow.swift");
  const { driver } = app;
  const tests = await runTests(script, {
    driver,
    step: driver.step,
    fresh: true,
    variables: async () => driver.secrets.variables,
    save: async (_, name) => name,
    progress() {},
    signal: new AbortController().signal,
    seconds: 120,
    ...host,
  });
  const ofKind = (kind: string) => tests.flatMap((test) => test.log).filter((entry) => entry.kind === kind);
  return {
    tests,
    printed: ofKind("print").map((entry) => entry.text),
    failures: ofKind("failure"),
    warnings: ofKind("warning"),
  };
}
