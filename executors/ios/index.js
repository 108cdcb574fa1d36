import { messageOf, ProofwalkError } from "../../src/core/errors.js";
import { count, quote } from "../../src/core/text.js";
import { findTool } from "../shared/process.js";
import { tryLive } from "../shared/touch/live.js";
import { connectedDevices, findSimulator, isBooted, noSuchSimulator, simulators } from "./devices.js";
import { checkIdb } from "./idb/driver.js";
import { openIos } from "./open.js";
import { Simctl } from "./simctl.js";
import { checkWda } from "./wda/runner.js";
const NO_XCODE = "iOS simulators need a Mac with Xcode: xcrun is not on PATH.";
const SETTINGS_APP = "com.apple.Preferences";
const BOOT_MS = 600_000;
async function list() {
    if (!findTool("xcrun"))
        return { found: [], hints: [NO_XCODE] };
    const hints = [];
    const orNone = (error) => {
        hints.push(messageOf(error));
        return [];
    };
    const [simulated, connected] = await Promise.all([simulators().catch(orNone), connectedDevices().catch(orNone)]);
    const found = [
        ...simulated
            .toSorted((a, b) => Number(isBooted(b)) - Number(isBooted(a)))
            .map(({ udid, name, state, system }) => ({
            kind: "simulator",
            name,
            target: `sim:${udid}`,
            detail: `${system}, ${state.toLowerCase()}`,
        })),
        ...connected.map(({ udid, name, detail }) => ({ kind: "device", name, target: `sim:${udid}`, detail })),
    ];
    return { found, hints };
}
/** `tool` tells a driver that is not installed from one that is there and does not work. */
async function diagnose(name, tool, check) {
    try {
        return { name, status: "ok", detail: await check() };
    }
    catch (error) {
        const [detail = "", ...remedy] = messageOf(error).split(/(?<=\.) (?=[A-Z])/);
        return { name, status: findTool(tool) ? "problem" : "absent", detail, remedy: remedy.join(" ") || undefined };
    }
}
async function doctor({ live }) {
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
        diagnose("idb", "idb", async () => (await checkIdb()).modern ? "1.5 or later" : "before 1.5: no rotation, chords or text beyond ASCII"),
    ]);
    if (!live || found[0].status !== "ok")
        return found;
    const booted = (await simulators()).find(isBooted);
    if (!booted)
        return [
            ...found,
            {
                name: "iOS live test",
                status: "absent",
                detail: "no simulator is booted",
                remedy: "Boot one with `proofwalk device boot`.",
            },
        ];
    const open = () => openIos({ kind: "ios", device: booted.udid, bundle: SETTINGS_APP }, {});
    return [...found, ...(await tryLive("iOS", open, "Boot the simulator again, or try the other --driver."))];
}
async function power({ device }, op) {
    const all = await simulators();
    const simulator = findSimulator(all, device);
    if (!simulator)
        throw noSuchSimulator(all, device);
    const { udid, state } = simulator;
    const name = `${quote(simulator.name, 60)} (sim:${udid})`;
    const [wanted, word] = op === "boot" ? ["Booted", "booted"] : ["Shutdown", "shut down"];
    if (state === wanted)
        return `${name} is already ${word}.`;
    const simctl = new Simctl(udid);
    const result = await (op === "boot"
        ? simctl.run("bootstatus", ["-b"], { timeoutMs: BOOT_MS })
        : simctl.run("shutdown"));
    const now = findSimulator(await simulators(), udid)?.state;
    if (now === wanted)
        return `${name} is ${word}.`;
    throw new ProofwalkError(`${name} is not ${word}: ${result.problem || `its state is ${now}`}. Try it in the Simulator app.`);
}
export const platform = { open: openIos, list, doctor, power };
