import { mask } from "../image/draw.js";
import { treeOf } from "../screen/tree.js";
/** Looks at the app, and hides secrets from what it passes on. Verdicts compare the raw observations. */
export class Eyes {
    executor;
    secrets;
    /** The last observation as the executor gave it. */
    raw;
    redacted = new WeakMap();
    constructor(executor, secrets) {
        this.executor = executor;
        this.secrets = secrets;
    }
    /** Looks again, and returns the raw observation. */
    async look(options) {
        const raw = await this.executor.observe(options);
        if (!options?.all)
            return this.accept(raw);
        await this.learnPasswords(raw);
        return raw;
    }
    /** Takes an observation that came with a delivery as the latest. */
    async accept(raw) {
        if (raw.nodes !== this.raw?.nodes)
            await this.learnPasswords(raw);
        this.raw = raw;
        return raw;
    }
    /** The same observation with no secret in it. */
    shown(raw) {
        const secrets = this.secrets.values.length;
        if (secrets === 0)
            return raw;
        const known = this.redacted.get(raw.nodes);
        const nodes = known?.secrets === secrets ? known.nodes : this.secrets.redactDeep(raw.nodes);
        this.redacted.set(raw.nodes, { secrets, nodes });
        return { ...this.secrets.redactDeep({ ...raw, nodes: [] }), nodes };
    }
    /** A picture with every secret painted over. */
    async capture(options) {
        if (!this.raw)
            await this.look();
        const capture = await this.executor.capture(options);
        return this.secrets.values.length === 0 ? capture : mask(capture, await this.secretBoxes());
    }
    async secretBoxes() {
        const raw = await this.look();
        const { textBoxes } = this.executor.queries;
        if (textBoxes && raw.presence === "running" && !raw.dialog)
            return textBoxes({ texts: this.secrets.values });
        const tells = (node) => [node.name, node.text, node.value].some((text) => text && this.secrets.redact(text) !== text);
        const telling = raw.nodes.filter(tells);
        const tree = treeOf(raw);
        // A container that is named after its content is covered where that content is.
        const around = new Set(telling.flatMap((node) => tree.ancestors(node)));
        return telling.filter((node) => !around.has(node)).map((node) => node.box);
    }
    async learnPasswords(raw) {
        if (raw.presence !== "running" || raw.dialog || !raw.nodes.some((node) => node.secure && node.value))
            return;
        for (const value of (await this.executor.queries.secureValues?.({})) ?? [])
            this.secrets.addPassword(value);
    }
}
