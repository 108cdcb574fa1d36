import { messageOf } from "../../src/core/errors.js";
import { oneLine, quote } from "../../src/core/text.js";
import { createBridge, LibrariesMissing } from "./bridge.js";
import { runningApps } from "./find-app.js";
import { tryCalculator } from "./live.js";
import { openApp } from "./open.js";
import { thisSystem } from "./systems/index.js";
/** No library is loaded until the bridge is first called. */
const thisDesktop = () => ({ system: thisSystem(), bridge: createBridge() });
function listingsOf({ pid, name, windows }, all) {
    const byName = /^[a-z][\w.-]*$/i.test(name) && all.filter((app) => app.name === name).length === 1;
    const target = `app:${byName ? name : pid}`;
    const listing = { kind: "window", name: oneLine(name, 60), target, detail: `pid ${pid}` };
    if (windows.length === 0)
        return [listing];
    return windows.map(({ title, bounds, onScreen }, index) => ({
        ...listing,
        target: windows.length > 1 ? `${target}#${index + 1}` : target,
        detail: `${quote(title, 60)}, ${bounds.width}x${bounds.height}, pid ${pid}${onScreen ? "" : ", not on screen"}`,
    }));
}
export const platform = {
    open: (target, options) => openApp(thisDesktop(), target, options),
    async list() {
        const desktop = thisDesktop();
        const absent = desktop.system.absent?.();
        if (absent)
            return { found: [], hints: [`No desktop windows: ${absent}.`] };
        try {
            const apps = await runningApps(desktop);
            return { found: apps.flatMap((app) => listingsOf(app, apps)), hints: [] };
        }
        catch (error) {
            return { found: [], hints: [`No desktop windows. ${messageOf(error)}`] };
        }
        finally {
            await desktop.bridge.close();
        }
    },
    async doctor({ live }) {
        const { system, bridge } = thisDesktop();
        const absent = system.absent?.();
        if (absent)
            return [
                { name: "Desktop", status: "absent", detail: absent, remedy: "Run it in a desktop session, or under Xvfb." },
            ];
        const failed = (error) => [
            { name: "Desktop", status: error instanceof LibrariesMissing ? "absent" : "problem", detail: messageOf(error) },
        ];
        const found = await system
            .doctor(bridge)
            .catch(failed)
            .finally(() => bridge.close());
        if (!live || found.some(({ name, status }) => status === "problem" || name === "Desktop"))
            return found;
        return [
            ...found,
            ...(await tryCalculator(system.calculators, (app) => platform.open({ kind: "desktop", app }, {}))),
        ];
    },
};
