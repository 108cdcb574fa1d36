import { scaleBox, shift } from "../../../src/core/geometry.js";
import type { Observation } from "../../../src/core/observation.js";
import { HandleTracker } from "../../shared/handles.js";
import { poll } from "../../shared/poll.js";
import { pixelsOf } from "../../shared/touch/picture.js";
import type { AppProcess } from "../app-process.js";
import { NoResponse } from "../bridge.js";
import { captureWindow, type DesktopWindow } from "../cua.js";
import type { Desktop } from "../find-app.js";
import type { RawElement } from "../protocol.js";
import { nameOf, optionsOf } from "./describe.js";
import { entriesOf, hasOpenMenu, type NodeEntry } from "./nodes.js";
import { PanelFinder } from "./panels.js";
import { measuresFromWindow, placementOf, type WindowPlacement } from "./placement.js";
import { blockOutside, nameFields } from "./relations.js";
import { TreeReader } from "./tree-reader.js";
import { type AppWindow, isModal, pairWindows, titleOf, unlistedWindows, WindowTracker } from "./windows.js";

/** The app at one moment, with all that an action needs. Its elements are valid until the next snapshot. */
export interface WindowSnapshot {
  observation: Observation;
  appWindow: AppWindow;
  appWindows: AppWindow[];
  /** Every window of every app. */
  allWindows: DesktopWindow[];
  placement: WindowPlacement;
  entries: NodeEntry[];
  /** The window is a dialog that keeps its app from answering accessibility. */
  blocksAccessibility?: boolean;
}

/** It has no window if the app shows none, or does not answer. */
export type AppSnapshot = WindowSnapshot | { observation: Observation; appWindow?: undefined };

/** How long an app may take to answer before it counts as frozen. The wait is shorter once it has frozen. */
const NO_RESPONSE_MS = { first: 7000, again: 2500 };
/** A window closes a moment before its app ends, or before the next one opens. */
const NO_WINDOW_MS = 2500;
const NO_TREE = "the window's accessibility tree: the app offers none, or is held up in a dialog";

/** Takes snapshots of the app's current window. */
export class AppReader {
  readonly tracker = new WindowTracker();
  private readonly handles = new HandleTracker();
  private readonly panels?: PanelFinder;
  private last?: WindowSnapshot;
  private unresponsive = false;
  private windowless = false;
  /** A dialog that keeps its app from answering accessibility. */
  private blockingDialog?: number;
  private pixelRatio?: { key: string; pixels: number };

  constructor(
    private readonly desktop: Desktop,
    private readonly app: AppProcess,
    private readonly displayScale: number,
  ) {
    const { panels } = desktop.system;
    this.panels = panels && new PanelFinder(app.pid, panels);
  }

  async refresh(all = false): Promise<AppSnapshot> {
    const timeoutMs = this.windowless ? 0 : NO_WINDOW_MS;
    const snapshot = await poll(() => this.tryRefresh(all), { timeoutMs, everyMs: 100 });
    this.windowless = !snapshot;
    return (
      snapshot ?? this.without("running", { degenerate: true, skipped: ["everything: the app has no window open"] })
    );
  }

  private without(presence: Observation["presence"], facts: Partial<Observation>): AppSnapshot {
    const { title = "", viewport = { width: 1, height: 1 }, scale = 1, windowOrigin } = this.last?.observation ?? {};
    return { observation: { presence, title, viewport, scale, windowOrigin, nodes: [], ...facts } };
  }

  private async unlessRunning(): Promise<AppSnapshot | undefined> {
    const state = await this.app.state();
    if (state === "running") return undefined;
    if (state === "stopped") return this.without("frozen", { presenceDetail: "its process is stopped" });
    const { crashed, detail } = await this.app.exitStatus();
    return this.without(crashed ? "crashed" : "exited", { presenceDetail: detail });
  }

  private async tryRefresh(all: boolean): Promise<AppSnapshot | undefined> {
    const stopped = await this.unlessRunning();
    if (stopped) return stopped;
    try {
      const view = await this.read(all);
      this.unresponsive = false;
      // An app that dies while it is read leaves half a tree.
      return (await this.unlessRunning()) ?? view;
    } catch (error) {
      const ended = await this.unlessRunning();
      if (ended) return ended;
      if (!(error instanceof NoResponse)) throw error;
      this.unresponsive = true;
      const known = this.last?.allWindows.map(({ id }) => id);
      this.blockingDialog =
        known && (await this.windows()).own.find(({ id, onScreen }) => onScreen && !known.includes(id))?.id;
      return this.blockingDialog ? this.read(all) : this.without("frozen", { presenceDetail: "it does not answer" });
    }
  }

  private async windows(): Promise<{ allWindows: DesktopWindow[]; own: DesktopWindow[] }> {
    const allWindows = await this.desktop.system.windows(this.desktop.bridge);
    return { allWindows, own: allWindows.filter(({ pid, isShell }) => pid === this.app.pid && !isShell) };
  }

