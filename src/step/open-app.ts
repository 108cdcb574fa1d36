import type { CaptureOptions, Executor, ObserveOptions } from "../core/executor.js";
import type { Box } from "../core/geometry.js";
import type { Capture, Observation, UiNode } from "../core/observation.js";
import type { ElementRecord } from "../core/outcome.js";
import type { Secrets } from "../core/secrets.js";
import { oneLine } from "../core/text.js";
import { randomMaskName } from "../core/tokens.js";
import { mask } from "../image/draw.js";
import { treeOf } from "../snapshot/tree.js";
import type { RefTable } from "./refs.js";
import { Watcher } from "./watcher.js";

/** One open app with all that its steps share. It takes note of the secrets that the app shows, and masks them in pictures. */
export class OpenApp {
  /** The last observation. */
  lastSeen?: Observation;
  /** The screen on which the last input was made. */
  beforeInput?: Observation;
  /** What `keep` steps have kept, by name. */
  readonly kept = new Map<string, string>();
  readonly watcher = new Watcher();

  constructor(
    readonly executor: Executor,
    readonly secrets: Secrets,
    readonly refs: RefTable,
  ) {}

  async observe(options?: ObserveOptions): Promise<Observation> {
    const screen = await this.executor.observe(options);
    if (!options?.all) return this.accept(screen);
    await this.learnSecrets(screen);
    return screen;
  }

  /** Takes an observation that came with a delivery as the latest. */
  async accept(screen: Observation): Promise<Observation> {
    if (screen.nodes !== this.lastSeen?.nodes) await this.learnSecrets(screen);
    this.lastSeen = screen;
    return screen;
  }

  /** A picture with every secret painted over. */
  async capture(options?: CaptureOptions): Promise<Capture> {
    const before = this.lastSeen ?? (await this.observe());
    const capture = await this.executor.capture(options);
    return mask(capture, await this.secretBoxes(this.secrets.values.length > 0 ? await this.observe() : before));
  }

  async latest(): Promise<Observation> {
    return this.lastSeen ?? this.observe();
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
    const screen = this.lastSeen;
    const answers = screen?.presence === "running" && !screen.dialog && nodes.length > 0;
    const handles = nodes.map((node) => node.handle);
    const selectors = answers ? await this.executor.queries.selectors?.({ handles }) : undefined;
    const tree = screen && treeOf(screen);
    return nodes.map((node, index) => ({
      role: node.role,
      name: oneLine(node.name),
      text: oneLine(node.text ?? (node.name || (tree?.textInside(node, 20) ?? ""))),
      selector: selectors?.[index] || (node.id ? `id:${node.id}` : `${node.role}:${oneLine(node.name, 80)}`),
      box: node.box,
    }));
  }

  private async secretBoxes(screen: Observation): Promise<Box[]> {
    const { textBoxes } = this.executor.queries;
    const find = (pieces: readonly string[]) => this.secrets.spansIn(pieces);
    if (textBoxes && screen.presence === "running" && !screen.dialog) return textBoxes({ find });
    const showsSecret = ({ name, text = "", value = "" }: UiNode): boolean => find([name, text, value]).length > 0;
    const showing = screen.nodes.filter(showsSecret);
    const tree = treeOf(screen);
    // A container that is named after its content is covered where that content is.
    const around = new Set(showing.flatMap((node) => tree.ancestors(node)));
    return showing.filter((node) => !around.has(node)).map((node) => node.box);
  }

  private async learnSecrets(screen: Observation): Promise<void> {
    const filled =
      screen.presence === "running" && !screen.dialog && screen.nodes.some((node) => node.secure && node.value);
    // The app may have filled the field itself, and must not get a step to read the variable PASSWORD that way.
    for (const value of (filled && (await this.executor.queries.secureValues?.({}))) || [])
      this.secrets.addPassword(value, randomMaskName());
    this.secrets.learn(screen);
  }
}
