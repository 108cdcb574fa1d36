import { addressOf, type DesktopWindow } from "./cua.js";
import type { Desktop } from "./find-app.js";

/** A window that takes the focus within this time of an action is attributed to that action. */
const WATCH_MS = 10_000;

/** A window manager may give the focus to a window that the app opens. This hands it back to the user's window. */
export class FocusRestorer {
  private watch?: { owner: DesktopWindow; known: Set<number>; until: number };

  constructor(private readonly desktop: Desktop) {}

  /** Call before anything that may open a window. `pid` is the app, where it runs already. */
  async note(allWindows: readonly DesktopWindow[], pid?: number): Promise<void> {
    const focused = await this.desktop.system.focusedWindow(this.desktop.bridge);
    const owner = allWindows.find((window) => window.id === focused && window.pid !== pid);
    this.watch = owner && { owner, known: new Set(allWindows.map(({ id }) => id)), until: Date.now() + WATCH_MS };
  }

  /** The focus is about to be moved on purpose. */
  release(): void {
    this.watch = undefined;
  }

  /** A window that was there before may have been clicked by the user, and keeps the focus unless `any` is set. */
  async restore(allWindows: readonly DesktopWindow[], pid: number, any = false): Promise<void> {
    const { watch } = this;
    if (!watch || Date.now() > watch.until) return;
    const suspects = allWindows.filter((window) => window.pid === pid && (any || !watch.known.has(window.id)));
    const focused = suspects.length > 0 ? await this.desktop.system.focusedWindow(this.desktop.bridge) : undefined;
    if (focused === undefined || !suspects.some(({ id }) => id === focused)) return;
    watch.known.add(focused);
    await this.desktop.bridge.call("tool", { name: "bring_to_front", args: addressOf(watch.owner) });
  }
}
