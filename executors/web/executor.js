import { perform, VERBS } from "./act/perform.js";
import { capture } from "./browser/capture.js";
import { viewportOf } from "./browser/emulation.js";
import { observe } from "./observe.js";
import { queriesFor } from "./queries.js";
export class WebExecutor {
    visit;
    info;
    capabilities;
    queries;
    closing;
    constructor(target, visit) {
        this.visit = visit;
        const { browser, conditions } = visit.context;
        const environment = { browser: browser.version.product.replace("/", " ") };
        this.info = { target, startUrl: visit.startUrl, environment };
        const touch = conditions.touch === true;
        this.capabilities = { surface: "browser", verbs: VERBS, touch, fullCapture: true, userFiles: false };
        this.queries = queriesFor(visit, (options) => this.capture(options));
    }
    observe({ all } = {}) {
        return observe(this.visit.context, all);
    }
    capture(options = {}) {
        const { tab, conditions } = this.visit.context;
        return capture(tab, viewportOf(conditions), options);
    }
    perform(action, options) {
        return perform(this.visit, action, options);
    }
    async fork({ conditions } = {}) {
        return new WebExecutor(this.info.target, await this.visit.twin(conditions));
    }
    close() {
        this.closing ??= this.visit.close();
        return this.closing;
    }
}
