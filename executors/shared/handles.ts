import { randomBytes } from "node:crypto";
import type { UiNode } from "../../src/core/observation.js";
import { pairNodes, similarityKey } from "./pairing.js";

const REMEMBERED_SCREENS = 24;

/**
 * Gives lasting handles to a tree that has none of its own, by pairing each reading with the one before. Where a
 * pairing is in doubt the node gets a new handle: a stale ref is an error, but a wrong one is a wrong press.
 */
export class HandleTracker {
  /** Keeps the handles of one process from meaning anything in the next. */
  private readonly prefix = randomBytes(3).toString("hex");
  private issued = 0;
  private last: { nodes: UiNode[]; title: string } = { nodes: [], title: "" };
  private readonly screens = new Map<string, UiNode[]>();

  /**
   * `nodes` come parents first, with any handles that are unique within this reading, such as their indexes. The
   * copies that are returned have lasting ones in `handle`, `parent`, `coveredBy` and `form`, in the same order.
   */
  assign(nodes: readonly UiNode[], title = ""): UiNode[] {
    if (nodes.length === 0) return [];
    const screen = JSON.stringify([title, nodes.map(similarityKey)]);
    const earlier = this.screens.get(screen);
    const pairs = earlier ? undefined : pairNodes(this.last.nodes, nodes, title !== this.last.title);
    const lasting = new Map(
      nodes.map((node, index) => [
        node.handle,
        (earlier?.[index] ?? pairs?.get(node))?.handle ?? `${this.prefix}-${++this.issued}`,
      ]),
    );
    const assigned = nodes.map((node) => {
      const copy = { ...node };
      for (const link of ["handle", "parent", "coveredBy", "form"] as const) {
        const handle = lasting.get(node[link] ?? "");
        if (handle) copy[link] = handle;
      }
      return copy;
    });
    this.remember(screen, assigned);
    this.last = { nodes: assigned, title };
    return assigned;
  }

  /** No handle stays valid across a relaunch. */
  forget(): void {
    this.last = { nodes: [], title: "" };
    this.screens.clear();
  }

  /** A screen that comes back exactly as it was, as it does from under a dialog, gets its handles back. */
  private remember(screen: string, nodes: UiNode[]): void {
    this.screens.delete(screen);
    this.screens.set(screen, nodes);
    const [oldest] = this.screens.keys();
    if (oldest && this.screens.size > REMEMBERED_SCREENS) this.screens.delete(oldest);
  }
}
