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
import { menuCommands } from "./actions/menu.js";
import { perform, VERBS } from "./actions/perform.js";
import type { Stage } from "./actions/stage.js";
import type { AppProcess } from "./app-process.js";
import { Silence } from "./bridge.js";
import type { DeskWindow } from "./desk.js";
import type { Desktop } from "./find-app.js";
import type { FocusKeeper } from "./focus-keeper.js";
import { capture } from "./view/capture.js";
import { isModal } from "./view/panes.js";
import type { Sight, Viewer } from "./view/viewer.js";

/** An app that is ready to be driven. */
export interface Attached {
  app: AppProcess;
  viewer: Viewer;
}

/** A look this young is as good as a new one, while no input is sent and the windows stay as they are. */
const FRESH_MS = 2000;
/** Closed menus are most of an app's tree, so their list is read again only after this many actions. */
const MENU_ACTIONS = 10;
const takesFocus = (action: ExactAction): boolean =>
  action.verb === "cursorclick" || (action.verb === "window" && action.op === "raise");

export class DesktopExecutor implements Executor {
  readonly capabilities: Capabilities;
  /** The worker keeps the elements of one look only, so calls take turns. */
  private readonly inTurn = pLimit(1);
  private readonly caret: Stage["caret"] = {};
  private latest?: { sight: Sight; at: number };
  private menus?: { window: number; at: number; commands: Answer<"menus"> };
  private actions = 0;

  readonly queries: QueryHandlers = {
    events: async ({ from }) => ({
      events: this.attached.app.events.slice(from),
      next: this.attached.app.events.length,
    }),
    menus: () =>
      this.inTurn(async () => {
        const view = await this.recent();
        if (!view.pane || isModal(view.pane)) return [];
        const { id } = view.pane.window;
        if (this.menus?.window !== id || this.actions - this.menus.at >= MENU_ACTIONS)
          this.menus = { window: id, at: this.actions, commands: await menuCommands({ ...this.desktop, view }) };
        return this.menus.commands;
      }),
    source: () => this.inTurn(async () => JSON.stringify((await this.look(true)).pane?.top ?? null, null, 1)),
  };

  /** `relaunch` is given for an app that proofwalk started. One that the user started is never ended. */
  constructor(
    readonly info: TargetInfo,
    private readonly desktop: Desktop,
    private readonly keeper: FocusKeeper,
    private attached: Attached,
    private readonly relaunch?: () => Promise<Attached>,
  ) {
    const verbs = relaunch ? [...VERBS, "restart" as const] : VERBS;
    this.capabilities = { surface: "desktop", verbs, touch: false, fullCapture: false, userFiles: true };
  }

  private async look(all = false): Promise<Sight> {
    const { app, viewer } = this.attached;
    const sight = await viewer.look(all);
    this.latest = all ? undefined : { sight, at: Date.now() };
    if (!sight.pane) return sight;
    this.desktop.system.noticeDialogs?.(sight.panes.filter(isModal).map(({ window }) => window.id));
    await this.keeper.restore(sight.desk, app.pid);
    return sight;
  }

  private async recent(): Promise<Sight> {
    const { latest, desktop, attached } = this;
    const sight = latest && Date.now() - latest.at < FRESH_MS ? latest.sight : undefined;
    // Input for a stopped app would wait, and arrive whenever it is woken.
    if (!sight?.pane || (await attached.app.state()) !== "running") return this.look();
    const desk = await desktop.system.windows(desktop.bridge);
    const own = (all: DeskWindow[]) => JSON.stringify(all.filter(({ pid }) => pid === attached.app.pid));
    return own(desk) === own(sight.desk) ? { ...sight, desk } : this.look();
  }

  observe({ all }: ObserveOptions = {}): Promise<Observation> {
    return this.inTurn(async () => (await this.look(all)).observation);
  }

  capture({ clip }: CaptureOptions = {}): Promise<Capture> {
    return this.inTurn(async () => capture(this.desktop, await this.recent(), clip));
  }

  perform(action: ExactAction, { seen }: PerformOptions): Promise<Delivery> {
    return this.inTurn(() =>
      this.deliver(action, seen).finally(() => {
        this.latest = undefined;
        this.actions++;
      }),
    );
  }

  private async deliver(action: ExactAction, seen: Observation): Promise<Delivery> {
    const { app, viewer } = this.attached;
    if (action.verb === "restart" && this.relaunch) {
      await app.stop();
      this.attached = await this.relaunch();
      return DELIVERED;
    }
    const view = await this.recent();
    if (!view.pane) {
      const { presence } = view.observation;
      return {
        status: "not_delivered",
        detail: presence === "running" ? "the app has no window open" : `the app is ${presence}`,
      };
    }
    if (takesFocus(action)) this.keeper.release();
    else await this.keeper.note(view.desk, app.pid);
    const look = async () => {
      const sight = await this.look();
      return sight.pane && sight;
    };
    try {
      const delivery = await perform(
        { ...this.desktop, view, follower: viewer.follower, caret: this.caret, look },
        action,
        seen,
      );
      await this.keeper.restore(view.desk, app.pid, true);
      return delivery;
    } catch (error) {
      if (!(error instanceof Silence)) throw error;
      return { status: "unknown", detail: "the app stopped answering while the input was on its way" };
    }
  }

  async close(): Promise<void> {
    await this.desktop.bridge.close();
    await this.attached.app.stop();
    this.desktop.system.close?.();
  }
}
