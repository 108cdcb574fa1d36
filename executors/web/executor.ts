import type { ExactAction } from "../../src/core/action.js";
import type {
  Capabilities,
  CaptureOptions,
  Delivery,
  Executor,
  ForkOptions,
  ObserveOptions,
  PerformOptions,
  TargetInfo,
} from "../../src/core/executor.js";
import type { Capture, Observation } from "../../src/core/observation.js";
import type { QueryHandlers } from "../../src/core/queries.js";
import { perform, VERBS } from "./actions/perform.js";
import type { CdpApp } from "./app.js";
import { capture, cdpScreenshot, keptInView } from "./browser/capture.js";
import { viewportOf } from "./browser/emulation.js";
import { whileAlive } from "./browsing.js";
import { observe } from "./observe.js";
import { queriesFor } from "./queries.js";

export class WebExecutor implements Executor {
  readonly info: TargetInfo;
  readonly capabilities: Capabilities;
  readonly queries: QueryHandlers;
  private closing?: Promise<void>;

  constructor(
    target: string,
    private readonly app: CdpApp,
  ) {
    const { browser, conditions } = app.context;
    const environment = { browser: browser.version.product.replace("/", " ") };
    this.info = { target, startUrl: app.startUrl, remote: !browser.folder, environment };
    const touch = conditions.touch === true;
    this.capabilities = {
      surface: "browser",
      verbs: VERBS,
      touch,
      get fullCapture() {
        const { tab, conditions } = app.context;
        return (conditions.textScale ?? 1) === browser.textScale && !tab.reader.documents[0]?.reading.huge;
      },
      userFiles: false,
      settles: true,
      intercepts: true,
      throwaway: app.context.id !== undefined,
    };
    this.queries = queriesFor(app);
  }

  observe({ all }: ObserveOptions = {}): Promise<Observation> {
    return whileAlive(this.app, () => observe(this.app.context, all));
  }

  capture(options: CaptureOptions = {}): Promise<Capture> {
    const { tab, conditions } = this.app.context;
    const shown = tab.reader.documents[0]?.box ?? viewportOf(conditions);
    const asked = this.capabilities.fullCapture ? options : keptInView(options, shown);
    return whileAlive(this.app, () =>
      capture(tab, viewportOf(conditions), { ...asked, resizes: true }, cdpScreenshot(tab)),
    );
  }

  perform(action: ExactAction, options: PerformOptions): Promise<Delivery> {
    return whileAlive(this.app, () => perform(this.app, action, options));
  }

  async fork(options: ForkOptions = {}): Promise<Executor> {
    return new WebExecutor(this.info.target, await this.app.fork(options));
  }

  close(): Promise<void> {
    this.closing ??= this.app.close();
    return this.closing;
  }
}
