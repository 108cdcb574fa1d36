// Adds the floating and modal panels that accessibility knows and the window list leaves out.
import { area, type Box, encloses } from "../../../src/core/geometry.js";
import type { DesktopWindow } from "../cua.js";
import type { RawElement } from "../protocol.js";
import { type AppWindow, MIN_WINDOW_AREA } from "./windows.js";

const isPanel = ({ role, name, modal, visible, bounds }: RawElement, hasOthers: boolean): boolean =>
  visible &&
  /^(window|dialog|alert)$/.test(role) &&
  bounds !== undefined &&
  area(bounds) > MIN_WINDOW_AREA &&
  // Beside other windows, a plain one with no title only holds a menu or a list of suggestions.
  (name !== "" || modal === true || role !== "window" || !hasOthers);

export class PanelFinder {
  /** By role and title, for the panels that the system does not list either. These ids are negative. */
  private readonly ids = new Map<string, number>();

  constructor(
    private readonly pid: number,
    private readonly list: () => Promise<DesktopWindow[]>,
  ) {}

  async addTo(appWindows: AppWindow[], tops: readonly RawElement[]): Promise<AppWindow[]> {
    const paired = appWindows.filter(({ top }) => top);
    const loose = tops.filter((top) => isPanel(top, paired.length > 0) && !paired.some((each) => each.top === top));
    if (loose.length === 0) return appWindows;
    const listed = (await this.list()).filter(({ pid }) => pid === this.pid);
    const panels = loose.map((top, index) => {
      const bounds = top.bounds as Box;
      const known = listed.find((each) => encloses(each.bounds, bounds, 2) && encloses(bounds, each.bounds, 2));
      const twins = loose.slice(0, index).filter(({ name }) => name === top.name).length;
      const window = known ?? { id: this.idOf(`${top.role} ${twins} ${top.name}`), pid: this.pid, app: "", bounds };
      return { top, window: { ...window, title: top.name, onScreen: true, isPanel: true } };
    });
    return [...paired, ...panels];
  }

  private idOf(key: string): number {
    const id = this.ids.get(key) ?? -1 - this.ids.size;
    this.ids.set(key, id);
    return id;
  }
}
