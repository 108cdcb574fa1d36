import { homedir } from "node:os";
import { join } from "node:path";
import { ProofwalkError } from "../../src/core/errors.js";
import { oneLine } from "../../src/core/text.js";
import { notDelivered, sent } from "../shared/delivery.js";
import { findTool, type ProcessOptions, type ProcessResult, run } from "../shared/process.js";
import type { CommandLine } from "../shared/touch/saved-settings.js";

/** A tool of the Android SDK: on PATH, or in the SDK's usual places. */
export function sdkTool(name: "adb" | "emulator"): string | undefined {
  const { ANDROID_HOME, ANDROID_SDK_ROOT } = process.env;
  const sdks = [ANDROID_HOME, ANDROID_SDK_ROOT, join(homedir(), "Library/Android/sdk"), join(homedir(), "Android/Sdk")];
  return findTool(
    name,
    sdks.flatMap((sdk) => (sdk ? [join(sdk, name === "adb" ? "platform-tools" : "emulator")] : [])),
  );
}

export function adbPath(): string {
  const path = sdkTool("adb");
  if (path) return path;
  throw new ProofwalkError(
    "An android: target needs adb, which is not on PATH. Install the Android SDK Platform Tools.",
  );
}

/** adb joins a command's words with spaces, and the device's shell parses the result again. */
export const shellWord = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

/** What the device's commands print when they fail, which many do with an exit code of 0. */
const FAILURE = /^(Error\b|Failure\b|Exception occurred|Unknown command|(java\.lang\.)?\w+Exception\b).*(\n.*)?/m;

const ADB_FAILURE = /^(adb(\.exe)?(:| did not answer| ended with SIG)|error: (closed|device|no devices|protocol))/;

/** `adb` for one device. */
export class Adb {
  private readonly path = adbPath();

  constructor(readonly serial: string) {}

  run(args: readonly string[], options?: ProcessOptions): Promise<ProcessResult> {
    return run(this.path, ["-s", this.serial, ...args], options);
  }

  shell(words: readonly string[], options?: ProcessOptions): Promise<ProcessResult> {
    return this.run(["shell", ...words.map(shellWord)], options);
  }

  /** A command of the device's shell, to be run later. */
  commandLine(...words: string[]): CommandLine {
    return [this.path, "-s", this.serial, "shell", ...words.map(shellWord)];
  }

  /** What a command prints, or nothing if it fails. It throws if adb itself fails, since that is no answer. */
  async ask(...words: string[]): Promise<string> {
    const { ok, stdout, problem } = await this.shell(words);
    if (ADB_FAILURE.test(problem))
      throw new ProofwalkError(`The device does not answer: ${problem}. Check that it is still connected.`);
    return ok ? stdout.replaceAll("\r", "").trim() : "";
  }

  /** Runs a command that changes something. A secret goes over standard input, so that no process list shows it. */
  async send(words: readonly string[], { secret = false, timeoutMs = 60_000 } = {}): Promise<string> {
    const script = `${words.map(shellWord).join(" ")}\n`;
    const result = await (secret
      ? this.run(["shell"], { input: script, timeoutMs })
      : this.shell(words, { timeoutMs }));
    const failure = FAILURE.exec(`${result.stderr}\n${result.stdout}`)?.[0];
    if (!failure) return sent(result);
    const blocked = /INJECT_EVENTS/.test(failure)
      ? 'Turn on "USB debugging (Security settings)" in the developer options.'
      : undefined;
    throw notDelivered(oneLine(failure, 300), blocked);
  }
}
