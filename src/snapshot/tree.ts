import type { Observation, UiNode } from "../core/observation.js";

/** An observation's flat list of nodes, seen as the tree that it is. */
export class Tree {
  private readonly positions = new Map<string, number>();
  private readonly offspring = new Map<string | undefined, UiNode[]>();

  constructor(readonly nodes: readonly UiNode[]) {
    nodes.forEach((node, position) => {
      this.positions.set(node.handle, position);
      const siblings = this.offspring.get(node.parent);
      if (siblings) siblings.push(node);
      else this.offspring.set(node.parent, [node]);
    });
  }

  get(handle: string | undefined): UiNode | undefined {
    return handle === undefined ? undefined : this.nodes[this.positions.get(handle) ?? -1];
  }

  /** Its place in reading order, or -1 for a node from elsewhere. */
  position(node: UiNode): number {
    return this.positions.get(node.handle) ?? -1;
  }

  children(node?: UiNode): readonly UiNode[] {
    return this.offspring.get(node?.handle) ?? [];
  }

  /** Nearest first. */
  ancestors(node: UiNode): UiNode[] {
    const chain: UiNode[] = [];
    for (let up = this.get(node.parent); up && chain.length < this.nodes.length; up = this.get(up.parent))
      chain.push(up);
    return chain;
  }

  /** In reading order. */
  descendants(node: UiNode, limit = Number.POSITIVE_INFINITY): UiNode[] {
    const found: UiNode[] = [];
    const stack = [this.children(node).values()];
    while (found.length < limit && stack.length > 0) {
      const next = stack.at(-1)?.next().value;
      if (next) {
        found.push(next);
        stack.push(this.children(next).values());
      } else stack.pop();
    }
    return found;
  }

  /** The words of a node and of the first `limit` nodes in it, each said once. */
  textInside(node: UiNode, limit = 200): string {
    let text = node.text ?? node.name;
    for (const inner of this.descendants(node, limit)) {
      const words = inner.text ?? inner.name;
      if (inner.visibility !== "hidden" && !(node.text ?? node.name).includes(words)) text += ` ${words}`;
    }
    return text.trim();
  }

  /** The node itself if it can be acted on, else the control that it is a part of. */
  controlOf(node: UiNode): UiNode | undefined {
    return node.actionable ? node : this.ancestors(node).find((ancestor) => ancestor.actionable);
  }

  get focused(): UiNode | undefined {
    return this.nodes.findLast((node) => node.focused);
  }
}

const trees = new WeakMap<readonly UiNode[], Tree>();

export function treeOf({ nodes }: Pick<Observation, "nodes">): Tree {
  let tree = trees.get(nodes);
  if (!tree) {
    tree = new Tree(nodes);
    trees.set(nodes, tree);
  }
  return tree;
}
