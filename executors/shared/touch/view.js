import { setTimeout as sleep } from "node:timers/promises";
import { area, centre, contains, overlapArea } from "../../../src/core/geometry.js";
import { HandleTracker } from "../handles.js";
import { flatten } from "../native/flatten.js";
import { Undelivered } from "./undelivered.js";
/** The waits before a degenerate tree is read again. */
const RETRY_MS = [150, 400, 900];
export const sameBox = (a, b) => overlapArea(a, b) > 0.9 * Math.max(area(a), area(b));
export function nodeIn({ observation }, handle) {
    return observation.nodes.find((node) => node.handle === handle);
}
/** The node and its ancestors. */
export function lineOf(screen, node) {
    return node ? [node, ...lineOf(screen, nodeIn(screen, node.parent))] : [];
}
/** What a touch at a point would reach, then its ancestors. */
export function hitAt(screen, point) {
    const under = screen.observation.nodes.filter((node) => {
        const part = screen.showing.get(node.handle);
        return node.visibility === "visible" && part && contains(part, point);
    });
    const smallest = (nodes) => nodes.toSorted((a, b) => area(b.box) - area(a.box)).at(-1);
    return lineOf(screen, smallest(under.filter((node) => node.actionable)) ?? smallest(under));
}
/** Keeps the latest look at a device, and what has been learned from those before. */
export class View {
    device;
    handles = new HandleTracker();
    alertHandles = new HandleTracker();
    latest;
    /** The app's nodes when it was last seen with no system alert over it. */
    uncovered = [];
    /** Text that turned out to be a field's hint, by handle, on a platform that reports the hint as the text. */
    hints = new Map();
    /** The field that was last tapped, which has to stand in for the focus where a tree does not show it. */
    tappedField;
    constructor(device) {
        this.device = device;
    }
    async current() {
        return this.latest ?? this.look();
    }
    async look() {
        // An app that has just given no tree, such as a game, gets one try and not the whole round of waits.
        const waits = this.latest?.observation.degenerate ? [] : RETRY_MS;
        let screen = this.screenOf(await this.device.read());
        for (const wait of waits) {
            if (!screen.observation.degenerate)
                break;
            await sleep(wait);
            screen = this.screenOf(await this.device.read());
        }
        this.latest = screen;
        return screen;
    }
    /** The node of the latest look that a handle means. */
    async node(handle) {
        const node = nodeIn(await this.current(), handle);
        if (node)
            return node;
        throw new Undelivered({ status: "stale", detail: "The element is no longer on the screen." });
    }
    forget() {
        this.handles.forget();
        this.latest = undefined;
    }
    screenOf(reading) {
        const { presence, presenceDetail, viewport, scale, insets, tree, dialog, focus, problem } = reading;
        const title = tree?.title || reading.appName;
        const flat = tree && presence === "running" ? flatten(tree, viewport) : { nodes: [], showing: [] };
        let nodes = this.handles.assign(flat.nodes, title);
        const showing = new Map(nodes.map((node, index) => [node.handle, flat.showing[index]]));
        for (const node of nodes.filter((each) => each.editable)) {
            if (focus && sameBox(focus, node.box) && contains(focus, centre(node.box)))
                node.focused = true;
            const hint = this.hints.get(node.handle);
            if (hint && hint === node.value)
                Object.assign(node, { value: "", placeholder: hint });
        }
        if (dialog) {
            // Some tools show only the alert. The app is still beneath it, as it was last seen.
            const beneath = (tree ? nodes : this.uncovered).filter((node) => node.visibility !== "hidden");
            const own = (reading.dialogButtons ?? []).map(({ name, box, id }) => ({
                handle: "",
                role: "button",
                name,
                box,
                id,
                actionable: true,
                visibility: "visible",
            }));
            const buttons = this.alertHandles.assign(own.map((node, index) => ({ ...node, handle: String(index) })), dialog.message);
            for (const { handle, box } of buttons)
                showing.set(handle, box);
            nodes = [...beneath.map((node) => ({ ...node, visibility: "blocked" })), ...buttons];
        }
        else
            this.uncovered = nodes;
        const observation = { presence, presenceDetail, title, viewport, scale, insets, nodes, dialog };
        if (tree?.keyboard && presence === "running")
            observation.keyboard = tree.keyboard;
        if (presence === "running" && !dialog && !nodes.some((node) => node.visibility !== "hidden")) {
            Object.assign(observation, { degenerate: true, skipped: [`the tree (${problem ?? "it was empty"})`] });
        }
        return { reading, observation, showing };
    }
}
