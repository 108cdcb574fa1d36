import { messageOf, ProofwalkError } from "../../src/core/errors.js";
import type { Diagnosis, Listing, Platform } from "../../src/core/executor.js";
import type { TargetOf } from "../../src/core/target.js";
import { count, quote } from "../../src/core/text.js";
import { diagnosis, liveTest } from "../shared/doctor.js";
import { findTool } from "../shared/process.js";
import {
  type ConnectedDevice,
  connectedDevices,
  findSimulator,
  isBooted,
  requireSimulator,
  type Simulator,
  simulators,
} from "./devices.js";
import { checkIdb } from "./idb/driver.js";
import { iosRedaction, iosTest } from "./live.js";
import { openIos } from "./open.js";
import { Simctl } from "./simctl.js";
import { checkWda } from "./wda/runner.js";

const NO_XCODE = "iOS simulators need a Mac with Xcode: xcrun is not on PATH.";
const BOOT_MS = 600_000;

async function list(): Promise<{ found: Listing[]; hints: string[] }> {
  if (!findTool("xcrun")) return { found: [], hints: [NO_XCODE] };
  const hints: string[] = [];
  const orNone = (error: unknown) => {
    hints.push(messageOf(error));
    return [];
  };
  const [simulated, connected] = await Promise.all([simulators().catch(orNone), connectedDevices().catch(orNone)]);
  const listing = (kind: Listing["kind"], { udid, name }: Simulator | ConnectedDevice, detail: string): Listing => ({
    kind,
    name,
    target: `sim:${udid}`,
    detail,
  });
  const bootedFirst = simulated.toSorted((a, b) => Number(isBooted(b)) - Number(isBooted(a)));
  const found = [
    ...bootedFirst.map((each) => listing("simulator", each, `${each.system}, ${each.state.toLowerCase()}`)),
    ...connected.map((each) => listing("device", each, each.detail)),
  ];
  return { found, hints };
}

/** `tool` tells a driver that is not installed from one that is there and does not work. */
async function diagnose(name: string, tool: string, check: () => Promise<string>): Promise<Diagnosis> {
  try {
    return { name, status: "ok", detail: await check() };
  } catch (error) {
    const [detail = "", ...remedy] = messageOf(error).split(/(?<=\.) (?=[A-Z])/);
    return { name, status: findTool(tool) ? "problem" : "absent", detail, remedy: remedy.join(" ") || undefined };
  }
}

async function doctor({ live }: { live: boolean }): Promise<Diagnosis[]> {
  const name = "iOS simulators";
  if (!findTool("xcrun"))
    return [{ name, status: "absent", detail: "xcrun is not on PATH", remedy: "They need a Mac with Xcode." }];
  const found = await Promise.all([
    diagnose(name, "simctl", async () => {
      const all = await simulators();
      return `${count(all.length, "simulator")}, ${all.filter(isBooted).length} booted`;
    }),
    diagnose("WebDriverAgent", "xcodebuild", async () => {
      const { xcode, built } = await checkWda();
      return built ? `built for Xcode ${xcode}` : `will be built with Xcode ${xcode} when it is first used`;
    }),
    diagnose("idb", "idb", async () =>
      (await checkIdb()).modern ? "1.5 or later" : "before 1.5: no rotation, chords or text beyond ASCII",
    ),
  ]);
  if (!live || found[0].status !== "ok") return found;
  const all = await simulators();
  const booted = all.find(isBooted);
  if (!booted)
    return [
      ...found,
      diagnosis("iOS live test", "absent", "no simulator is booted", "Boot one with `proofwalk device boot`."),
    ];
  return [...found, ...(await liveTest(iosTest(booted.udid), iosRedaction(all.map(({ udid }) => udid))))];
}

async function power({ device }: TargetOf<"ios">, op: "boot" | "shutdown"): Promise<string> {
  const simulator = await requireSimulator(device);
  const { udid, state } = simulator;
  const name = `${quote(simulator.name, 60)} (sim:${udid})`;
  const [wanted, word] = op === "boot" ? ["Booted", "booted"] : ["Shutdown", "shut down"];
  if (state === wanted) return `${name} is already ${word}.`;
  const simctl = new Simctl(udid);
  const result = await (op === "boot"
    ? simctl.run("bootstatus", ["-b"], { timeoutMs: BOOT_MS })
    : simctl.run("shutdown"));
  const now = findSimulator(await simulators(), udid)?.state;
  if (now === wanted) return `${name} is ${word}.`;
  throw new ProofwalkError(
    `${name} is not ${word}: ${result.problem || `its state is ${now}`}. Try it in the Simulator app.`,
  );
}

export const platform: Platform<TargetOf<"ios">> = { open: openIos, list, doctor, power };
