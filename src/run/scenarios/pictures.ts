// The pictures of one scenario. They are stored only if it fails.
import type { ScenarioTrace } from "../../checks/scenario/scenario.js";
import type { Driver } from "../../core/driver.js";
import type { Picture, Sighting } from "../../core/finding.js";
import { type Box, boxOf, centre, contains } from "../../core/geometry.js";
import type { Capture } from "../../core/observation.js";

export class ScenarioPictures {
  /** By the number of steps that had been made. */
  private readonly captures = new Map<number, Capture>();
  private readonly pictured = new Set<string>();

  constructor(
    private readonly driver: Driver,
    private readonly trace: ScenarioTrace,
    private readonly isWanted: boolean,
  ) {}

  /** Takes the whole page where one of `boxes`, or a record of this scenario, is out of view. */
  async take(boxes: readonly Box[] = []): Promise<void> {
    const { steps, start, mark } = this.trace;
    const { dialog, presence, nodes, viewport } = steps.at(-1)?.screen ?? start;
    if (!this.isWanted || dialog || presence !== "running") return;
    const own = nodes.find(({ name, visibility }) => name.includes(mark) && visibility !== "hidden");
    const isOut = (box: Box): boolean => !contains(boxOf(viewport), centre(box));
    const full = this.driver.executor.capabilities.fullCapture && [...boxes, ...(own ? [own.box] : [])].some(isOut);
    if (full || !this.captures.has(steps.length)) this.captures.set(steps.length, await this.driver.capture({ full }));
  }

  /** A failure is pictured at the step that shows it, as the scenario may go on. */
  async takeIfNew(sightings: readonly Sighting[]): Promise<void> {
    const fresh = sightings.filter(({ key }) => !this.pictured.has(key));
    for (const { key } of fresh) this.pictured.add(key);
    if (fresh.length > 0) await this.take(fresh.flatMap(({ elements }) => elements.map(({ box }) => box)));
  }

  save(save: (capture: Capture, step: number) => Picture): void {
    for (const [made, capture] of this.captures)
      (this.trace.steps[made - 1] ?? this.trace).picture = save(capture, made);
  }
}
