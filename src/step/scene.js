import { oneLine } from "../core/text.js";
import { treeOf } from "../screen/tree.js";
import { Eyes } from "./eyes.js";
import { Watcher } from "./watcher.js";
/** One open app with all that its steps share. */
export class Scene {
    executor;
    secrets;
    refs;
    eyes;
    watcher = new Watcher();
    constructor(executor, secrets, refs) {
        this.executor = executor;
        this.secrets = secrets;
        this.refs = refs;
        this.eyes = new Eyes(executor, secrets);
    }
    /** Looks again, and returns what may be shown. */
    async observe() {
        return this.eyes.shown(await this.eyes.look());
    }
    async latest() {
        return this.eyes.raw ? this.eyes.shown(this.eyes.raw) : this.observe();
    }
    /** Nodes from a query, as the tree has them where it does. */
    known(nodes, observation) {
        return this.secrets.redactDeep(nodes).map((node) => {
            const listed = treeOf(observation).get(node.handle);
            if (!listed)
                this.refs.keepUnlisted(node);
            return listed ?? node;
        });
    }
    async records(nodes) {
        const { raw } = this.eyes;
        const answers = raw?.presence === "running" && !raw.dialog && nodes.length > 0;
        const handles = nodes.map((node) => node.handle);
        const selectors = answers ? await this.executor.queries.selectors?.({ handles }) : undefined;
        const tree = raw && treeOf(this.eyes.shown(raw));
        return nodes.map((node, index) => this.secrets.redactDeep({
            role: node.role,
            name: oneLine(node.name),
            text: oneLine(node.text ?? (node.name || (tree?.textInside(node, 20) ?? ""))),
            selector: selectors?.[index] || (node.id ? `id:${node.id}` : `${node.role}:${oneLine(node.name, 80)}`),
            box: node.box,
        }));
    }
}
