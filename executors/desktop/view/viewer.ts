import { scaleBox, shift } from "../../../src/core/geometry.js";
import type { Observation } from "../../../src/core/observation.js";
import { HandleTracker } from "../../shared/handles.js";
import { poll } from "../../shared/poll.js";
import { pixelsOf } from "../../shared/touch/picture.js";
import type { AppProcess } from "../app-process.js";
import { Silence } from "../bridge.js";
import { type DeskWindow, photograph } from "../desk.js";
import type { Desktop } from "../find-app.js";
import type { RawElement } from "../protocol.js";
import { nameOf, optionsOf } from "./describe.js";
import { type Entry, entriesOf, hasOpenMenu } from "./nodes.js";
import { Follower, isModal, type Pane, pairWindows, titleOf } from "./panes.js";
import { measuresFromWindow, type Placement, placementOf } from "./placement.js";
import { Reading } from "./reading.js";
import { blockOutside, nameFields } from "./relations.js";

/** One look at the app, with all that an action needs. Its elements hold until the next look. */
export interface View {
  observation: Observation;
  pane: Pane;
  panes: Pane[];
  /** Every window of every app. */
  desk: DeskWindow[];
  placement: Placement;
  entries: Entry[];
  /** The window is a dialog that keeps its app from answering accessibility. */
  heldUp?: boolean;
}

/** A look at an app that shows nothing, or does not answer. */
export type Sight = View | { observation: Observation; pane?: undefined };

/** How long an app may be silent before it counts as frozen; less once it has been. */
const SILENCE_MS = { first: 7000, again: 2500 };
/** A window closes a moment before its app ends, or before the next one opens. */
const NO_WINDOW_MS = 2500;
const NO_TREE = "the window's accessibility tree: the app offers none, or is held up in a dialog";

/** Reads the app. */
export class Viewer {
  readonly follower = new Follower();
  private readonly handles = new HandleTracker();
  private last?: View;
  private silent = false;
  private windowless = false;
  /** A dialog that keeps its app from answering accessibility. */
  private mute?: number;
  private sharpness?: { key: string; pixels: number };

  constructor(
    private readonly desktop: Desktop,
    private readonly app: AppProcess,
    private readonly displayScale: number,
  ) {}

  async look(all = false): Promise<Sight> {
    const timeoutMs = this.windowless ? 0 : NO_WINDOW_MS;
    const sight = await poll(() => this.tryLook(all), { timeoutMs, everyMs: 100 });
    this.windowless = !sight;
    return sight ?? this.without("running", { degenerate: true, skipped: ["everything: the app has no window open"] });
  }

  private without(presence: Observation["presence"], facts: Partial<Observation>): Sight {
    const { title = "", viewport = { width: 1, height: 1 }, scale = 1, windowOrigin } = this.last?.observation ?? {};
    return { observation: { presence, title, viewport, scale, windowOrigin, nodes: [], ...facts } };
  }

  private async unlessRunning(): Promise<Sight | undefined> {
    const state = await this.app.state();
    if (state === "running") return undefined;
    if (state === "stopped") return this.without("frozen", { presenceDetail: "its process is stopped" });
    const { crashed, detail } = await this.app.howItEnded();
    return this.without(crashed ? "crashed" : "exited", { presenceDetail: detail });
  }

  private async tryLook(all: boolean): Promise<Sight | undefined> {
    const stopped = await this.unlessRunning();
    if (stopped) return stopped;
    try {
      const view = await this.read(all);
      this.silent = false;
      // An app that dies while it is read leaves half a tree.
      return (await this.unlessRunning()) ?? view;
    } catch (error) {
      const ended = await this.unlessRunning();
      if (ended) return ended;
      if (!(error instanceof Silence)) throw error;
      this.silent = true;
      const known = this.last?.desk.map(({ id }) => id);
      this.mute = known && (await this.windows()).own.find(({ id, onScreen }) => onScreen && !known.includes(id))?.id;
      return this.mute ? this.read(all) : this.without("frozen", { presenceDetail: "it does not answer" });
    }
  }

  private async windows(): Promise<{ desk: DeskWindow[]; own: DeskWindow[] }> {
    const desk = await this.desktop.system.windows(this.desktop.bridge);
    return { desk, own: desk.filter(({ pid, furniture }) => pid === this.app.pid && !furniture) };
  }

  private async read(all: boolean): Promise<View | undefined> {
    const { bridge, system } = this.desktop;
    const patience = this.silent ? SILENCE_MS.again : SILENCE_MS.first;
    const { desk, own } = await this.windows();
    const mute = own.find(({ id, onScreen }) => id === this.mute && onScreen);
    const tops = mute ? [] : await bridge.call("tops", { pid: this.app.pid }, patience);
    const unlisted = own.length === 0 && system.hidesWindows;
    const panes = unlisted ? this.standIns(tops) : pairWindows(own, tops, this.displayScale);
    const pane = mute ? { window: mute } : this.follower.follow(panes);
    if (!pane) return undefined;

    const reading = new Reading(this.desktop, all, patience);
    const fill = (element: RawElement) => reading.fill(element);
    const top = pane.top && { ...(await fill(pane.top)), name: titleOf(pane), modal: isModal(pane) };
    const placement = placementOf(pane.window, top, this.displayScale, system.oneUnit);
    // A context menu stands beside the windows, alone or in a bare window of its own.
    const loose = tops.filter((each) => each.visible && each.bounds && !panes.some((paired) => paired.top === each));
    for (const each of await Promise.all(loose.filter(({ role, name }) => role === "menu" || !name).map(fill))) {
      top?.children.push(...[each, ...each.children].filter(({ role }) => role === "menu").slice(0, 1));
    }
    const entries = top ? await this.entriesIn(top, pane, placement, all) : [];

    const observation: Observation = {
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
    if (entries.length === 0) Object.assign(observation, { degenerate: true, skipped: [NO_TREE] });
    else if (reading.skipped.size > 0) observation.skipped = [...reading.skipped];
    this.last = { observation, pane: { ...pane, top }, panes, desk, placement, entries, heldUp: mute !== undefined };
    return this.last;
  }

  /** Panes for windows that the desk does not list. */
  private standIns(tops: readonly RawElement[]): Pane[] {
    return tops.flatMap((top, index) => {
      if (!top.visible || !top.bounds || top.role === "menu") return [];
      const bounds = scaleBox(top.bounds, this.displayScale);
      return {
        top,
        window: { id: index - tops.length, pid: this.app.pid, app: "", title: top.name, bounds, onScreen: true },
      };
    });
  }

  private async entriesIn(top: RawElement, { window }: Pane, placement: Placement, all: boolean): Promise<Entry[]> {
    const { bridge, system } = this.desktop;
    const real = measuresFromWindow(top) && hasOpenMenu(top) ? (await photograph(bridge, window)).popups : [];
    const popups = real.map((box) => scaleBox(shift(box, -window.bounds.x, -window.bounds.y), 1 / placement.deskScale));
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

  /** Where the desk counts in points, only a picture tells how sharp the window's display is. */
  private async pixelsToPoint(window: DeskWindow, { deskScale }: Placement): Promise<number> {
    if (!this.desktop.system.oneUnit) return deskScale;
    const key = JSON.stringify([window.id, window.bounds]);
    if (this.sharpness?.key !== key) {
      const { png } = await photograph(this.desktop.bridge, window);
      const pixels = png ? pixelsOf(png).width / window.bounds.width : (this.sharpness?.pixels ?? 1);
      this.sharpness = { key, pixels };
    }
    return this.sharpness.pixels;
  }
}
