import { messageOf } from "../../src/core/errors.js";
import { count } from "../../src/core/text.js";
import { tryLive } from "../shared/touch/live.js";
import { sdkTool } from "./adb.js";
import { attachedDevices, boot, isEmulator, isReady, remedyFor, shutDown, virtualDevices, } from "./devices.js";
import { openAndroid } from "./open.js";
const SETTINGS_APP = "com.android.settings";
const INSTALL = "Install the Android SDK Platform Tools.";
function listing(device) {
    const { serial, avd, model, state } = device;
    const detail = isReady(device) ? "ready" : `${state}. ${remedyFor(device)}`;
    return {
        kind: isEmulator(device) ? "emulator" : "device",
        name: avd ?? model ?? serial,
        target: `android:${serial}`,
        detail,
    };
}
async function list() {
    if (!sdkTool("adb"))
        return { found: [], hints: [`Android devices need adb, which is not on PATH. ${INSTALL}`] };
    try {
        const [attached, virtual] = await Promise.all([attachedDevices(), virtualDevices()]);
        const resting = virtual
            .filter((name) => !attached.some(({ avd }) => avd === name))
            .map((name) => ({ kind: "emulator", name, target: `android:${name}`, detail: "shut down" }));
        return { found: [...attached.map(listing), ...resting], hints: [] };
    }
    catch (error) {
        return { found: [], hints: [messageOf(error)] };
    }
}
async function doctor({ live }) {
    const name = "Android devices";
    if (!sdkTool("adb"))
        return [{ name, status: "absent", detail: "adb is not on PATH", remedy: INSTALL }];
    const attached = await attachedDevices().catch(messageOf);
    if (typeof attached === "string")
        return [{ name, status: "problem", detail: attached, remedy: "Run `adb kill-server` and try again." }];
    const ready = attached.filter(isReady);
    const found = [{ name, status: "ok", detail: `${count(ready.length, "device")} ready` }];
    for (const device of attached.filter((each) => !isReady(each))) {
        found.push({
            name: `android:${device.serial}`,
            status: "problem",
            detail: device.state,
            remedy: remedyFor(device),
        });
    }
    if (!live)
        return found;
    // An emulator is tried before someone's own phone.
    const chosen = ready.find(isEmulator) ?? ready[0];
    if (!chosen)
        return [
            ...found,
            {
                name: "Android live test",
                status: "absent",
                detail: "no device is ready",
                remedy: "Connect one, or boot an emulator.",
            },
        ];
    const open = () => openAndroid({ kind: "android", serial: chosen.serial, package: SETTINGS_APP }, {});
    return [
        ...found,
        ...(await tryLive("Android", open, "Unlock the device, end any Appium session, and allow input in its developer options.")),
    ];
}
export const platform = {
    open: openAndroid,
    list,
    doctor,
    power: ({ serial }, op) => (op === "boot" ? boot(serial) : shutDown(serial)),
};
