import type { Executor } from "../core/executor.js";
import type { Observation, UiNode } from "../core/observation.js";
import type { ElementRecord } from "../core/outcome.js";
import type { Secrets } from "../core/secrets.js";
import { oneLine } from "../core/text.js";
import { treeOf } from "../snapshot/tree.js";
import { Eyes } from "./eyes.js";
import type { RefBook } from "./refs.js";
import { Watcher } from "./watcher.js";

/** One open app with all that its steps share. */
export class Scene {
  readonly eyes: Eyes;
  readonly watcher = new Watcher();

  constructor(
    readonly executor: Executor,
    readonly secrets: Secrets,
    readonly refs: RefBook,
  ) {
    this.eyes = new Eyes(executor, secrets);
  }

  observe(): Promise<Observation> {
    return this.eyes.look();
  }

  async latest(): Promise<Observation> {
    return this.eyes.raw ?? this.observe();
  }

  /** Nodes from a query, as the tree has them where it does. */
  known(nodes: UiNode[], observation: Observation): UiNode[] {
    return nodes.map((node) => {
      const listed = treeOf(observation).get(node.handle);
      if (!listed) this.refs.keepUnlisted(node);
      return listed ?? node;
    });
  }

  async records(nodes: readonly UiNode[]): Promise<ElementRecord[]> {
    const { raw } = this.eyes;
    const answers = raw?.presence === "running" && !raw.dialog && nodes.length > 0;
    const handles = nodes.map((node) => node.handle);
    const selectors = answers ? await this.executor.queries.selectors?.({ handles }) : undefined;
    const tree = raw && treeOf(raw);
    return nodes.map((node, index) => ({
      role: node.role,
      name: oneLine(node.name),
      text: oneLine(node.text ?? (node.name || (tree?.textInside(node, 20) ?? ""))),
      selector: selectors?.[index] || (node.id ? `id:${node.id}` : `${node.role}:${oneLine(node.name, 80)}`),
      box: node.box,
    }));
  }
}
