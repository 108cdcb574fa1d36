import { setTimeout as sleep } from "node:timers/promises";
import { area, type Box, centre, contains, overlapArea, type Point } from "../../../src/core/geometry.js";
import type { Observation, UiNode } from "../../../src/core/observation.js";
import { Undelivered } from "../delivery.js";
import { HandleTracker } from "../handles.js";
import { flatten } from "../native/flatten.js";
import type { DeviceState, TouchDevice, TouchInput } from "./device.js";

/** Tools round frames differently, so boxes that overlap by this share are the same. */
const SAME_BOX = 0.9;
/** The waits before a degenerate tree is read again. */
const RETRY_MS = [150, 400, 900];

/** A placeholder is one short line. */
const PLACEHOLDER = /^.{1,80}$/;

/** A device's state as an observation whose handles are stable. */
export interface TouchScreen {
  state: DeviceState;
  /** With hidden nodes too. */
  observation: Observation;
  /** By handle: the part of the node that is not scrolled away or beneath a bar. */
  showing: Map<string, Box | undefined>;
}

export const sameBox = (a: Box, b: Box): boolean => overlapArea(a, b) > SAME_BOX * Math.max(area(a), area(b));

export function nodeIn({ observation }: TouchScreen, handle: string | undefined): UiNode | undefined {
  return observation.nodes.find((node) => node.handle === handle);
}

/** The node and its ancestors. */
export function ancestry(screen: TouchScreen, node: UiNode | undefined): UiNode[] {
  return node ? [node, ...ancestry(screen, nodeIn(screen, node.parent))] : [];
}

/** What a touch at a point would reach, then its ancestors. */
export function hitAt(screen: TouchScreen, point: Point): UiNode[] {
  const under = screen.observation.nodes.filter((node) => {
    const part = screen.showing.get(node.handle);
    return node.visibility === "visible" && part && contains(part, point);
  });
  const smallest = (nodes: UiNode[]) => nodes.toSorted((a, b) => area(b.box) - area(a.box)).at(-1);
  return ancestry(screen, smallest(under.filter((node) => node.actionable)) ?? smallest(under));
}

/** Until a field has been emptied, its text may be its placeholder, so it is reported as both. */
function findPlaceholder(field: UiNode, known: string | undefined): void {
  if (known) Object.assign(field, { placeholder: known, value: field.value === known ? "" : field.value });
  else if (known === undefined && field.value && !field.secure && PLACEHOLDER.test(field.value))
    field.placeholder = field.value;
}

export const mayBeEmpty = ({ value, placeholder }: UiNode): boolean => Boolean(value) && value === placeholder;

/** Keeps the latest screen of a device, and what earlier screens have shown. */
export class ScreenTracker {
  private readonly handles = new HandleTracker();
  private readonly alertHandles = new HandleTracker();
  private title = "";
  private latest: TouchScreen | undefined;
  /** The app's nodes when it was last seen with no system alert over it. */
  private uncovered: UiNode[] = [];
  /** By handle: what a field showed once it had been emptied, where the tool reports a placeholder as the text. */
  readonly hints = new Map<string, string>();
  /** The field that was last tapped, which has to stand in for the focus where a tree does not show it. */
  tappedField: string | undefined;

  constructor(private readonly device: TouchDevice) {}

  get input(): TouchInput {
    return this.device.input;
  }

  async current(): Promise<TouchScreen> {
    return this.latest ?? this.refresh();
  }

  async refresh(): Promise<TouchScreen> {
    // An app that gave no tree last time, such as a game, is read once, without retries.
    const waits = this.latest?.observation.degenerate ? [] : RETRY_MS;
    let screen = this.screenOf(await this.device.read());
    for (const wait of waits) {
      if (!screen.observation.degenerate) break;
      await sleep(wait);
      screen = this.screenOf(await this.device.read());
    }
    this.latest = screen;
    return screen;
  }

  /** The node with this handle on the latest screen. */
  async node(handle: string): Promise<UiNode> {
    const node = nodeIn(await this.current(), handle);
    if (node) return node;
    throw new Undelivered({ status: "stale", detail: "The element is no longer on the screen." });
  }

  forget(): void {
    this.handles.forget();
    this.latest = undefined;
  }

  private screenOf(state: DeviceState): TouchScreen {
    const { presence, presenceDetail, viewport, scale, insets, tree, dialog, focus, problem } = state;
    // A screen that shows nothing of the app is no evidence that its title has changed.
    const showsNothing = presence !== "running" || !tree?.elements.length;
    const title = (showsNothing ? this.title : tree.title) || state.appName;
    this.title = title;
    const flat = tree && presence === "running" ? flatten(tree, viewport, insets) : { nodes: [], showing: [] };
    let nodes = this.handles.assign(flat.nodes, title);
    const showing = new Map(nodes.map((node, index) => [node.handle, flat.showing[index]]));
    for (const node of nodes.filter((each) => each.editable)) {
      if (focus && sameBox(focus, node.box) && contains(focus, centre(node.box))) node.focused = true;
      if (tree?.hidesPlaceholders) findPlaceholder(node, this.hints.get(node.handle));
    }
    if (dialog) {
      // Some tools show only the alert. The app is still beneath it, as it was last seen.
      const beneath = (tree ? nodes : this.uncovered).filter((node) => node.visibility !== "hidden");
      const own = (state.dialogButtons ?? []).map(({ name, box, id }, index): UiNode => {
        return { handle: String(index), role: "button", name, box, id, actionable: true, visibility: "visible" };
      });
      const buttons = this.alertHandles.assign(own, dialog.message);
      for (const { handle, box } of buttons) showing.set(handle, box);
      nodes = [...beneath.map((node): UiNode => ({ ...node, visibility: "blocked" })), ...buttons];
    } else this.uncovered = nodes;
    const observation: Observation = { presence, presenceDetail, title, viewport, scale, insets, nodes, dialog };
    if (tree?.keyboard && presence === "running") observation.keyboard = tree.keyboard;
    if (presence === "running" && !dialog && !nodes.some((node) => node.visibility !== "hidden")) {
      Object.assign(observation, { degenerate: true, skipped: [`the tree (${problem ?? "it was empty"})`] });
    }
    return { state, observation, showing };
  }
}
