import pLimit from "p-limit";
import { menuCommands } from "./actions/menu.js";
import { perform, VERBS } from "./actions/perform.js";
import { Silence } from "./bridge.js";
import { capture } from "./view/capture.js";
/** A look this young, with no input since, is as good as a new one. */
const FRESH_MS = 300;
const takesFocus = (action) => action.verb === "cursorclick" || (action.verb === "window" && action.op === "raise");
export class DesktopExecutor {
    info;
    desktop;
    keeper;
    attached;
    relaunch;
    capabilities;
    /** The worker keeps the elements of one look only, so calls take turns. */
    inTurn = pLimit(1);
    caret = {};
    latest;
    queries = {
        events: async ({ from }) => ({
            events: this.attached.app.events.slice(from),
            next: this.attached.app.events.length,
        }),
        menus: () => this.inTurn(async () => {
            const view = await this.recent();
            return view.pane ? menuCommands({ ...this.desktop, view }) : [];
        }),
        source: () => this.inTurn(async () => JSON.stringify((await this.look(true)).pane?.top ?? null, null, 1)),
    };
    /** `relaunch` is given for an app that proofwalk started. One that the user started is never ended. */
    constructor(info, desktop, keeper, attached, relaunch) {
        this.info = info;
        this.desktop = desktop;
        this.keeper = keeper;
        this.attached = attached;
        this.relaunch = relaunch;
        const verbs = relaunch ? [...VERBS, "restart"] : VERBS;
        this.capabilities = { surface: "desktop", verbs, touch: false, fullCapture: false, userFiles: true };
    }
    async look(all = false) {
        const { app, viewer } = this.attached;
        const sight = await viewer.look(all);
        this.latest = all ? undefined : { sight, at: Date.now() };
        if (sight.pane)
            await this.keeper.restore(sight.desk, app.pid);
        return sight;
    }
    async recent() {
        return this.latest && Date.now() - this.latest.at < FRESH_MS ? this.latest.sight : this.look();
    }
    observe({ all } = {}) {
        return this.inTurn(async () => (await this.look(all)).observation);
    }
    capture({ clip } = {}) {
        return this.inTurn(async () => capture(this.desktop, await this.recent(), clip));
    }
    perform(action, { seen }) {
        return this.inTurn(() => this.deliver(action, seen).finally(() => {
            this.latest = undefined;
        }));
    }
    async deliver(action, seen) {
        const { app, viewer } = this.attached;
        if (action.verb === "restart" && this.relaunch) {
            await app.stop();
            this.attached = await this.relaunch();
            return { status: "delivered" };
        }
        // Input for a stopped app would wait, and arrive whenever it is woken.
        const view = (await app.state()) === "running" ? await this.recent() : await this.look();
        if (!view.pane) {
            const { presence } = view.observation;
            return {
                status: "not_delivered",
                detail: presence === "running" ? "the app has no window open" : `the app is ${presence}`,
            };
        }
        if (takesFocus(action))
            this.keeper.release();
        else
            await this.keeper.note(view.desk, app.pid);
        const look = async () => {
            const sight = await this.look();
            return sight.pane && sight;
        };
        try {
            const delivery = await perform({ ...this.desktop, view, follower: viewer.follower, caret: this.caret, look }, action, seen);
            await this.keeper.restore(view.desk, app.pid, true);
            return delivery;
        }
        catch (error) {
            if (!(error instanceof Silence))
                throw error;
            return { status: "unknown", detail: "the app stopped answering while the input was on its way" };
        }
    }
    async close() {
        await this.desktop.bridge.close();
        await this.attached.app.stop();
    }
}