  private async read(all: boolean): Promise<WindowSnapshot | undefined> {
    const { bridge, system } = this.desktop;
    const timeoutMs = this.unresponsive ? NO_RESPONSE_MS.again : NO_RESPONSE_MS.first;
    const { allWindows, own } = await this.windows();
    const blockingDialog = own.find(({ id, onScreen }) => id === this.blockingDialog && onScreen);
    const tops = blockingDialog ? [] : await bridge.call("tops", { pid: this.app.pid }, timeoutMs);
    const unlisted = own.length === 0 && system.hidesWindows;
    const listed = unlisted
      ? unlistedWindows(tops, this.app.pid, this.displayScale)
      : pairWindows(own, tops, this.displayScale, this.panels !== undefined);
    const appWindows = (await this.panels?.addTo(listed, tops)) ?? listed;
    const appWindow = blockingDialog ? { window: blockingDialog } : this.tracker.follow(appWindows);
    if (!appWindow) return undefined;

    const treeReader = new TreeReader(this.desktop, all, timeoutMs);
    const fill = (element: RawElement) => treeReader.fill(element);
    const top = appWindow.top && {
      ...(await fill(appWindow.top)),
      name: titleOf(appWindow),
      modal: isModal(appWindow),
    };
    const placement = placementOf(appWindow.window, top, this.displayScale, system.usesPoints);
    // A context menu stands beside the windows, alone or in a bare window of its own.
    const loose = tops.filter(
      (each) => each.visible && each.bounds && !appWindows.some((paired) => paired.top === each),
    );
    for (const each of await Promise.all(loose.filter(({ role, name }) => role === "menu" || !name).map(fill))) {
      top?.children.push(...[each, ...each.children].filter(({ role }) => role === "menu").slice(0, 1));
    }
    const entries = top ? await this.entriesIn(top, appWindow, placement, all) : [];

    const observation: Observation = {
      presence: "running",
      title: titleOf(appWindow),
      viewport: placement.viewport,
      scale: await this.pixelsToPoint(appWindow.window, placement),
      windowOrigin: unlisted ? undefined : placement.origin,
      nodes: entries.map(({ node }) => node),
    };
    if (appWindows.length > 1) {
      observation.windows = appWindows.map((each) => ({
        id: String(each.window.id),
        title: titleOf(each),
        active: each === appWindow,
      }));
    }
    if (entries.length === 0) Object.assign(observation, { degenerate: true, skipped: [NO_TREE] });
    else if (treeReader.skipped.size > 0) observation.skipped = [...treeReader.skipped];
    this.last = {
      observation,
      appWindow: { ...appWindow, top },
      appWindows,
      allWindows,
      placement,
      entries,
      blocksAccessibility: blockingDialog !== undefined,
    };
    return this.last;
  }

  private async entriesIn(
    top: RawElement,
    { window }: AppWindow,
    placement: WindowPlacement,
    all: boolean,
  ): Promise<NodeEntry[]> {
    const { bridge, system } = this.desktop;
    const real = measuresFromWindow(top) && hasOpenMenu(top) ? (await captureWindow(bridge, window)).popups : [];
    const popups = real.map((box) =>
      scaleBox(shift(box, -window.bounds.x, -window.bounds.y), 1 / placement.unitsPerPoint),
    );
    const entries = entriesOf(top, placement, { all, popups });
    nameFields(entries);
    blockOutside(entries);
    const unread = entries.filter(
      ({ node }) => node.options && node.value === undefined && node.visibility !== "hidden",
    );
    for (const { node, element } of unread) {
      const option = optionsOf(element)[(await system.extras?.chosen(element)) ?? -1];
      if (option) node.value = nameOf(option);
    }
    // Listing the hidden nodes must not change the handles of those that show.
    const shown = entries.filter(({ node }) => node.visibility !== "hidden");
    const lasting = this.handles.assign(
      shown.map(({ node }) => node),
      top.name,
    );
    const handles = new Map(shown.map(({ node }, index) => [node.handle, lasting[index]?.handle]));
    const handleOf = (place: string) => handles.get(place) ?? `hidden-${place}`;
    for (const { node } of entries) {
      node.handle = handleOf(node.handle);
      if (node.parent) node.parent = handleOf(node.parent);
    }
    return entries;
  }

  /** Where windows are measured in points, only a screenshot shows the pixel ratio of their display. */
  private async pixelsToPoint(window: DesktopWindow, { unitsPerPoint }: WindowPlacement): Promise<number> {
    if (!this.desktop.system.usesPoints) return unitsPerPoint;
    const key = JSON.stringify([window.id, window.bounds]);
    if (this.pixelRatio?.key !== key) {
      const { png } = await captureWindow(this.desktop.bridge, window);
      const pixels = png ? pixelsOf(png).width / window.bounds.width : (this.pixelRatio?.pixels ?? 1);
      this.pixelRatio = { key, pixels };
    }
    return this.pixelRatio.pixels;
  }
}
