import type { CaptureOptions, Executor, ObserveOptions } from "../core/executor.js";
import type { Box } from "../core/geometry.js";
import type { Capture, Observation, UiNode } from "../core/observation.js";
import type { Secrets } from "../core/secrets.js";
import { randomMaskName } from "../core/tokens.js";
import { mask } from "../image/draw.js";
import { treeOf } from "../snapshot/tree.js";

/** Looks at the app, takes note of the secrets that it shows, and masks them in pictures. */
export class Eyes {
  /** The last observation. */
  raw?: Observation;

  constructor(
    private readonly executor: Executor,
    private readonly secrets: Secrets,
  ) {}

  async look(options?: ObserveOptions): Promise<Observation> {
    const raw = await this.executor.observe(options);
    if (!options?.all) return this.accept(raw);
    await this.learnSecrets(raw);
    return raw;
  }

  /** Takes an observation that came with a delivery as the latest. */
  async accept(raw: Observation): Promise<Observation> {
    if (raw.nodes !== this.raw?.nodes) await this.learnSecrets(raw);
    this.raw = raw;
    return raw;
  }

  /** A picture with every secret painted over. */
  async capture(options?: CaptureOptions): Promise<Capture> {
    const before = this.raw ?? (await this.look());
    const capture = await this.executor.capture(options);
    return mask(capture, await this.secretBoxes(this.secrets.values.length > 0 ? await this.look() : before));
  }

  private async secretBoxes(raw: Observation): Promise<Box[]> {
    const { textBoxes } = this.executor.queries;
    const find = (pieces: readonly string[]) => this.secrets.spansIn(pieces);
    if (textBoxes && raw.presence === "running" && !raw.dialog) return textBoxes({ find });
    const tells = ({ name, text = "", value = "" }: UiNode): boolean => find([name, text, value]).length > 0;
    const telling = raw.nodes.filter(tells);
    const tree = treeOf(raw);
    // A container that is named after its content is covered where that content is.
    const around = new Set(telling.flatMap((node) => tree.ancestors(node)));
    return telling.filter((node) => !around.has(node)).map((node) => node.box);
  }

  private async learnSecrets(raw: Observation): Promise<void> {
    const filled = raw.presence === "running" && !raw.dialog && raw.nodes.some((node) => node.secure && node.value);
    // The app may have filled the field itself, and must not get a step to read the variable PASSWORD that way.
    for (const value of (filled && (await this.executor.queries.secureValues?.({}))) || [])
      this.secrets.addPassword(value, randomMaskName());
    this.secrets.learn(raw);
  }
}
