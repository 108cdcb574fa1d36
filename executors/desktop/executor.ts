import pLimit from "p-limit";
import type { ExactAction } from "../../src/core/action.js";
import type {
  Capabilities,
  CaptureOptions,
  Delivery,
  Executor,
  ObserveOptions,
  PerformOptions,
  TargetInfo,
} from "../../src/core/executor.js";
import type { Capture, Observation } from "../../src/core/observation.js";
import type { Answer, QueryHandlers } from "../../src/core/queries.js";
import { DELIVERED } from "../shared/delivery.js";
import type { ActionContext } from "./actions/context.js";
import { menuCommands } from "./actions/menu.js";
import { perform, VERBS } from "./actions/perform.js";
import type { AppProcess } from "./app-process.js";
import { NoResponse } from "./bridge.js";
import type { DesktopWindow } from "./cua.js";
import type { Desktop } from "./find-app.js";
import type { FocusRestorer } from "./focus-restorer.js";
import type { AppReader, AppSnapshot } from "./view/app-reader.js";
import { capture } from "./view/capture.js";
import { isModal } from "./view/windows.js";

/** An app that is ready to be driven. */
export interface AttachedApp {
  app: AppProcess;
  reader: AppReader;
}

/** A snapshot is reused for this long, while no input is sent and the windows stay as they are. */
const FRESH_MS = 2000;
/** Closed menus are most of an app's tree, so their list is read again only after this many actions. */
const MENU_ACTIONS = 10;
const takesFocus = (action: ExactAction): boolean =>
  action.verb === "cursorclick" || (action.verb === "window" && action.op === "raise");

export class DesktopExecutor implements Executor {
  readonly capabilities: Capabilities;
  /** The worker keeps the elements of the latest snapshot only, so calls run one at a time. */
  private readonly serially = pLimit(1);
  private readonly caret: ActionContext["caret"] = {};
  private latest?: { snapshot: AppSnapshot; at: number };
  private menus?: { window: number; at: number; commands: Answer<"menus"> };
  private actions = 0;

  readonly queries: QueryHandlers = {
    events: async ({ from }) => ({
      events: this.attached.app.events.slice(from),
      next: this.attached.app.events.length,
    }),
    menus: () =>
      this.serially(async () => {
        const view = await this.recent();
        if (!view.appWindow || isModal(view.appWindow)) return [];
        const { id } = view.appWindow.window;
        if (this.menus?.window !== id || this.actions - this.menus.at >= MENU_ACTIONS)
          this.menus = { window: id, at: this.actions, commands: await menuCommands({ ...this.desktop, view }) };
        return this.menus.commands;
      }),
    source: () => this.serially(async () => JSON.stringify((await this.refresh(true)).appWindow?.top ?? null, null, 1)),
  };

  /** `relaunch` is given for an app that proofwalk started. One that the user started is never ended. */
  constructor(
    readonly info: TargetInfo,
    private readonly desktop: Desktop,
    private readonly focus: FocusRestorer,
    private attached: AttachedApp,
    private readonly relaunch?: () => Promise<AttachedApp>,
  ) {
    const verbs = relaunch ? [...VERBS, "restart" as const] : VERBS;
    this.capabilities = { surface: "desktop", verbs, touch: false, fullCapture: false, userFiles: true };
  }

  private async refresh(all = false): Promise<AppSnapshot> {
    const { app, reader } = this.attached;
    const snapshot = await reader.refresh(all);
    this.latest = all ? undefined : { snapshot, at: Date.now() };
    if (!snapshot.appWindow) return snapshot;
    this.desktop.system.noticeDialogs?.(snapshot.appWindows.filter(isModal).map(({ window }) => window.id));
    await this.focus.restore(snapshot.allWindows, app.pid);
    return snapshot;
  }

  private async recent(): Promise<AppSnapshot> {
    const { latest, desktop, attached } = this;
    const snapshot = latest && Date.now() - latest.at < FRESH_MS ? latest.snapshot : undefined;
    // Input for a stopped app would wait, and arrive whenever it is woken.
    if (!snapshot?.appWindow || (await attached.app.state()) !== "running") return this.refresh();
    const allWindows = await desktop.system.windows(desktop.bridge);
    const own = (all: DesktopWindow[]) => JSON.stringify(all.filter(({ pid }) => pid === attached.app.pid));
    return own(allWindows) === own(snapshot.allWindows) ? { ...snapshot, allWindows } : this.refresh();
  }

  observe({ all }: ObserveOptions = {}): Promise<Observation> {
    return this.serially(async () => (await this.refresh(all)).observation);
  }

  capture({ clip }: CaptureOptions = {}): Promise<Capture> {
    return this.serially(async () => capture(this.desktop, await this.recent(), clip));
  }

  perform(action: ExactAction, { seen }: PerformOptions): Promise<Delivery> {
    return this.serially(() =>
      this.deliver(action, seen).finally(() => {
        this.latest = undefined;
        this.actions++;
      }),
    );
  }

  private async deliver(action: ExactAction, seen: Observation): Promise<Delivery> {
    const { app, reader } = this.attached;
    if (action.verb === "restart" && this.relaunch) {
      await app.stop();
      this.attached = await this.relaunch();
      return DELIVERED;
    }
    const view = await this.recent();
    if (!view.appWindow) {
      const { presence } = view.observation;
      return {
        status: "not_delivered",
        detail: presence === "running" ? "the app has no window open" : `the app is ${presence}`,
      };
    }
    if (takesFocus(action)) this.focus.release();
    else await this.focus.note(view.allWindows, app.pid);
    const refresh = async () => {
      const snapshot = await this.refresh();
      return snapshot.appWindow && snapshot;
    };
    try {
      const delivery = await perform(
        { ...this.desktop, view, tracker: reader.tracker, caret: this.caret, refresh },
        action,
        seen,
      );
      await this.focus.restore(view.allWindows, app.pid, true);
      return delivery;
    } catch (error) {
      if (!(error instanceof NoResponse)) throw error;
      return { status: "unknown", detail: "the app stopped answering while the input was on its way" };
    }
  }

  async close(): Promise<void> {
    await this.desktop.bridge.close();
    await this.attached.app.stop();
    this.desktop.system.close?.();
  }
}
