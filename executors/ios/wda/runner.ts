// Builds WebDriverAgent once, and runs it on a simulator for as long as the target is open.
import { existsSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ProofwalkError } from "../../../src/core/errors.js";
import { homePath } from "../../../src/core/paths.js";
import type { OpenOptions } from "../../../src/core/target.js";
import { oneLine } from "../../../src/core/text.js";
import { freePort, run } from "../../shared/process.js";
import { answersAt } from "../../shared/w3c/client.js";
import { startApart } from "../../shared/watchdog.js";
import { xcodeVersion } from "../devices.js";
import { sourceFolder, sourceName } from "./source.js";

const OLDEST_XCODE = 15;
const BUILD_MS = 1_200_000;
const START_MS = 240_000;

type Progress = Pick<OpenOptions, "progress" | "signal">;

/** A build is good for one Xcode. */
const buildFolder = (xcode: number): string => homePath("wda", `${sourceName()}-xcode-${xcode}`);
const builtMark = (xcode: number): string => join(buildFolder(xcode), "built");

export async function checkWda(): Promise<{ xcode: number; built: boolean }> {
  const xcode = await xcodeVersion();
  if (!xcode) throw new ProofwalkError("xcodebuild is missing, so WebDriverAgent cannot be built. Install Xcode.");
  if (xcode < OLDEST_XCODE)
    throw new ProofwalkError(`Xcode ${xcode} is too old for WebDriverAgent. Install ${OLDEST_XCODE} or later.`);
  return { xcode, built: existsSync(builtMark(xcode)) };
}

/** The lines of xcodebuild's output that say what went wrong. */
function errorLines(printed: string): string {
  const lines = printed.trim().split("\n");
  const errors = lines.filter((line) => /\berror\b/i.test(line));
  return oneLine((errors.length > 0 ? errors : lines).slice(-2).join(" "), 300);
}

export async function startWda(udid: string, options: Progress): Promise<{ url: string; stop(): Promise<void> }> {
  const { progress, signal } = options;
  const { xcode, built } = await checkWda();
  const project = [
    ...["-project", join(await sourceFolder(options), "WebDriverAgent.xcodeproj"), "-scheme", "WebDriverAgentRunner"],
    ...["-derivedDataPath", buildFolder(xcode), "-destination", `id=${udid}`],
    ...["GCC_TREAT_WARNINGS_AS_ERRORS=0", "COMPILER_INDEX_STORE_ENABLE=NO"],
  ];
  if (!built) {
    progress?.("Building WebDriverAgent. It takes a few minutes, once.");
    const build = await run("xcodebuild", ["build-for-testing", ...project], { timeoutMs: BUILD_MS, signal });
    const why = build.timedOut ? build.problem : errorLines(`${build.stdout}\n${build.stderr}`);
    if (!build.ok) throw new ProofwalkError(`WebDriverAgent did not build: ${why} Try --driver idb.`);
    await mkdir(buildFolder(xcode), { recursive: true });
    await writeFile(builtMark(xcode), "");
  }

  progress?.("Starting WebDriverAgent.");
  const port = await freePort();
  const env = { USE_IP: "127.0.0.1", USE_PORT: String(port) };
  // It has to outlast Ctrl-C to turn the device back, and needs time to end the test runner in the simulator.
  const runner = startApart("xcodebuild", ["test-without-building", ...project], { env, graceMs: 5000 });
  const url = `http://127.0.0.1:${port}`;
  if (await answersAt(url, runner, { timeoutMs: START_MS, signal })) return { url, stop: runner.stop };
  await runner.stop();
  signal?.throwIfAborted();
  // The build may be what is wrong, so the next start makes it again.
  await rm(builtMark(xcode), { force: true });
  throw new ProofwalkError(
    `WebDriverAgent did not start: ${errorLines(runner.output())} Try again, or use --driver idb.`,
  );
}
