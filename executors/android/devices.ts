// Which Android devices and virtual devices (AVDs) there are, which one a target means, and booting them.
import { execa } from "execa";
import { ProofwalkError } from "../../src/core/errors.js";
import { quote } from "../../src/core/text.js";
import { poll } from "../shared/poll.js";
import { output, run } from "../shared/process.js";
import { Adb, adbPath, sdkTool } from "./adb.js";

const BOOT_MS = 300_000;
const SHUTDOWN_MS = 60_000;

export interface AdbDevice {
  serial: string;
  /** Only `device` is usable. */
  state: string;
  model?: string;
  /** The virtual device that an emulator runs. */
  avd?: string;
}

export function parseDevices(printed: string): AdbDevice[] {
  // The serial of a wireless device may have a space in it.
  const lines = printed.matchAll(
    /^(\S.*?)[ \t]+(device|offline|unauthorized|authorizing|connecting|recovery|sideload|bootloader|no permissions)(?![\w:])(.*)$/gm,
  );
  return [...lines].map(([, serial = "", state = "", rest = ""]) => ({
    serial,
    state,
    model: /\bmodel:(\S+)/.exec(rest)?.[1]?.replaceAll("_", " "),
  }));
}

export const isEmulator = ({ serial }: AdbDevice): boolean => serial.startsWith("emulator-");
export const isReady = ({ state }: AdbDevice): boolean => state === "device";

export async function attachedDevices(): Promise<AdbDevice[]> {
  const devices = parseDevices(await output("Cannot list Android devices", adbPath(), ["devices", "-l"]));
  for (const device of devices.filter(isEmulator)) {
    const { ok, stdout } = await new Adb(device.serial).run(["emu", "avd", "name"], { timeoutMs: 5000 });
    if (ok) device.avd = /^[\w.-]+/.exec(stdout)?.[0];
  }
  return devices;
}

export async function virtualDevices(): Promise<string[]> {
  const emulator = sdkTool("emulator");
  const { stdout = "" } = emulator ? await run(emulator, ["-list-avds"]) : {};
  return stdout.split(/\r?\n/).filter((line) => /^[\w.-]+$/.test(line));
}

/** By serial or AVD name. `booted` is the only device that is ready. */
function findDevice(all: AdbDevice[], wanted: string): AdbDevice | undefined {
  if (wanted !== "booted") return all.find(({ serial, avd }) => serial === wanted || avd === wanted);
  const ready = all.filter(isReady);
  if (ready.length <= 1) return ready[0] ?? all[0];
  throw new ProofwalkError(
    `Several Android devices are connected. Name one: ${ready.map(({ serial }) => `android:${serial}`).join(", ")}.`,
  );
}

export function remedyFor({ state }: AdbDevice): string {
  if (state === "unauthorized") return "Unlock it and allow USB debugging.";
  return state === "no permissions" ? "Add a udev rule for it." : "Wait for it to start, or connect it again.";
}

export async function readyDevice(wanted: string): Promise<AdbDevice> {
  const device = findDevice(await attachedDevices(), wanted);
  if (device && isReady(device)) return device;
  if (device)
    throw new ProofwalkError(`The Android device ${quote(device.serial, 60)} is ${device.state}. ${remedyFor(device)}`);
  if ((await virtualDevices()).includes(wanted)) {
    throw new ProofwalkError(`The emulator ${wanted} is not booted. Run \`proofwalk device boot android:${wanted}\`.`);
  }
  const which =
    wanted === "booted" ? "No Android device is connected" : `There is no Android device ${quote(wanted, 60)}`;
  throw new ProofwalkError(`${which}. See \`proofwalk list\`.`);
}

export async function boot(wanted: string): Promise<string> {
  const running = findDevice(await attachedDevices(), wanted);
  if (running && isReady(running)) return `android:${running.serial} is already booted.`;
  const emulator = sdkTool("emulator");
  if (!running && !(emulator && (await virtualDevices()).includes(wanted))) {
    throw new ProofwalkError(
      `There is no virtual device ${quote(wanted, 60)}. See \`proofwalk list\`, or add one in Android Studio.`,
    );
  }
  // It is meant to outlive this command, so it is the one process that has no time limit. It opens no window.
  const detached = { detached: true, cleanup: false, stdio: "ignore", reject: false } as const;
  const child =
    emulator && !running ? execa(emulator, ["-avd", wanted, "-no-window", "-no-metrics"], detached) : undefined;
  child?.unref();
  const booted = async () => {
    if (child?.exitCode || child?.signalCode)
      throw new ProofwalkError(`The emulator ended at once. Run \`emulator -avd ${wanted}\` to see why.`);
    const device = findDevice(await attachedDevices(), wanted);
    if (!device || !isReady(device)) return undefined;
    // adb drops its connection now and then while a device boots.
    const { stdout } = await new Adb(device.serial).shell(["getprop", "sys.boot_completed"]);
    return stdout.trim() === "1" && device;
  };
  const device = await poll(booted, { timeoutMs: BOOT_MS, everyMs: 500 });
  if (device) return `${wanted} is booted as android:${device.serial}.`;
  child?.kill();
  throw new ProofwalkError(
    `${wanted} did not boot in ${BOOT_MS / 1000} s. Run \`emulator -avd ${wanted}\` to see why.`,
  );
}

export async function shutDown(wanted: string): Promise<string> {
  const device = findDevice(await attachedDevices(), wanted);
  if (!device && (await virtualDevices()).includes(wanted)) return `${wanted} is already shut down.`;
  const { serial } = device ?? (await readyDevice(wanted));
  if (!device || !isEmulator(device))
    throw new ProofwalkError(`android:${serial} is a real device. Use its power button.`);
  await new Adb(serial).run(["emu", "kill"]);
  const gone = async () => !findDevice(await attachedDevices(), serial);
  if (await poll(gone, { timeoutMs: SHUTDOWN_MS })) return `android:${serial} is shut down.`;
  throw new ProofwalkError(`android:${serial} is still running. Close the emulator yourself.`);
}
