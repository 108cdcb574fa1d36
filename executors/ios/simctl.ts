import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ProofwalkError } from "../../src/core/errors.js";
import { toolCall } from "../shared/live/tool-calls.js";
import { type ProcessOptions, type ProcessResult, run } from "../shared/process.js";
import { pngIn } from "../shared/touch/picture.js";
import type { CommandLine } from "../shared/touch/saved-settings.js";

const SCREENSHOT_TRIES = 3;

/** Runs a tool that reads or writes a file of ours, and gives what the file held afterwards. */
export async function withTempFile(name: string, use: (file: string) => Promise<ProcessResult>) {
  const folder = await mkdtemp(join(tmpdir(), "proofwalk-"));
  try {
    const result = await use(join(folder, name));
    return { result, written: await readFile(join(folder, name)).catch(() => undefined) };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** The running apps in `launchctl list`, by bundle id. The pid of one that has ended is a dash. */
export function parseRunningApps(list: string): Map<string, number> {
  const lines = list.matchAll(/^(\d+)\s+\S+\s+UIKitApplication:([^[\s]+)/gm);
  return new Map([...lines].map(([, pid, bundle = ""]) => [bundle, Number(pid)]));
}

/** `xcrun simctl` for one simulator. */
export class Simctl {
  constructor(readonly udid: string) {}

  run(command: string, args: readonly string[] = [], options?: ProcessOptions): Promise<ProcessResult> {
    return run("xcrun", ["simctl", command, this.udid, ...args], { timeoutMs: 60_000, ...options });
  }

  /** A command, to be run later. */
  commandLine(command: string, ...args: string[]): CommandLine {
    return ["xcrun", "simctl", command, this.udid, ...args];
  }

  async runningApps(): Promise<Map<string, number>> {
    const result = await this.run("spawn", ["launchctl", "list"]);
    if (result.ok) return parseRunningApps(result.stdout);
    throw new ProofwalkError(`The simulator does not answer: ${result.problem} Check that it is still booted.`);
  }

  /** From the app's Info.plist. Empty where simctl does not tell. */
  async appInfo(bundle: string): Promise<{ name?: string; executable?: string }> {
    const { stdout } = await this.run("appinfo", [bundle]);
    const field = (key: string) => new RegExp(`^\\s*${key} = "?(.+?)"?;$`, "m").exec(stdout)?.[1];
    return { name: field("CFBundleDisplayName") ?? field("CFBundleName"), executable: field("CFBundleExecutable") };
  }

  /** The screen as the simulator holds it, which in landscape may be on its side. */
  screenshot(): Promise<Buffer> {
    return toolCall(
      "simulator",
      () => "screenshot",
      () => this.screenshotFile(),
    );
  }

  private async screenshotFile(): Promise<Buffer> {
    for (let tries = 1; ; tries++) {
      const { result, written } = await withTempFile("screen.png", (file) => this.run("io", ["screenshot", file]));
      const png = result.ok && written && pngIn(written);
      if (png) return png;
      if (tries === SCREENSHOT_TRIES) {
        throw new ProofwalkError(
          `The simulator gave no screenshot: ${result.problem || "the file was empty"}. Boot it again.`,
        );
      }
    }
  }
}
