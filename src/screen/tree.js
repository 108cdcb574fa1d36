/** An observation's flat list of nodes, seen as the tree that it is. */
export class Tree {
    nodes;
    positions = new Map();
    offspring = new Map();
    constructor(nodes) {
        this.nodes = nodes;
        nodes.forEach((node, position) => {
            this.positions.set(node.handle, position);
            const siblings = this.offspring.get(node.parent);
            if (siblings)
                siblings.push(node);
            else
                this.offspring.set(node.parent, [node]);
        });
    }
    get(handle) {
        return handle === undefined ? undefined : this.nodes[this.positions.get(handle) ?? -1];
    }
    /** Its place in reading order, or -1 for a node from elsewhere. */
    position(node) {
        return this.positions.get(node.handle) ?? -1;
    }
    children(node) {
        return this.offspring.get(node?.handle) ?? [];
    }
    /** Nearest first. */
    ancestors(node) {
        const chain = [];
        for (let up = this.get(node.parent); up && chain.length < this.nodes.length; up = this.get(up.parent))
            chain.push(up);
        return chain;
    }
    /** In reading order. */
    descendants(node, limit = Number.POSITIVE_INFINITY) {
        const found = [];
        const stack = [this.children(node).values()];
        while (found.length < limit && stack.length > 0) {
            const next = stack.at(-1)?.next().value;
            if (next) {
                found.push(next);
                stack.push(this.children(next).values());
            }
            else
                stack.pop();
        }
        return found;
    }
    /** The words of a node and of the first `limit` nodes in it, each said once. */
    textInside(node, limit = 200) {
        let text = node.text ?? node.name;
        for (const inner of this.descendants(node, limit)) {
            const words = inner.text ?? inner.name;
            if (inner.visibility !== "hidden" && !(node.text ?? node.name).includes(words))
                text += ` ${words}`;
        }
        return text.trim();
    }
    /** The node itself if it can be acted on, else the control that it is a part of. */
    controlOf(node) {
        return node.actionable ? node : this.ancestors(node).find((ancestor) => ancestor.actionable);
    }
    get focused() {
        return this.nodes.findLast((node) => node.focused);
    }
}
const trees = new WeakMap();
export function treeOf({ nodes }) {
    let tree = trees.get(nodes);
    if (!tree) {
        tree = new Tree(nodes);
        trees.set(nodes, tree);
    }
    return tree;
}
