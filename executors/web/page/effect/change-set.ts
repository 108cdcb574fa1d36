// Where in the document one source has made changes.
import { closest, isElement, parentOf } from "../dom/flat-tree.js";
import type { TreeEntry } from "../tree/entry.js";
import type { DomChange } from "../watch/changes.js";

function markUpward(marked: Set<Node>, node: Node): void {
  for (let at: Node | undefined = node; at && !marked.has(at); at = parentOf(at)) marked.add(at);
}

const alike = (these: NodeList, those: NodeList): boolean =>
  these.length === those.length &&
  [...these].every((node, i) => node.nodeName !== "IFRAME" && node.isEqualNode(those.item(i)));

/** False for a change that wrote what was already there. */
export function altersAnything(change: DomChange): boolean {
  if (change.type === "characterData") return change.oldValue !== change.target.nodeValue;
  if (change.type === "childList") return !alike(change.addedNodes, change.removedNodes);
  if (change.type !== "attributes") return true;
  return change.oldValue !== (change.target as Element).getAttribute(change.attributeName ?? "");
}

export class ChangeSet {
  count = 0;
  /** Elements with a changed attribute or a running animation, which may restyle all that is in them. */
  readonly restyled = new Set<Node>();
  /** Nodes that came or went, with all that is in them. */
  private readonly replaced = new Set<Node>();
  /** Nodes whose words or state have changed, and nodes that hold any change at all. */
  private readonly reworded = new Set<Node>();
  private readonly holding = new Set<Node>();
  private readonly restated = new Set<Node>();

  add(change: DomChange): void {
    const { target } = change;
    if (change.type === "attributes" && !altersAnything(change)) return;
    this.count++;
    markUpward(this.holding, target);
    if (change.type === "attributes") {
      this.restyled.add(target);
      if (!/^(class|style)$/.test(change.attributeName ?? "")) this.restated.add(target);
    } else if (change.type === "childList") {
      const nodes = [...change.addedNodes, ...change.removedNodes];
      for (const node of nodes) this.replaced.add(node);
      if (nodes.some((node) => !isElement(node) || node.firstChild)) markUpward(this.reworded, target);
    } else markUpward(this.reworded, target);
  }

  /** The node itself was added, removed or rewritten. */
  wrote(node: Node): boolean {
    if (this.reworded.has(node) || this.restated.has(node) || this.replaced.has(node)) return true;
    return this.replaced.size > 0 && closest(node, (at) => this.replaced.has(at)) !== undefined;
  }

  /** Something around it or in it was changed, which may show or hide it. */
  touched(node: Node): boolean {
    return this.holding.has(node) || (this.restyled.size > 0 && Boolean(closest(node, (at) => this.restyled.has(at))));
  }

  holds(node: Node): boolean {
    return this.holding.has(node);
  }
}

export const nodesOf = (entry: TreeEntry): Node[] => entry.parts ?? [entry.dom];
