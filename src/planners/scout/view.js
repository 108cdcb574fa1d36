import { wording } from "../../screen/identity.js";
import { treeOf } from "../../screen/tree.js";
import { pageAddress, patternOf } from "./addresses.js";
/** What is in these is the same from page to page. */
const FRAME_ROLES = new Set(["banner", "navigation", "complementary", "contentinfo", "menubar"]);
const DIALOG_ROLES = new Set(["dialog", "alertdialog"]);
/** An observation as the scout reads it. */
export class View {
    observation;
    tree;
    /** The address without its place within the page, where there is one. */
    address;
    /** The same for screens that differ only in which record they show, or in what is open on them. */
    page;
    /** What is not hidden or behind a modal. */
    nodes;
    heading;
    regions = new Map();
    constructor(observation) {
        this.observation = observation;
        this.tree = treeOf(observation);
        this.nodes = observation.nodes.filter((node) => node.visibility !== "hidden" && node.visibility !== "blocked");
        for (const node of observation.nodes)
            this.regions.set(node.handle, this.regionFrom(node));
        this.heading = observation.nodes.find((node) => node.role === "heading" && !this.isFraming(node))?.name ?? "";
        this.address = observation.url ? pageAddress(observation.url) : undefined;
        this.page = this.address ? patternOf(this.address) : wording(`${observation.title} ${this.heading}`);
    }
    get hasModal() {
        return this.nodes.some((node) => node.modal || DIALOG_ROLES.has(node.role) || node.role === "menu");
    }
    isFraming(node) {
        return this.regions.get(node.handle)?.framing ?? false;
    }
    /** Where a control's name is its own: on this page, in one dialog, or in the frame of all pages. */
    scopeOf(node) {
        const { framing, dialog } = this.regions.get(node.handle) ?? {};
        return dialog === undefined ? (framing ? "frame" : this.page) : `dialog ${dialog}`;
    }
    regionFrom(node) {
        const outer = this.regions.get(node.parent) ?? { framing: false, inMain: false };
        if (node.modal || DIALOG_ROLES.has(node.role)) {
            return { framing: false, inMain: true, dialog: wording(node.name || this.tree.textInside(node, 3)) };
        }
        if (node.role === "main" || node.role === "article")
            return { ...outer, inMain: true };
        const frames = FRAME_ROLES.has(node.role) || (node.role === "tablist" && !this.observation.url);
        return frames && !outer.inMain ? { ...outer, framing: true } : outer;
    }
}
/** What a control is called, or failing that, the best hint of what it is. */
export const labelOf = (node) => node.name || node.text || node.placeholder || node.description || node.testId || node.id || "";
/** The same for a control whatever its counters say. */
export const signatureOf = (node) => `${node.role} ${wording(labelOf(node).slice(0, 80))}`;
