// Reads the UI tree, a screenshot and the density from a device.
import { randomBytes } from "node:crypto";
import { ProofwalkError } from "../../src/core/errors.js";
import { oneLine } from "../../src/core/text.js";
import { pngIn } from "../shared/touch/picture.js";
import type { Adb } from "./adb.js";

/** The density at which one of Android's points (a dp) is one pixel. */
export const BASELINE_DPI = 160;

const hierarchyIn = (printed: string): string | undefined => /<\?xml[\s\S]*<\/hierarchy>/.exec(printed)?.[0];

type Dump = { source: string; problem?: string };

/**
 * With auto-rotate off, `uiautomator` ends by locking the display the way that it found it. One dump of a screen that
 * is for portrait only would thus undo landscape, so the lock is put back.
 */
export async function dumpTree(adb: Adb): Promise<Dump> {
  const lock = () => adb.ask("settings", "get", "system", "user_rotation");
  const before = await lock();
  const dump = await runDump(adb);
  if (/^\d$/.test(before) && (await lock()) !== before)
    await adb.shell(["settings", "put", "system", "user_rotation", before]);
  return dump;
}

/** `uiautomator dump` exits with 0 whatever happens, so only what it prints counts. */
async function runDump(adb: Adb): Promise<Dump> {
  const direct = await adb.run(["exec-out", "uiautomator", "dump", "/dev/tty"]);
  const printed = direct.stdout + direct.stderr;
  let source = hierarchyIn(printed);
  if (!source && !direct.timedOut && !printed.includes("ERROR:")) {
    // Some devices write nothing to a terminal. A fresh name keeps an old dump from passing for a new one.
    const file = `/data/local/tmp/proofwalk-${randomBytes(6).toString("hex")}.xml`;
    await adb.shell(["uiautomator", "dump", file]);
    source = hierarchyIn((await adb.run(["exec-out", "cat", file])).stdout);
    await adb.shell(["rm", "-f", file]);
  }
  if (source) return { source };
  const idle = /idle state/.test(printed) ? "; the screen never stands still, so turn the device's animations off" : "";
  return {
    source: "",
    problem: `uiautomator: ${direct.problem || oneLine(printed) || "no output, as when Appium holds the device"}${idle}`,
  };
}

export async function screenshot(adb: Adb): Promise<Buffer> {
  const result = await adb.run(["exec-out", "screencap", "-p"]);
  const png = pngIn(result.bytes);
  if (png) return png;
  throw new ProofwalkError(
    `The device gave no screenshot (${result.problem || "it was empty"}). The app may forbid them with FLAG_SECURE.`,
  );
}

/** Pixels per density-independent point. An override, as from the display size setting, is printed last. */
export async function scaleOf(adb: Adb): Promise<number> {
  const dpi = Number(
    /(\d+)$/.exec((await adb.ask("wm", "density")) || (await adb.ask("getprop", "ro.sf.lcd_density")))?.[1],
  );
  if (dpi > 0) return dpi / BASELINE_DPI;
  throw new ProofwalkError("The device does not tell its screen's density. Wait until it has booted, and try again.");
}
