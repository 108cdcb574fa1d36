// A page as a tree of documents. Nothing here depends on how the browser is reached.
import { readFileSync } from "node:fs";
import { intersect, scaleBox, shift } from "../../src/core/geometry.js";
import { packageFile } from "../../src/core/paths.js";
import { quote } from "../../src/core/text.js";
import { callExpression, documentOf, LIMITS, NOT_LOADED } from "./protocol.js";
const bundles = new Map();
export function bundleSource(name) {
    const source = bundles.get(name) ?? readFileSync(packageFile("dist", "page", `${name}.js`), "utf8");
    bundles.set(name, source);
    return source;
}
export async function callIn(link, bundle, method, argument) {
    const expression = callExpression(bundle, method, argument);
    let answer = await link.evaluate(expression);
    if (answer === NOT_LOADED) {
        await link.evaluate(bundleSource(bundle));
        answer = await link.evaluate(expression);
    }
    return JSON.parse(String(answer));
}
/** A document as it was last read, and where it lay in the page. */
export class PageDocument {
    link;
    reading;
    nodes;
    owner;
    box;
    zoom;
    constructor(link, reading, 
    /** In its own viewport, without the nodes of its frames. */
    nodes, owner) {
        this.link = link;
        this.reading = reading;
        this.nodes = nodes;
        this.owner = owner;
        const { box } = reading;
        this.zoom = owner ? owner.place.zoom * owner.document.zoom : 1;
        this.box = owner ? owner.document.toPage(owner.place.box) : { ...box, x: -box.x || 0, y: -box.y || 0 };
    }
    get id() {
        return documentOf(this.reading.version);
    }
    call(bundle, method, argument) {
        return callIn(this.link, bundle, method, argument);
    }
    toPage(box) {
        return shift(scaleBox(box, this.zoom), this.box.x, this.box.y);
    }
    fromPage({ x, y }) {
        return { x: (x - this.box.x) / this.zoom, y: (y - this.box.y) / this.zoom };
    }
    /** One of its nodes as the page has it: moved, and no more visible than the frames around it. */
    place(node) {
        const { owner } = this;
        if (!owner)
            return this.box.x || this.box.y ? { ...node, box: this.toPage(node.box) } : node;
        const { handle, box, zoom, shown } = owner.place;
        const placed = { ...node, parent: node.parent ?? handle, box: shift(scaleBox(node.box, zoom), box.x, box.y) };
        const frame = this.frameNode;
        const inView = node.visibility === "visible" || node.visibility === "covered";
        if (frame?.visibility === "blocked" && node.visibility !== "hidden")
            placed.visibility = "blocked";
        else if (inView && !(shown && intersect(shown, placed.box)))
            placed.visibility = "offscreen";
        else if (inView && frame?.visibility === "covered") {
            Object.assign(placed, { visibility: "covered", coveredBy: frame.coveredBy });
        }
        return owner.document.place(placed);
    }
    cachedFrameNode;
    get frameNode() {
        this.cachedFrameNode ??= this.owner?.document.nodes.find((node) => node.handle === this.owner?.place.handle);
        return this.cachedFrameNode;
    }
}
function applyChanges(known, reading) {
    if (!reading.nodes)
        return known;
    const nodes = [];
    for (const piece of reading.nodes) {
        if (!Array.isArray(piece))
            nodes.push(piece);
        else {
            const [from, count, dx, dy] = piece;
            for (const node of known.slice(from, from + count)) {
                nodes.push(dx || dy ? { ...node, box: shift(node.box, dx, dy) } : node);
            }
        }
    }
    reading.nodes = undefined;
    return nodes;
}
/** Reads a page and its frames. While nothing changes it gives the same `nodes` array. */
export class PageReader {
    root;
    /** As last read, the page first. */
    documents = [];
    joined;
    constructor(root) {
        this.root = root;
    }
    holderOf(handle) {
        return this.documents.find(({ id }) => id === documentOf(handle));
    }
    async read(all = false) {
        const skipped = [];
        const documents = await this.readTree(this.root, { all, skipped, frames: 0 });
        const [top] = documents;
        const key = JSON.stringify(documents.map(({ reading, box }) => [reading.version, reading.frames, box]));
        const nodes = !all && this.joined?.key === key ? this.joined.nodes : join(top, documents);
        if (!all)
            [this.documents, this.joined] = [documents, { key, nodes }];
        const { url, title, box, scale, scroll } = top.reading;
        const viewport = { width: box.width, height: box.height };
        return {
            url,
            title,
            viewport,
            scale,
            scroll,
            nodes,
            ...(skipped.length > 0 && { skipped: [...new Set(skipped)] }),
        };
    }
    async readTree(link, pass, owner) {
        const known = this.documents.find((document) => document.owner?.place.handle === owner?.place.handle);
        const reading = await callIn(link, "core", "read", { since: known?.reading.version, all: pass.all });
        const document = new PageDocument(link, reading, applyChanges(known?.nodes ?? [], reading), owner);
        pass.skipped.push(...reading.skipped);
        const inner = reading.frames.map(async (place) => {
            if (++pass.frames > LIMITS.frames)
                return void pass.skipped.push(`all frames after the first ${LIMITS.frames}`);
            try {
                const child = await link.child(place.handle);
                if (child)
                    return await this.readTree(child, pass, { document, place });
            }
            catch {
                // A frame that is loading, hung or gone must not cost the rest of the page.
            }
            const name = document.nodes.find((node) => node.handle === place.handle)?.name;
            return void pass.skipped.push(`a frame that did not answer${name ? `, ${quote(name)}` : ""}`);
        });
        return [document, ...(await Promise.all(inner)).flatMap((documents) => documents ?? [])];
    }
}
function join(document, documents) {
    if (documents.length === 1 && !document.box.x && !document.box.y)
        return document.nodes;
    return document.nodes.flatMap((node) => {
        const inner = node.role === "iframe" && documents.find(({ owner }) => owner?.place.handle === node.handle);
        return inner ? [document.place(node), ...join(inner, documents)] : document.place(node);
    });
}
