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
import type { QueryHandlers } from "../../src/core/queries.js";
import type { OpenOptions } from "../../src/core/target.js";
import { perform, VERBS } from "./act/perform.js";
import { capture, cdpCamera, keptInView } from "./browser/capture.js";
import { viewportOf } from "./browser/emulation.js";
import { whileAlive } from "./browsing.js";
import { observe } from "./observe.js";
import { queriesFor } from "./queries.js";
import type { Visit } from "./visit.js";

export class WebExecutor implements Executor {
  readonly info: TargetInfo;
  readonly capabilities: Capabilities;
  readonly queries: QueryHandlers;
  private closing?: Promise<void>;

  constructor(
    target: string,
    private readonly visit: Visit,
  ) {
    const { browser, conditions } = visit.context;
    const environment = { browser: browser.version.product.replace("/", " ") };
    this.info = { target, startUrl: visit.startUrl, remote: !browser.folder, environment };
    const touch = conditions.touch === true;
    this.capabilities = {
      surface: "browser",
      verbs: VERBS,
      touch,
      get fullCapture() {
        return (visit.context.conditions.textScale ?? 1) === browser.textScale;
      },
      userFiles: false,
      settles: true,
      intercepts: true,
      throwaway: visit.context.id !== undefined,
    };
    this.queries = queriesFor(visit, (options) => this.capture(options));
  }

  observe({ all }: ObserveOptions = {}): Promise<Observation> {
    return whileAlive(this.visit, () => observe(this.visit.context, all));
  }

  capture(options: CaptureOptions = {}): Promise<Capture> {
    const { tab, conditions } = this.visit.context;
    const shown = tab.reader.documents[0]?.box ?? viewportOf(conditions);
    const asked = this.capabilities.fullCapture ? options : keptInView(options, shown);
    return whileAlive(this.visit, () =>
      capture(tab, viewportOf(conditions), { ...asked, resizes: true }, cdpCamera(tab)),
    );
  }

  perform(action: ExactAction, options: PerformOptions): Promise<Delivery> {
    return whileAlive(this.visit, () => perform(this.visit, action, options));
  }

  async fork({ conditions }: Pick<OpenOptions, "conditions"> = {}): Promise<Executor> {
    return new WebExecutor(this.info.target, await this.visit.twin(conditions));
  }

  close(): Promise<void> {
    this.closing ??= this.visit.close();
    return this.closing;
  }
}
