import { scaleBox, shift } from "../../../src/core/geometry.js";
import { HandleTracker } from "../../shared/handles.js";
import { poll } from "../../shared/poll.js";
import { Silence } from "../bridge.js";
import { photograph } from "../desk.js";
import { nameOf, optionsOf } from "./describe.js";
import { entriesOf, hasOpenMenu } from "./nodes.js";
import { Follower, isModal, pairWindows, titleOf } from "./panes.js";
import { measuresFromWindow, placementOf } from "./placement.js";
import { blockOutside, nameFields } from "./relations.js";
/** How long an app may be silent before it counts as frozen; less once it has been. */
const SILENCE_MS = { first: 7000, again: 2500 };
/** A window closes a moment before its app ends, or before the next one opens. */
const NO_WINDOW_MS = 2500;
const NO_TREE = "the window's accessibility tree: the app offers none, or is held up in a dialog";
/** Reads the app. */
export class Viewer {
    desktop;
    app;
    displayScale;
    follower = new Follower();
    handles = new HandleTracker();
    last;
    silent = false;
    windowless = false;
    /** A dialog that keeps its app from answering accessibility. */
    mute;
    sharpness;
    constructor(desktop, app, displayScale) {
        this.desktop = desktop;
        this.app = app;
        this.displayScale = displayScale;
    }
    async look(all = false) {
        const timeoutMs = this.windowless ? 0 : NO_WINDOW_MS;
        const sight = await poll(() => this.tryLook(all), { timeoutMs, everyMs: 100 });
        this.windowless = !sight;
        return sight ?? this.without("running", { degenerate: true, skipped: ["everything: the app has no window open"] });
    }
    without(presence, facts) {
        const { title = "", viewport = { width: 1, height: 1 }, scale = 1, windowOrigin } = this.last?.observation ?? {};
        return { observation: { presence, title, viewport, scale, windowOrigin, nodes: [], ...facts } };
    }
    async unlessRunning() {
        const state = await this.app.state();
        if (state === "running")
            return undefined;
        if (state === "stopped")
            return this.without("frozen", { presenceDetail: "its process is stopped" });
        const { crashed, detail } = await this.app.howItEnded();
        return this.without(crashed ? "crashed" : "exited", { presenceDetail: detail });
    }
    async tryLook(all) {
        const stopped = await this.unlessRunning();
        if (stopped)
            return stopped;
        try {
            const view = await this.read(all);
            this.silent = false;
            // An app that dies while it is read leaves half a tree.
            return (await this.unlessRunning()) ?? view;
        }
        catch (error) {
            const ended = await this.unlessRunning();
            if (ended)
                return ended;
            if (!(error instanceof Silence))
                throw error;
            this.silent = true;
            const known = this.last?.desk.map(({ id }) => id);
            this.mute = known && (await this.windows()).own.find(({ id, onScreen }) => onScreen && !known.includes(id))?.id;
            return this.mute ? this.read(all) : this.without("frozen", { presenceDetail: "it does not answer" });
        }
    }
    async windows() {
        const desk = await this.desktop.system.windows(this.desktop.bridge);
        return { desk, own: desk.filter(({ pid, furniture }) => pid === this.app.pid && !furniture) };
    }
    async read(all) {
        const { bridge, system } = this.desktop;
        const patience = this.silent ? SILENCE_MS.again : SILENCE_MS.first;
        const { desk, own } = await this.windows();
        const mute = own.find(({ id, onScreen }) => id === this.mute && onScreen);
        const tops = mute ? [] : await bridge.call("tops", { pid: this.app.pid }, patience);
        const unlisted = own.length === 0 && system.hidesWindows;
        const panes = unlisted ? this.standIns(tops) : pairWindows(own, tops, this.displayScale);
        const pane = mute ? { window: mute } : this.follower.follow(panes);
        if (!pane)
            return undefined;
        let cut = false;
        const fill = async (element) => {
            const tree = await bridge.call("tree", { id: element.id, all }, patience);
            cut ||= tree.cut;
            return { ...element, children: tree.children };
        };
        const top = pane.top && { ...(await fill(pane.top)), name: titleOf(pane), modal: isModal(pane) };
        const placement = placementOf(pane.window, top, this.displayScale, system.oneUnit);
        // A context menu stands beside the windows, alone or in a bare window of its own.
        const loose = tops.filter((each) => each.visible && each.bounds && !panes.some((paired) => paired.top === each));
        for (const each of await Promise.all(loose.filter(({ role, name }) => role === "menu" || !name).map(fill))) {
            top?.children.push(...[each, ...each.children].filter(({ role }) => role === "menu").slice(0, 1));
        }
        const entries = top ? await this.entriesIn(top, pane, placement, all) : [];
        const observation = {
            presence: "running",
            title: titleOf(pane),
            viewport: placement.viewport,
            scale: await this.pixelsToPoint(pane.window, placement),
            windowOrigin: unlisted ? undefined : placement.origin,
            nodes: entries.map(({ node }) => node),
        };
        if (panes.length > 1) {
            observation.windows = panes.map((each) => ({
                id: String(each.window.id),
                title: titleOf(each),
                active: each === pane,
            }));
        }
        if (entries.length === 0)
            Object.assign(observation, { degenerate: true, skipped: [NO_TREE] });
        else if (cut)
            observation.skipped = ["the rest of a very large accessibility tree"];
        this.last = { observation, pane: { ...pane, top }, panes, desk, placement, entries };
        return this.last;
    }
    /** Panes for windows that the desk does not list. */
    standIns(tops) {
        return tops.flatMap((top, index) => {
            if (!top.visible || !top.bounds || top.role === "menu")
                return [];
            const bounds = scaleBox(top.bounds, this.displayScale);
            return {
                top,
                window: { id: index - tops.length, pid: this.app.pid, app: "", title: top.name, bounds, onScreen: true },
            };
        });
    }
    async entriesIn(top, { window }, placement, all) {
        const { bridge, system } = this.desktop;
        const real = measuresFromWindow(top) && hasOpenMenu(top) ? (await photograph(bridge, window)).popups : [];
        const popups = real.map((box) => scaleBox(shift(box, -window.bounds.x, -window.bounds.y), 1 / placement.deskScale));
        const entries = entriesOf(top, placement, { all, popups });
        nameFields(entries);
        blockOutside(entries);
        const unread = entries.filter(({ node }) => node.options && node.value === undefined && node.visibility !== "hidden");
        for (const { node, element } of unread) {
            const option = optionsOf(element)[(await system.extras?.chosen(element)) ?? -1];
            if (option)
                node.value = nameOf(option);
        }
        // Listing the hidden nodes must not change the handles of those that show.
        const shown = entries.filter(({ node }) => node.visibility !== "hidden");
        const lasting = this.handles.assign(shown.map(({ node }) => node), top.name);
        const handles = new Map(shown.map(({ node }, index) => [node.handle, lasting[index]?.handle]));
        const handleOf = (place) => handles.get(place) ?? `hidden-${place}`;
        for (const { node } of entries) {
            node.handle = handleOf(node.handle);
            if (node.parent)
                node.parent = handleOf(node.parent);
        }
        return entries;
    }
    /** Where the desk counts in points, only a picture tells how sharp the window's display is. */
    async pixelsToPoint(window, { deskScale }) {
        if (!this.desktop.system.oneUnit)
            return deskScale;
        const key = JSON.stringify([window.id, window.bounds]);
        if (this.sharpness?.key !== key) {
            const { png } = await photograph(this.desktop.bridge, window);
            this.sharpness = {
                key,
                pixels: png ? png.readUInt32BE(16) / window.bounds.width : (this.sharpness?.pixels ?? 1),
            };
        }
        return this.sharpness.pixels;
    }
}
