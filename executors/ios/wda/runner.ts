// Builds WebDriverAgent once, and runs it on a simulator for as long as the target is open.
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { ProofwalkError } from "../../../src/core/errors.js";
import { homePath } from "../../../src/core/paths.js";
import type { OpenOptions } from "../../../src/core/target.js";
import { oneLine } from "../../../src/core/text.js";
import { freePort, output, run, start } from "../../shared/process.js";
import { answersAt } from "../../shared/w3c/client.js";
import { xcodeVersion } from "../devices.js";

const PACKAGE = "appium-webdriveragent";
const VERSION = "16.12.7";
const OLDEST_XCODE = 15;
const BUILD_MS = 1_200_000;
const START_MS = 240_000;

type Progress = Pick<OpenOptions, "progress" | "signal">;

/** A build is good for one Xcode. */
const buildFolder = (xcode: number): string => homePath("wda", `${VERSION}-xcode-${xcode}`);
const builtMark = (xcode: number): string => join(buildFolder(xcode), "built");

export async function checkWda(): Promise<{ xcode: number; built: boolean }> {
  const xcode = await xcodeVersion();
  if (!xcode) throw new ProofwalkError("xcodebuild is missing, so WebDriverAgent cannot be built. Install Xcode.");
  if (xcode < OLDEST_XCODE)
    throw new ProofwalkError(`Xcode ${xcode} is too old for WebDriverAgent. Install ${OLDEST_XCODE} or later.`);
  return { xcode, built: existsSync(builtMark(xcode)) };
}

function installedPackage(): string | undefined {
  try {
    return dirname(createRequire(join(process.cwd(), "package.json")).resolve(`${PACKAGE}/package.json`));
  } catch {
    return undefined;
  }
}

/** The user's own copy, else the package alone: the Xcode project needs none of its dependencies. */
async function packageFolder({ progress, signal }: Progress): Promise<string> {
  const folder = installedPackage() ?? homePath("wda", `${PACKAGE}-${VERSION}`);
  if (existsSync(folder)) return folder;
  progress?.(`Fetching ${PACKAGE} ${VERSION} with npm.`);
  await mkdir(dirname(folder), { recursive: true });
  const cwd = await mkdtemp(`${folder}-`);
  try {
    const failure = `Cannot fetch WebDriverAgent (add it yourself with \`npm install -D ${PACKAGE}\`)`;
    await output(failure, "npm", ["pack", `${PACKAGE}@${VERSION}`, "--pack-destination", cwd], {
      cwd,
      signal,
      timeoutMs: 300_000,
    });
    await output(failure, "tar", ["-xzf", `${PACKAGE}-${VERSION}.tgz`], { cwd });
    await rename(join(cwd, "package"), folder);
  } finally {
    await rm(cwd, { recursive: true, force: true });
  }
  return folder;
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
    ...["-project", join(await packageFolder(options), "WebDriverAgent.xcodeproj"), "-scheme", "WebDriverAgentRunner"],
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
  const [port, streamPort] = await Promise.all([freePort(), freePort()]);
  const env = { USE_IP: "127.0.0.1", USE_PORT: String(port), MJPEG_SERVER_PORT: String(streamPort) };
  const runner = start("xcodebuild", ["test-without-building", ...project], { env });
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
