// Which simulators and connected devices there are, and which one a target means.
import { z } from "zod";
import { ProofwalkError } from "../../src/core/errors.js";
import { quote } from "../../src/core/text.js";
import { findTool, run } from "../shared/process.js";
import { readToolJson } from "../shared/tool-json.js";
import { withTempFile } from "./simctl.js";

export interface Simulator {
  udid: string;
  name: string;
  state: string;
  /** Such as `iOS 18.6`. */
  system: string;
}

export interface ConnectedDevice {
  udid: string;
  name: string;
  detail: string;
}

const NEEDS_XCODE =
  "A sim: target needs a Mac with Xcode (xcrun is not on PATH), or --wda-url for a WebDriverAgent elsewhere.";

const simulatorList = z.object({
  devices: z.record(
    z.string(),
    z.array(z.object({ udid: z.string(), name: z.string(), state: z.string(), isAvailable: z.unknown().optional() })),
  ),
});

/** The iPhones and iPads, newest system first. */
export function parseSimulators(json: string): Simulator[] {
  const { devices } = readToolJson(simulatorList, json, "simctl list");
  return Object.entries(devices)
    .flatMap(([runtime, list]) => {
      const version = /\biOS[- ]([\d.-]+)$/.exec(runtime)?.[1]?.replaceAll("-", ".");
      const usable = version ? list.filter(({ isAvailable }) => isAvailable !== false && isAvailable !== "NO") : [];
      return usable.map(({ udid, name, state }) => ({ udid, name, state, system: `iOS ${version}` }));
    })
    .sort((a, b) => b.system.localeCompare(a.system, "en", { numeric: true }));
}

export async function simulators(): Promise<Simulator[]> {
  if (!findTool("xcrun")) throw new ProofwalkError(NEEDS_XCODE);
  const result = await run("xcrun", ["simctl", "list", "devices", "-j"], { timeoutMs: 60_000 });
  if (result.ok) return parseSimulators(result.stdout);
  const remedy = "Install Xcode, open it once, and run `sudo xcode-select -s /Applications/Xcode.app`.";
  throw new ProofwalkError(`Cannot list simulators: ${result.problem.replace(/\.$/, "")}. ${remedy}`);
}

export const isBooted = ({ state }: Simulator): boolean => state === "Booted";

/** By UDID or name. Of several with one name, the booted one is meant, else that with the newest system. */
export function findSimulator(all: Simulator[], wanted: string): Simulator | undefined {
  const is = (text: string) => text.toLowerCase() === wanted.toLowerCase();
  const matches = all.filter((each) => (wanted === "booted" ? isBooted(each) : is(each.udid) || is(each.name)));
  const booted = matches.filter(isBooted);
  if (booted.length <= 1) return booted[0] ?? matches[0];
  const choices = booted.map(({ name, udid }) => `${quote(name, 40)} is sim:${udid}`).join(", ");
  throw new ProofwalkError(`Several simulators are booted. Name one: ${choices}.`);
}

export async function requireSimulator(wanted: string): Promise<Simulator> {
  const all = await simulators();
  const simulator = findSimulator(all, wanted);
  if (simulator) return simulator;
  if (wanted !== "booted") {
    throw new ProofwalkError(
      `There is no simulator ${quote(wanted, 60)}. See \`proofwalk list\`; a connected device needs --wda-url.`,
    );
  }
  const next = all[0]
    ? `Boot one, for example with \`proofwalk device boot sim:${all[0].udid}\`.`
    : "Add one in Xcode.";
  throw new ProofwalkError(`No simulator is booted. ${next}`);
}

const texts = z.record(z.string(), z.unknown()).default({});
const deviceList = z.object({
  result: z.object({
    devices: z.array(z.object({ hardwareProperties: texts, deviceProperties: texts, connectionProperties: texts })),
  }),
});

export function parseConnected(json: string): ConnectedDevice[] {
  return readToolJson(deviceList, json, "devicectl list").result.devices.flatMap((device) => {
    const { udid, marketingName, platform = "iOS", reality } = device.hardwareProperties;
    const { name, osVersionNumber } = device.deviceProperties;
    const { pairingState, tunnelState } = device.connectionProperties;
    if (typeof udid !== "string" || platform !== "iOS" || reality === "simulated") return [];
    const state =
      pairingState !== "paired" ? "not paired" : tunnelState === "unavailable" ? "not connected" : "needs --wda-url";
    const detail = [marketingName, osVersionNumber && `iOS ${osVersionNumber}`, state].filter(Boolean).join(", ");
    return [{ udid, name: String(name ?? marketingName ?? udid), detail }];
  });
}

/** None where devicectl is missing, as it is before Xcode 15. */
export async function connectedDevices(): Promise<ConnectedDevice[]> {
  const { result, written } = await withTempFile("devices.json", (file) =>
    run("xcrun", ["devicectl", "list", "devices", "--json-output", file, "--timeout", "10"]),
  );
  return result.ok && written ? parseConnected(written.toString()) : [];
}

/** The major version of Xcode, where it can be told. */
export async function xcodeVersion(): Promise<number | undefined> {
  const { stdout } = await run("xcodebuild", ["-version"]);
  return Number(/^Xcode (\d+)/.exec(stdout)?.[1]) || undefined;
}
