// Which of an app's windows is current: the one asked for, or a dialog or new window that has opened since.
import { area, centre, scaleBox } from "../../../src/core/geometry.js";
import { fold, quote } from "../../../src/core/text.js";
import type { DesktopWindow } from "../cua.js";
import type { RawElement } from "../protocol.js";

/** A window that is smaller, in square units, is a helper with nothing for a user in it. */
export const MIN_WINDOW_AREA = 2500;
/** Caps a distance, so that windows with no bounds can still be ranked by title. */
const FAR_APART = 1000;
/** A toolkit that cannot tell where its window is reports 0,0. Its offset then counts as this much at most. */
const UNKNOWN_OFFSET = 20;

/** An entry of the window list, with the top-level accessibility element of the same window. */
export interface AppWindow {
  window: DesktopWindow;
  top?: RawElement;
}

/** A title bar and borders account for this much difference, in points. */
const SAME_PLACE = 150;

export const titleOf = ({ window, top }: AppWindow): string => window.title || top?.name || "";
export const isModal = ({ window, top }: AppWindow): boolean => window.onScreen && Boolean(window.modal || top?.modal);

function distance(window: DesktopWindow, { bounds }: RawElement, scale: number): number {
  if (!bounds) return Infinity;
  const gaps = [...new Set([scale, scale * scale, 1, 2])].map((by) => {
    const own = scaleBox(bounds, by);
    const [a, b] = [centre(own), centre(window.bounds)];
    const size = Math.abs(own.width - window.bounds.width) + Math.abs(own.height - window.bounds.height);
    const offset = Math.hypot(a.x - b.x, a.y - b.y);
    return size + (bounds.x === 0 && bounds.y === 0 ? Math.min(UNKNOWN_OFFSET, offset) : offset);
  });
  return Math.min(...gaps) / scale;
}

/** The libraries share no window id, so windows are paired by title and place. Oldest first. */
export function pairWindows(
  windows: readonly DesktopWindow[],
  tops: readonly RawElement[],
  scale: number,
  hidesPanels = false,
): AppWindow[] {
  const pairs = windows
    .flatMap((window) =>
      tops.map((top) => {
        const gap = distance(window, top, scale);
        const named = top.name !== "" && top.name === window.title;
        const lone = !hidesPanels && windows.length === 1 && tops.length === 1;
        const likely = named || lone || (window.onScreen && gap < SAME_PLACE);
        const cost = Math.min(gap, FAR_APART) + (named ? 0 : SAME_PLACE) + (window.onScreen ? 0 : 1);
        return { window, top, likely, cost };
      }),
    )
    .filter((pair) => pair.likely && pair.top.role !== "menu" && pair.top.role !== "tooltip")
    .sort((a, b) => a.cost - b.cost);
  const appWindows: AppWindow[] = [];
  for (const { window, top } of pairs) {
    if (!appWindows.some((appWindow) => appWindow.window === window || appWindow.top === top))
      appWindows.push({ window, top });
  }
  // A window with no element is a helper or a sheet. If none has an element, all the windows on screen are used.
  const bare = windows
    .filter((window) => window.onScreen && area(window.bounds) > MIN_WINDOW_AREA)
    .map((window) => ({ window }));
  return (appWindows.length > 0 ? appWindows : bare).sort((a, b) => a.window.id - b.window.id);
}

/** Makes windows from accessibility's top-level elements, for an app that the window list leaves out. */
export function unlistedWindows(tops: readonly RawElement[], pid: number, scale: number): AppWindow[] {
  return tops.flatMap((top, index) => {
    if (!top.visible || !top.bounds || top.role === "menu") return [];
    const bounds = scaleBox(top.bounds, scale);
    return { top, window: { id: index - tops.length, pid, app: "", title: top.name, bounds, onScreen: true } };
  });
}

/** The window with this title or number (from 1), or the reason why there is not exactly one. */
export function pickWindow(appWindows: readonly AppWindow[], which: string): AppWindow | string {
  const exact = appWindows.filter((appWindow) => fold(titleOf(appWindow)) === fold(which));
  const placed = /^\d+$/.test(which) ? appWindows.slice(Number(which) - 1, Number(which)) : [];
  const partial = /^\d+$/.test(which)
    ? []
    : appWindows.filter((appWindow) => fold(titleOf(appWindow)).includes(fold(which)));
  const matches = [placed, exact, partial].find((each) => each.length > 0) ?? [];
  if (matches[0] && matches.length === 1) return matches[0];
  const listed = (matches.length > 0 ? matches : appWindows).map(
    (appWindow) => `${appWindows.indexOf(appWindow) + 1} ${quote(titleOf(appWindow), 60)}`,
  );
  const problem = matches.length > 0 ? `${matches.length} windows match` : "no window matches";
  return `${problem} ${quote(which)}; there ${listed.length === 1 ? "is" : "are"} ${listed.join(", ") || "none"}`;
}

/** A palette floats over the window that it serves, and that window is the one that is meant. */
const rank = (appWindow: AppWindow): number =>
  appWindow.window.isPanel ? (isModal(appWindow) ? Number.MAX_SAFE_INTEGER : -1) : (appWindow.window.z ?? 0);

const nearest = (appWindows: readonly AppWindow[]): AppWindow | undefined =>
  appWindows.toSorted((a, b) => Number(a.window.onScreen) - Number(b.window.onScreen) || rank(a) - rank(b)).at(-1);

export class WindowTracker {
  /** The windows that have been current, the latest last. */
  private trail: number[] = [];
  private known?: Set<number>;

  switchTo({ window }: AppWindow): void {
    this.trail = [...this.trail.filter((id) => id !== window.id), window.id];
  }

  /** A modal dialog comes first, then a window that has just opened, then the last one that is still there. */
  follow(appWindows: readonly AppWindow[]): AppWindow | undefined {
    const { known } = this;
    const opened = known && nearest(appWindows.filter(({ window }) => window.onScreen && !known.has(window.id)));
    this.known = new Set(appWindows.map(({ window }) => window.id));
    if (opened) this.switchTo(opened);
    const last = this.trail.map((id) => appWindows.find(({ window }) => window.id === id)).findLast(Boolean);
    const chosen = last ?? nearest(appWindows);
    if (chosen && !last) this.switchTo(chosen);
    return nearest(appWindows.filter(isModal)) ?? chosen;
  }
}
