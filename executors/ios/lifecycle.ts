// Launching, installing and ending an app: through simctl on a simulator, through WebDriverAgent on a real device.
import type { Conditions } from "../../src/core/conditions.js";
import { confirmed, notDelivered, sent } from "../shared/delivery.js";
import { run } from "../shared/process.js";
import type { AppStatus, DeviceCommands, TouchDevice } from "../shared/touch/device.js";
import { logEvents } from "../shared/touch/log-events.js";
import type { SettingReaders } from "../shared/touch/saved-settings.js";
import type { W3cClient } from "../shared/w3c/client.js";
import { exitStatus } from "./crash.js";
import { recentLog } from "./logs.js";
import { simulatorReaders } from "./restore.js";
import { simulatorCommands, storedDefaults } from "./settings.js";
import type { Simctl } from "./simctl.js";
import { wdaCommands } from "./wda/input.js";

const INSTALL_MS = 300_000;

export interface AppLifecycle {
  /** Brings it to the front, starting it if need be. */
  launch(bundle: string, args: string[]): Promise<void>;
  terminate(bundle: string): Promise<void>;
  install(path: string): Promise<void>;
  exitStatus(app: { bundle: string; pid?: number; since: number }): Promise<AppStatus>;
  commands: DeviceCommands;
  readers: SettingReaders;
  queries: TouchDevice["queries"];
}

export function launchArguments({ locale, rtl }: Conditions = {}): string[] {
  return [
    ...(locale ? ["-AppleLanguages", `(${locale})`, "-AppleLocale", locale.replaceAll("-", "_")] : []),
    ...(rtl ? ["-AppleTextDirection", "YES", "-NSForceRightToLeftWritingDirection", "YES"] : []),
  ];
}

/** `app` gives the bundle id of the app under test, and throws if there is none. */
export function simulatorLifecycle(simctl: Simctl, app: () => string): AppLifecycle {
  const executableOf = async (bundle: string) => (await simctl.appInfo(bundle)).executable;
  return {
    async launch(bundle, args) {
      const result = await simctl.run("launch", [bundle, ...args]);
      if (!result.ok && !result.timedOut && !(await simctl.run("get_app_container", [bundle])).ok) {
        const install = `Install it with \`proofwalk app install sim:${simctl.udid} PATH.app\`, or check the bundle id.`;
        throw notDelivered(`${bundle} is not installed on this simulator.`, install);
      }
      sent(result, "Check that the app was built for the simulator.");
    },
    async terminate(bundle) {
      const result = await simctl.run("terminate", [bundle]);
      if (!/found nothing to terminate/.test(result.stderr)) sent(result);
    },
    install: async (path) => void sent(await simctl.run("install", [path], { timeoutMs: INSTALL_MS })),
    async exitStatus(dead) {
      const executable = await executableOf(dead.bundle);
      return exitStatus({ ...dead, udid: simctl.udid, executable }, recentLog(simctl, executable));
    },
    commands: simulatorCommands(simctl, app),
    readers: simulatorReaders(simctl, app),
    queries: {
      events: logEvents(async () => recentLog(simctl, await executableOf(app()))),
      state: ({ area, key }) => storedDefaults(simctl, app(), area, key),
    },
  };
}

/** For a device that only WebDriverAgent reaches. Its crash reports and logs stay on it. */
export function remoteLifecycle(client: W3cClient, udid: string): AppLifecycle {
  const wda = wdaCommands(client);
  return {
    async launch(bundleId, args) {
      // XCTest ends the whole run if it is asked to launch an app that is not there; this route only fails.
      await client.server("POST", "/wda/apps/launchUnattached", { bundleId }).catch(() => {
        const hint = "Check that it is installed, and that the device is unlocked.";
        throw notDelivered(`${bundleId} did not launch.`, hint);
      });
      if (args.length === 0) return;
      await wda.post("/wda/apps/terminate", { bundleId });
      await wda.post("/wda/apps/launch", { bundleId, arguments: args });
    },
    terminate: (bundleId) => wda.post("/wda/apps/terminate", { bundleId }),
    async install(path) {
      const args = ["devicectl", "device", "install", "app", "--device", udid, path];
      sent(
        await run("xcrun", args, { timeoutMs: INSTALL_MS }),
        "Name the device by its UDID, on the Mac that it is connected to.",
      );
    },
    exitStatus: async () => ({
      presence: "exited",
      presenceDetail: "If it crashed, the report is on the device: see Devices in Xcode.",
    }),
    commands: {
      open: ({ url }) => wda.post("/url", { url }),
      async location({ latitude, longitude }) {
        await wda.post("/wda/simulatedLocation", { latitude, longitude });
        return confirmed("the device accepted the location");
      },
    },
    readers: {
      async location() {
        const path = "/wda/simulatedLocation";
        const { latitude, longitude } = (await wda.ask<Record<string, number | null>>(path)) ?? {};
        return () =>
          typeof latitude === "number" ? wda.post(path, { latitude, longitude }) : client.send("DELETE", path);
      },
    },
    queries: {},
  };
}
