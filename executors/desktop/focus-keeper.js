import { addressOf } from "./desk.js";
/** How long after an action a window that takes the focus is put down to that action. */
const WATCH_MS = 10_000;
/** A window manager may give the focus to a window that the app opens. This hands it back to the user's window. */
export class FocusKeeper {
    desktop;
    watch;
    constructor(desktop) {
        this.desktop = desktop;
    }
    /** Call before anything that may open a window. `pid` is the app, where it runs already. */
    async note(desk, pid) {
        const focused = await this.desktop.system.focusedWindow?.();
        const owner = desk.find((window) => window.id === focused && window.pid !== pid);
        this.watch = owner && { owner, known: new Set(desk.map(({ id }) => id)), until: Date.now() + WATCH_MS };
    }
    /** The focus is about to be moved on purpose. */
    release() {
        this.watch = undefined;
    }
    /** A window that was there before may have been clicked by the user, and keeps the focus unless `any` is set. */
    async restore(desk, pid, any = false) {
        const { watch } = this;
        if (!watch || Date.now() > watch.until)
            return;
        const suspects = desk.filter((window) => window.pid === pid && (any || !watch.known.has(window.id)));
        const focused = suspects.length > 0 ? await this.desktop.system.focusedWindow?.() : undefined;
        if (focused === undefined || !suspects.some(({ id }) => id === focused))
            return;
        watch.known.add(focused);
        await this.desktop.bridge.call("tool", { name: "bring_to_front", args: addressOf(watch.owner) });
    }
}
