import { messageOf } from "../../src/core/errors.js";
import type { Diagnosis, Listing, Platform } from "../../src/core/executor.js";
import type { TargetOf } from "../../src/core/target.js";
import { count } from "../../src/core/text.js";
import { diagnosis, liveTest } from "../shared/doctor.js";
import { sdkTool } from "./adb.js";
import {
  type AdbDevice,
  attachedDevices,
  boot,
  isEmulator,
  isReady,
  remedyFor,
  shutDown,
  virtualDevices,
} from "./devices.js";
import { androidRedaction, androidTest } from "./live.js";
import { openAndroid } from "./open.js";

const INSTALL = "Install the Android SDK Platform Tools.";

function listing(device: AdbDevice): Listing {
  const { serial, avd, model, state } = device;
  const detail = isReady(device) ? "ready" : `${state}. ${remedyFor(device)}`;
  const kind = isEmulator(device) ? "emulator" : "device";
  return { kind, name: avd ?? model ?? serial, target: `android:${serial}`, detail };
}

async function list(): Promise<{ found: Listing[]; hints: string[] }> {
  if (!sdkTool("adb")) return { found: [], hints: [`Android devices need adb, which is not on PATH. ${INSTALL}`] };
  try {
    const [attached, virtual] = await Promise.all([attachedDevices(), virtualDevices()]);
    const shutDownAvds = virtual
      .filter((name) => !attached.some(({ avd }) => avd === name))
      .map((name): Listing => ({ kind: "emulator", name, target: `android:${name}`, detail: "shut down" }));
    return { found: [...attached.map(listing), ...shutDownAvds], hints: [] };
  } catch (error) {
    return { found: [], hints: [messageOf(error)] };
  }
}

async function doctor({ live }: { live: boolean }): Promise<Diagnosis[]> {
  const name = "Android devices";
  if (!sdkTool("adb")) return [{ name, status: "absent", detail: "adb is not on PATH", remedy: INSTALL }];
  const attached = await attachedDevices().catch(messageOf);
  if (typeof attached === "string")
    return [{ name, status: "problem", detail: attached, remedy: "Run `adb kill-server` and try again." }];
  const ready = attached.filter(isReady);
  const found: Diagnosis[] = [{ name, status: "ok", detail: `${count(ready.length, "device")} ready` }];
  for (const device of attached.filter((each) => !isReady(each))) {
    found.push(diagnosis(`android:${device.serial}`, "problem", device.state, remedyFor(device)));
  }
  if (!live) return found;
  // An emulator is tried before someone's own phone.
  const chosen = ready.find(isEmulator) ?? ready[0];
  if (!chosen)
    return [
      ...found,
      diagnosis("Android live test", "absent", "no device is ready", "Connect one, or boot an emulator."),
    ];
  const redaction = androidRedaction(attached.map(({ serial }) => serial));
  return [...found, ...(await liveTest(androidTest(chosen.serial), redaction))];
}

export const platform: Platform<TargetOf<"android">> = {
  open: openAndroid,
  list,
  doctor,
  power: ({ serial }, op) => (op === "boot" ? boot(serial) : shutDown(serial)),
};
