import { homedir } from "node:os";
import { join } from "node:path";
import { ProofwalkError } from "../../src/core/errors.js";
import { oneLine } from "../../src/core/text.js";
import { findTool, run } from "../shared/process.js";
import { notDelivered, sent } from "../shared/touch/undelivered.js";
/** A tool of the Android SDK: on PATH, or in the SDK's usual places. */
export function sdkTool(name) {
    const { ANDROID_HOME, ANDROID_SDK_ROOT } = process.env;
    const sdks = [ANDROID_HOME, ANDROID_SDK_ROOT, join(homedir(), "Library/Android/sdk"), join(homedir(), "Android/Sdk")];
    return findTool(name, sdks.flatMap((sdk) => (sdk ? [join(sdk, name === "adb" ? "platform-tools" : "emulator")] : [])));
}
export function adbPath() {
    const path = sdkTool("adb");
    if (path)
        return path;
    throw new ProofwalkError("An android: target needs adb, which is not on PATH. Install the Android SDK Platform Tools.");
}
/** adb joins a command's words with spaces, and the device's shell parses the result again. */
export const shellWord = (word) => /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
/** What the device's commands print when they fail, which many do with an exit code of 0. */
const FAILURE = /^(Error\b|Failure\b|Exception occurred|Unknown command|(java\.lang\.)?\w+Exception\b).*(\n.*)?/m;
/** `adb` for one device. */
export class Adb {
    serial;
    path = adbPath();
    constructor(serial) {
        this.serial = serial;
    }
    run(args, options) {
        return run(this.path, ["-s", this.serial, ...args], options);
    }
    shell(words, options) {
        return this.run(["shell", ...words.map(shellWord)], options);
    }
    /** What a command prints, or nothing if it fails. */
    async ask(...words) {
        const { ok, stdout } = await this.shell(words);
        return ok ? stdout.replaceAll("\r", "").trim() : "";
    }
    /** Runs a command that changes something. A secret goes over standard input, so that no process list shows it. */
    async send(words, { secret = false, timeoutMs = 60_000 } = {}) {
        const script = `${words.map(shellWord).join(" ")}\n`;
        const result = await (secret
            ? this.run(["shell"], { input: script, timeoutMs })
            : this.shell(words, { timeoutMs }));
        const failure = FAILURE.exec(`${result.stderr}\n${result.stdout}`)?.[0];
        if (!failure)
            return sent(result);
        const blocked = /INJECT_EVENTS/.test(failure)
            ? 'Turn on "USB debugging (Security settings)" in the developer options.'
            : undefined;
        throw notDelivered(oneLine(failure, 300), blocked);
    }
}
