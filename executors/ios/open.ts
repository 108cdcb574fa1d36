// The preflight. It fails closed: each failure names its remedy, and leaves nothing running.
import { messageOf, ProofwalkError, usageError } from "../../src/core/errors.js";
import type { Executor } from "../../src/core/executor.js";
import type { OpenOptions, TargetOf } from "../../src/core/target.js";
import { quote } from "../../src/core/text.js";
import { appId } from "../shared/delivery.js";
import { findTool } from "../shared/process.js";
import { applyConditions, requireForeground } from "../shared/touch/commands.js";
import { TouchExecutor } from "../shared/touch/executor.js";
import { pixelsOf } from "../shared/touch/picture.js";
import { SavedSettings } from "../shared/touch/saved-settings.js";
import { W3cClient } from "../shared/w3c/client.js";
import { IosDevice, type IosSetup } from "./device.js";
import { findSimulator, isBooted, requireSimulator, type Simulator, simulators } from "./devices.js";
import { fullScreenScale } from "./display.js";
import { checkIdb, IdbDriver } from "./idb/driver.js";
import { launchArguments, remoteLifecycle, simulatorLifecycle } from "./lifecycle.js";
import type { ScreenDriver } from "./screen-driver.js";
import { Simctl } from "./simctl.js";
import { WdaDriver } from "./wda/driver.js";
import { checkWda, startWda } from "./wda/runner.js";
import { statusOf } from "./wda/status.js";

type DeviceConnection = Pick<IosSetup, "udid" | "environment" | "driver" | "lifecycle">;

function requireBooted(simulator: Simulator): void {
  if (isBooted(simulator)) return;
  const { name, state, udid } = simulator;
  throw new ProofwalkError(
    `The simulator ${quote(name, 60)} is not booted (${state}). Run \`proofwalk device boot sim:${udid}\`.`,
  );
}

function onSimulator({ udid, name, system }: Simulator, driver: ScreenDriver): DeviceConnection {
  return {
    udid,
    driver,
    environment: { device: name, system },
    lifecycle: (app) => simulatorLifecycle(new Simctl(udid), app),
  };
}

/** WebDriverAgent does more, so it comes first once it is built. Until then a working idb saves minutes. */
async function chooseDriver(udid: string, options: OpenOptions, saved: SavedSettings): Promise<ScreenDriver> {
  const starters = {
    idb: async () => new IdbDriver(new Simctl(udid), (await checkIdb()).modern, saved).connect(),
    async wda() {
      const { url, stop } = await startWda(udid, options);
      const client = new W3cClient(url);
      try {
        return await new WdaDriver(client, await statusOf(client), stop).connect();
      } catch (error) {
        await stop();
        throw error;
      }
    },
  };
  if (options.driver) return starters[options.driver]();
  const built = (await checkWda().catch(() => undefined))?.built;
  const failures: string[] = [];
  for (const start of built ? [starters.wda, starters.idb] : [starters.idb, starters.wda]) {
    try {
      return await start();
    } catch (error) {
      options.signal?.throwIfAborted();
      failures.push(messageOf(error));
    }
  }
  throw new ProofwalkError(`No driver can reach the simulator's screen. ${failures.join(" ")}`);
}

/** A WebDriverAgent that is given may be on a simulator of this Mac, or on a device that simctl does not know. */
async function connectByUrl(url: string, wanted: string): Promise<DeviceConnection> {
  const client = new W3cClient(url);
  const status = await statusOf(client);
  const physical = wanted === "booted" && status.isSimulator === false;
  const simulator = findTool("xcrun") && !physical ? findSimulator(await simulators(), wanted) : undefined;
  if (simulator) requireBooted(simulator);
  const driver = await new WdaDriver(client, status).connect();
  if (simulator) return onSimulator(simulator, driver);
  const environment = { device: status.device ?? "iOS device", system: status.system };
  return { udid: wanted, driver, environment, lifecycle: () => remoteLifecycle(client, wanted) };
}

async function connect(wanted: string, options: OpenOptions, saved: SavedSettings): Promise<DeviceConnection> {
  if (options.wdaUrl && options.driver === "idb")
    throw usageError("--wda-url is for WebDriverAgent. Leave out --driver idb.");
  if (options.wdaUrl) return connectByUrl(options.wdaUrl, wanted);
  const simulator = await requireSimulator(wanted);
  requireBooted(simulator);
  return onSimulator(simulator, await chooseDriver(simulator.udid, options, saved));
}

async function bringToFront(device: IosDevice, bundle: string, { pixels, launchArguments }: IosSetup): Promise<void> {
  // A language is given at launch, so an app that is running has to start again to take it.
  if (launchArguments.length > 0) await device.terminate(bundle);
  await device.launch(bundle);
  const { tree } = await requireForeground(device, bundle);
  if (!tree || fullScreenScale(pixels, tree.frame)) return;
  const sizes = `its frame is ${tree.frame.width}x${tree.frame.height} points on a screen of ${pixels.width}x${pixels.height} pixels, which is no clean 2x or 3x`;
  throw new ProofwalkError(
    `${bundle} is not full screen: ${sizes}. Leave Split View or Stage Manager, or use a device that the app is made for.`,
  );
}

export async function openIos(target: TargetOf<"ios">, options: OpenOptions): Promise<Executor> {
  const named = target.bundle && appId(target.bundle);
  const saved = new SavedSettings(options);
  const connection = await connect(target.device, options, saved);
  const { driver } = connection;
  let device: IosDevice | undefined;
  try {
    options.progress?.(`Driving ${quote(connection.environment.device ?? "", 60)} with ${driver.name}.`);
    const setup = {
      ...connection,
      saved,
      launchArguments: launchArguments(options.conditions),
      pixels: pixelsOf(await driver.screenshot()),
    };
    device = new IosDevice(setup);
    const bundle = named || (await driver.frontApp());
    if (bundle) await (options.leaveApp ? device.adopt(bundle) : bringToFront(device, bundle, setup));
    await applyConditions(device, options);
    saved.beginSteps();
    return new TouchExecutor(device);
  } catch (error) {
    await (device ?? driver).close();
    throw error;
  }
}
