// The three ways to a phone's screen, for tests that hold for all of them.
import { onTestFinished } from "vitest";
import { platform as android } from "../../../executors/android/index.js";
import { platform as ios } from "../../../executors/ios/index.js";
import type { OpenOptions } from "../../../src/core/target.js";
import { createDriver } from "../../../src/step/driver.js";
import { SERIAL, startEmulator } from "./emulator.js";
import { startSimulator, UDID } from "./simulator.js";

export const TOOLS = ["wda", "idb", "adb"] as const;
type Tool = (typeof TOOLS)[number];

/** A stand-in device that this process sees. `flags` are what the CLI needs to take the same way. */
export async function startRig(tool: Tool, setup = {}) {
  if (tool === "adb") {
    const rig = await startEmulator(setup);
    rig.enter();
    const target = { kind: "android", serial: SERIAL, package: rig.emulator.app } as const;
    return { ...rig, flags: [], open: (options: OpenOptions = {}) => android.open(target, options) };
  }
  const rig = await startSimulator(setup);
  rig.enter();
  const target = { kind: "ios", device: UDID, bundle: rig.mac.bundle } as const;
  const way = tool === "idb" ? { driver: tool } : { wdaUrl: rig.wdaUrl };
  const flags = tool === "idb" ? ["--driver", "idb"] : ["--wda-url", rig.wdaUrl];
  return { ...rig, flags, open: (options: OpenOptions = {}) => ios.open(target, { ...way, ...options }) };
}

/** A rig for one test. What `drive` opens is closed before it. */
export async function useRig(tool: Tool, setup = {}) {
  const rig = await startRig(tool, setup);
  onTestFinished(async () => void (await rig.close()));
  async function drive(options?: OpenOptions) {
    const executor = await rig.open(options);
    const driver = createDriver(executor);
    onTestFinished(() => driver.close());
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
