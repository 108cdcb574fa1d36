import type { ExactAction, ExactOf, ExactVerb } from "../../../src/core/action.js";
import type {
  Capabilities,
  CaptureOptions,
  Delivery,
  Executor,
  ObserveOptions,
  PerformOptions,
  TargetInfo,
} from "../../../src/core/executor.js";
import type { Capture, Observation } from "../../../src/core/observation.js";
import type { QueryHandlers } from "../../../src/core/queries.js";
import { quote } from "../../../src/core/text.js";
import { drag, swipe } from "../../web/actions/drag.js";
import { key, set, type } from "../../web/actions/fields.js";
import { Interaction, runInteraction, unlessInterrupted } from "../../web/actions/interaction.js";
import { parseChord } from "../../web/actions/keys.js";
import { hover, press } from "../../web/actions/pointer.js";
import { reveal, scroll } from "../../web/actions/scroll.js";
import { window } from "../../web/actions/tabs.js";
import { capture, keptInView } from "../../web/browser/capture.js";
import { viewportOf } from "../../web/browser/emulation.js";
import { whileAlive } from "../../web/browsing.js";
import { callIn } from "../../web/documents.js";
import { layoutQueries } from "../../web/layout/queries.js";
import type { PageLink } from "../../web/link.js";
import { unfit } from "../../web/messages.js";
import { observe } from "../../web/observe.js";
import { pageQueries } from "../../web/page-queries.js";
import { paintQueries } from "../../web/paint/queries.js";
import { documentsNow, guardAll } from "../../web/query-errors.js";
import { keyValue } from "../keys.js";
import type { WebDriverApp } from "./app.js";
import { w3cInput } from "./input.js";
import { dialog, native, open, reload, restart, state, travel, upload, viewport } from "./verbs.js";

type Handler<V extends ExactVerb> = (interaction: Interaction<WebDriverApp>, action: ExactOf<V>) => Promise<Delivery>;

const HANDLERS: { [V in ExactVerb]?: Handler<V> } = {
  ...{ press, set, type, key, hover, drag, swipe, scroll, reveal, upload, dialog, window },
  ...{ open, back: travel, forward: travel, reload, restart, viewport, state, native },
};

/** The other verbs are read back, or bring a new page. */
const JUDGED_BY_EFFECT = /^(press|key|hover|drag|swipe|native)$/;

const WITHOUT_BIDI =
  "classic; errors and requests from before a page has loaded are not seen, and no request can be held back";

export class BrowserExecutor implements Executor {
  readonly info: TargetInfo;
  readonly capabilities: Capabilities;
  readonly queries: QueryHandlers;
  readonly fork: Executor["fork"];
  private closing?: Promise<void>;
  /** Some action has had rules, which the page keeps until it is told others. */
  private guarded = false;

  constructor(
    target: string,
    private readonly app: WebDriverApp,
  ) {
    const { session, startUrl } = app;
    const hasBidi = session.bidi !== undefined;
    const browser = [session.text("browserName"), session.text("browserVersion")].filter(Boolean).join(" ");
    const environment = {
      browser,
      system: session.text("platformName") ?? "unknown",
      webdriver: hasBidi ? "BiDi" : WITHOUT_BIDI,
    };
    this.info = { target, startUrl, remote: !session.isOurs, environment };
    const verbs = Object.keys(HANDLERS) as ExactVerb[];
    this.capabilities = {
      surface: "browser",
      verbs,
      touch: false,
      fullCapture: hasBidi,
      userFiles: false,
      settles: true,
      intercepts: hasBidi,
      throwaway: hasBidi && !app.keeps,
    };
    this.queries = this.answers();
    if (hasBidi) this.fork = async (options = {}) => new BrowserExecutor(target, await app.fork(options));
  }

  private answers(): QueryHandlers {
    const { context, session } = this.app;
    const documents = () => documentsNow(context);
    const link: PageLink = { frames: documents };
    // A window has a least width, so without BiDi a sweep would measure other widths than it names.
    if (session.bidi) {
      link.resize = async (size) =>
        void (await context.tab.bound(context.protocol.resize(context.tab.id, size, context.conditions.scale)));
    }
    return guardAll({
      ...pageQueries(documents, link),
      ...layoutQueries(link),
      ...paintQueries(link),
      async events({ from }) {
        await context.refresh();
        return { events: context.log.since(from), next: context.log.next };
      },
      async state({ area, key }) {
        const { tab } = context;
        if (area !== "cookie") return callIn(tab.reader.root, "core", "getState", { area, key });
        const cookies = await tab.bound(context.protocol.cookies(tab.id, tab.url));
        return Object.fromEntries(
          cookies.flatMap(({ name, value }) => (key === undefined || name === key ? [[name, value]] : [])),
        );
      },
    });
  }

  observe({ all }: ObserveOptions = {}): Promise<Observation> {
    return whileAlive(this.app, () => observe(this.app.context, all));
  }

  capture(options: CaptureOptions = {}): Promise<Capture> {
    const { tab, conditions, protocol } = this.app.context;
    const shown = tab.reader.documents[0]?.box ?? viewportOf(conditions);
    const inView = keptInView(options, shown);
    const asked = { ...(this.capabilities.fullCapture ? options : inView), resizes: !this.app.isFirefox };
    return whileAlive(this.app, () =>
      capture(tab, viewportOf(conditions), asked, (shot) => protocol.picture(tab.id, shot)),
    );
  }

  perform(action: ExactAction, options: PerformOptions): Promise<Delivery> {
    return whileAlive(this.app, async () => {
      const handler = HANDLERS[action.verb] as Handler<ExactVerb> | undefined;
      if (!handler)
        return unfit(
          `WebDriver has no ${action.verb} for a browser`,
          "Try one of the driver's own commands, with native.",
        );
      const named = action.verb === "key" && parseChord(action.keys)?.key.key;
      if (named && !keyValue(named)) return unfit(`WebDriver has no key called ${quote(named)}`);
      const { context } = this.app;
      if (action.verb !== "restart" && !(await context.enforce(options))) {
        const hint = "Update the browser and its driver.";
        return { status: "rejected", guard: "writes", detail: "this driver failed to hold back requests", hint };
      }
      if (context.tab.reader.documents.length === 0) await observe(context);
      if (JUDGED_BY_EFFECT.test(action.verb)) await context.beforeInput();
      await this.guardNewTabs(options);
      // Any other action walks away from a file chooser.
      if (action.verb !== "upload") context.tab.chooser = undefined;
      const interaction = new Interaction(this.app, options, w3cInput);
      return runInteraction(interaction, () => handler(interaction, action));
    });
  }

  /** Firefox holds back a new tab's first request as it does any other. */
  private async guardNewTabs({ requests, origins }: PerformOptions): Promise<void> {
    const { tab } = this.app.context;
    this.guarded ||= Boolean(requests || origins?.length);
    if (!this.guarded || this.app.isFirefox || tab.dialog || tab.gone || tab.frozen || tab.loading === "requested")
      return;
    const told = tab.reader.documents.map((each) =>
      each.call("recorder", "guardNewTabs", { ...requests?.messages, origins }),
    );
    await Promise.all(told.map(unlessInterrupted));
  }

  close(): Promise<void> {
    this.closing ??= this.app.close();
    return this.closing;
  }
}
