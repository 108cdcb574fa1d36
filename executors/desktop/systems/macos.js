// All that is particular to macOS. Nothing here, and no cua-driver tool that proofwalk calls, sends an Apple Event.
import { z } from "zod";
import { run } from "../../shared/process.js";
import { ask, listWindows } from "../desk.js";
const GRANTS = [
    ["accessibility", "Accessibility"],
    ["screen_recording", "Screen Recording"],
];
/** macOS gives a grant to the app that a process was started from: the outermost one among its ancestors. */
async function responsibleApp() {
    const { stdout } = await run("ps", ["-axo", "pid=,ppid=,comm="]);
    const rows = [...stdout.matchAll(/^\s*(\d+)\s+(\d+)\s+(.*)$/gm)];
    const table = new Map(rows.map(([, pid, parent, path = ""]) => [Number(pid), { parent: Number(parent), path }]));
    let app;
    for (let pid = process.pid, row = table.get(pid); row; pid = row.parent, row = table.get(pid)) {
        table.delete(pid);
        app = /([^/]+)\.app\//.exec(row.path)?.[1] ?? (/\bsshd\b/.test(row.path) ? "sshd-keygen-wrapper" : app);
    }
    return app ?? process.env.TERM_PROGRAM ?? "the app that runs proofwalk";
}
export const macos = {
    name: "macOS",
    calculators: ["com.apple.calculator"],
    oneUnit: true,
    sharedMenuBar: true,
    focusRaises: false,
    clicksPoints: true,
    // cua-driver's `delete` is the key of that name on a Mac's keyboard, which erases backwards.
    keyNames: { Meta: "cmd", Delete: "forward_delete" },
    selectAll: "Meta+A",
    // cua-driver lists layer 0 only, so the Dock, the menu bar and floating panels are left out already.
    windows: listWindows,
    deskScale: async () => 1,
    async doctor(bridge) {
        const schema = z.object({ accessibility: z.boolean(), screen_recording: z.boolean() });
        const [granted, app] = await Promise.all([
            ask(bridge, "check_permissions", { prompt: false }, schema),
            responsibleApp(),
        ]);
        return GRANTS.map(([key, name]) => {
            if (granted[key])
                return { name, status: "ok", detail: `granted to ${app}` };
            const remedy = `Turn on ${app} in System Settings > Privacy & Security > ${name}, then quit and reopen ${app}.`;
            return { name, status: "problem", detail: `not granted to ${app}`, remedy };
        });
    },
    async launch(bridge, name, known) {
        const id = known?.bundle_id ?? (/^[\w-]+(\.[\w-]+){2,}$/.test(name) ? name : undefined);
        if (!id && !known)
            return undefined;
        return ask(bridge, "launch_app", id ? { bundle_id: id } : { name }, z.object({ pid: z.number() }));
    },
    async processState(pid) {
        const { stdout, timedOut } = await run("ps", ["-o", "stat=", "-p", String(pid)]);
        const state = stdout.trim();
        if (state.startsWith("T"))
            return "stopped";
        return timedOut || (state && !state.startsWith("Z")) ? "running" : "gone";
    },
};
