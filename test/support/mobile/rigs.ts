// The three ways to a phone's screen, for tests that hold for all of them.
import { afterAll, onTestFinished } from "vitest";
import { platform as android } from "../../../executors/android/index.js";
import { platform as ios } from "../../../executors/ios/index.js";
import type { OpenOptions } from "../../../src/core/target.js";
import { createDriver } from "../../../src/step/driver.js";
import { SERIAL, startEmulator } from "./emulator.js";
import { startSimulator, UDID } from "./simulator.js";

export const TOOLS = ["wda", "idb", "adb"] as const;
type Tool = (typeof TOOLS)[number];

/** An executor, or its queries, with every method called through `within`. */
function scoped<T extends object>(target: T, within): T {
  return new Proxy(target, {
    get(_, name) {
      const member = target[name];
      if (name === "queries") return scoped(member, within);
      return typeof member === "function" ? (...args) => within(() => member.apply(target, args)) : member;
    },
  });
}

/** A stand-in device, which only the executors from `open` see. `flags` make the CLI use the same driver. */
export async function startRig(tool: Tool, setup = {}) {
  const rig = await (tool === "adb" ? startEmulator(setup) : startSimulator(setup));
  const driver = { adb: {}, idb: { driver: "idb" }, wda: { wdaUrl: rig.wdaUrl } }[tool];
  const flags = { adb: [], idb: ["--driver", "idb"], wda: ["--wda-url", rig.wdaUrl] }[tool];
  const open = (options: OpenOptions) =>
    tool === "adb"
      ? android.open({ kind: "android", serial: SERIAL, package: rig.emulator.app }, options)
      : ios.open({ kind: "ios", device: UDID, bundle: rig.mac.bundle }, { ...driver, ...options });
  return { ...rig, flags, open: async (options = {}) => scoped(await rig.within(() => open(options)), rig.within) };
}

/** A rig for one test, which the whole process sees. */
export async function useRig(tool: Tool, setup = {}) {
  const rig = await drivenRig(tool, setup, onTestFinished);
  rig.enter();
  return rig;
}

/** As `useRig`, for a file of concurrent tests. Its rigs are closed when the file ends. */
export function concurrentRigs() {
  const closing: (() => unknown)[] = [];
  afterAll(async () => {
    for (const close of closing.reverse()) await close();
  });
  return (tool: Tool, setup = {}) => drivenRig(tool, setup, (close) => closing.push(close));
}

/** What `drive` opens is closed before the rig is. */
async function drivenRig(tool: Tool, setup, atEnd) {
  const rig = await startRig(tool, setup);
  atEnd(async () => void (await rig.close()));
  async function drive(options?: OpenOptions) {
    const executor = await rig.open(options);
    const driver = createDriver(executor);
    atEnd(() => driver.close());
    /** Straight to the executor, which spares the wait for the screen to settle. */
    const perform = async (action, more = {}) =>
      executor.perform(action, { seen: await executor.observe(), settleMs: 0, ...more });
    const spot = async (name: string) => {
      const { nodes } = await executor.observe();
      return { handle: nodes.find((node) => node.actionable && (node.name === name || node.id === name)).handle };
    };
    const press = async (name: string) => perform({ verb: "press", target: await spot(name) });
    return { executor, driver, perform, spot, press };
  }
  return { ...rig, drive };
}
