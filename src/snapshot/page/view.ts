import type { Observation, UiNode } from "../../core/observation.js";
import { wording } from "../identity.js";
import { type Tree, treeOf } from "../tree.js";
import { pageAddress, patternOf } from "./addresses.js";

/** What is in these is the same from page to page. */
const FRAME_ROLES = new Set(["banner", "navigation", "complementary", "contentinfo", "menubar"]);
const DIALOG_ROLES = new Set(["dialog", "alertdialog"]);

interface PageRegion {
  /** In the app's frame: its header, navigation or footer. */
  framing: boolean;
  inMain: boolean;
  /** Names the dialog around it. */
  dialog?: string;
}

/** An observation as the scout reads it. */
export class PageView {
  readonly tree: Tree;
  /** The address without its place within the page, where there is one. */
  readonly address?: string;
  /** The same for screens that differ only in which record they show, or in what is open on them. */
  readonly page: string;
  /** What is not hidden or behind a modal. */
  readonly nodes: UiNode[];
  readonly heading: string;
  private readonly regions = new Map<string | undefined, PageRegion>();

  constructor(readonly observation: Observation) {
    this.tree = treeOf(observation);
    this.nodes = observation.nodes.filter((node) => node.visibility !== "hidden" && node.visibility !== "blocked");
    for (const node of observation.nodes) this.regions.set(node.handle, this.regionFrom(node));
    this.heading = observation.nodes.find((node) => node.role === "heading" && !this.isFraming(node))?.name ?? "";
    this.address = observation.url ? pageAddress(observation.url) : undefined;
    this.page = this.address ? patternOf(this.address) : wording(`${observation.title} ${this.heading}`);
  }

  get hasModal(): boolean {
    const isInFront = (node: UiNode): boolean =>
      node.role === "listbox" && this.observation.nodes.some(({ visibility }) => visibility === "blocked");
    return this.nodes.some(
      (node) => node.modal || DIALOG_ROLES.has(node.role) || node.role === "menu" || isInFront(node),
    );
  }

  isFraming(node: UiNode): boolean {
    return this.regions.get(node.handle)?.framing ?? false;
  }

  /** Where a control's name is its own: on this page, in one dialog, or in the frame of all pages. */
  scopeOf(node: UiNode): string {
    const { framing, dialog } = this.regions.get(node.handle) ?? {};
    return dialog === undefined ? (framing ? "frame" : this.page) : `dialog ${dialog}`;
  }

  private regionFrom(node: UiNode): PageRegion {
    const outer = this.regions.get(node.parent) ?? { framing: false, inMain: false };
    if (node.modal || DIALOG_ROLES.has(node.role)) {
      return { framing: false, inMain: true, dialog: wording(node.name || this.tree.textInside(node, 3)) };
    }
    if (node.role === "main" || node.role === "article") return { ...outer, inMain: true };
    const frames = FRAME_ROLES.has(node.role) || (node.role === "tablist" && !this.observation.url);
    return frames && !outer.inMain ? { ...outer, framing: true } : outer;
  }
}

/** What a control is called, or failing that, the best hint of what it is. */
export const labelOf = (node: UiNode): string =>
  node.name || node.text || node.placeholder || node.description || node.testId || node.id || "";

/** The same for a control whatever its counters say. */
export const signatureOf = (node: UiNode): string => `${node.role} ${wording(labelOf(node).slice(0, 80))}`;
