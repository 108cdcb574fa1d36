import type { Judgement } from "../../checks/judge.js";
import { findingId } from "../../checks/keys.js";
import type { Action } from "../../core/action.js";
import type { Driver } from "../../core/driver.js";
import type { AppEvent } from "../../core/events.js";
import type { Sighting } from "../../core/finding.js";
import { centre, type Point } from "../../core/geometry.js";
import type { Observation } from "../../core/observation.js";
import type { Outcome } from "../../core/outcome.js";
import { literalText } from "../../core/template.js";
import type { Entries } from "../../journal/entries.js";
import type { Journal } from "../../journal/journal.js";
import { addressOf } from "../../snapshot/address.js";
import { extendWalk, type Walk } from "../graph/walks.js";
import { RecordLinks } from "./record-links.js";
import type { ScreenLook, ScreenStore } from "./screen-store.js";
import { SecretLinks } from "./secret-links.js";
import { withStepPicture } from "./step-picture.js";
import { typedBy } from "./typed.js";

/** One defect is journalled this often in a walk. An error on every step tells nothing new after that. */
const SIGHTINGS_KEPT = 20;

const ONLY_MOVES = new Set<Action["verb"]>(["scroll", "reveal", "swipe", "type", "hover", "restart"]);

function repaintedBy({ verdict, action, element, diff, events }: Outcome): ScreenLook["repainted"] {
  const typedIn = /^(textbox|searchbox|spinbutton)$/.test(element?.role ?? "");
  if (verdict !== "changed" || ONLY_MOVES.has(action.verb) || typedIn) return "nothing";
  const explained = Boolean(diff?.added || diff?.removed) || events.some(({ type }) => type !== "log");
  return explained ? "perhaps" : "surely";
}

type ScreensAround = { before: Observation; after: Observation };

/** Writes one walk to the journal: its steps, the screens that it comes to, and what they show to be broken. */
export class WalkLog {
  readonly journal: Journal;
  /** The walk so far, as the journal has it. */
  readonly walk: Walk;
  private readonly links: SecretLinks;
  private readonly recordLinks: RecordLinks;
  private readonly timesSeen = new Map<string, number>();
  private screen?: string;
  private repainted: ScreenLook["repainted"] = "nothing";
  private moved = true;
  private pointer?: Point;
  private pictures = 0;

  constructor(
    private readonly driver: Driver,
    private readonly screens: ScreenStore,
    start: Pick<Entries["walk"], "target" | "conditions" | "setup">,
  ) {
    const { journal } = screens;
    const environment = { ...driver.executor.info.environment, ...screens.extras };
    journal.secrets = driver.secrets;
    this.journal = journal;
    this.links = new SecretLinks(driver);
    this.recordLinks = new RecordLinks(driver.executor.info.startUrl);
    this.walk = { ...journal.append("walk", { walk: journal.nextNumber("walk"), ...start, environment }), steps: [] };
  }

  get number(): number {
    return this.walk.walk;
  }

  /** After `travel`, a screen is known by its text alone. */
  step(outcome: Outcome, { intent, travel }: { intent?: string; travel?: boolean }): void {
    const { action, replay, element, rawPoint } = outcome;
    const via = this.links.stepsFor(replay);
    extendWalk(this.walk, this.journal.append("step", { walk: this.number, outcome, intent, travel, via }));
    for (const text of typedBy([action])) this.screens.noteTyped(text);
    this.pointer = rawPoint ?? (element ? centre(element.box) : this.pointer);
    this.repainted = travel ? "nothing" : repaintedBy(outcome);
    this.moved = true;
  }

  /** Gives the id of the screen that the walk has come to. */
  async arrive(observation: Observation, signal?: AbortSignal): Promise<string> {
    const { driver, repainted, pointer } = this;
    const screen = await this.screens.identify({ driver, observation, repainted, pointer, signal });
    if (this.moved || screen !== this.screen) {
      const address = observation.url && literalText(addressOf(observation.url, driver.executor.info.startUrl));
      this.links.note(observation);
      this.recordLinks.note(observation);
      const visit = { screen, address, byLink: this.recordLinks.stepsTo(observation.url), dark: observation.dark };
      extendWalk(this.walk, this.journal.append("arrival", { walk: this.number, ...visit }));
    }
    this.screen = screen;
    this.repainted = "nothing";
    this.moved = false;
    return screen;
  }

  /**
   * What the last step shows to be broken. A control that was only used for travel is not called dead. A step that
   * the app was in no state to take has caused nothing, and is no part of the way to a finding.
   */
  judged(
    judgement: Judgement,
    { before, after, outcome }: ScreensAround & { outcome: Outcome },
    { travel }: { travel?: boolean },
  ): Promise<void> {
    const sightings = judgement.sightings.filter(({ kind }) => !(travel && kind === "dead-control"));
    const isCause = outcome.verdict !== "not_delivered" || outcome.element !== undefined;
    return this.keep({ ...judgement, sightings }, { before, after }, isCause, outcome.events);
  }

  /** What the app did outside any step. */
  late(events: readonly AppEvent[], judgement: Judgement, now: Observation): Promise<void> {
    const held = events.filter((event) => event.type === "held");
    if (held.length > 0) this.journal.append("coverage", { held });
    return this.keep(judgement, { before: now, after: now }, false, events);
  }

  async submit(sighting: Sighting): Promise<void> {
    const { png, box } = await this.driver.capture();
    const file = `screenshots/${this.nextPictureName()}.png`;
    this.journal.save(file, png);
    this.journal.append("sighting", { walk: this.number, sighting: { ...sighting, picture: { file, box } } });
  }

  nextPictureName(): string {
    return `w${this.number}-${++this.pictures}`;
  }

  private async keep(
    { sightings, skipped, suppressed }: Judgement,
    around: ScreensAround,
    byStep: boolean,
    events: readonly AppEvent[],
  ) {
    const { journal, driver, screen } = this;
    if (skipped.length + suppressed.length > 0) journal.append("coverage", { skipped, suppressed });
    await this.screens.options.sources?.noteSightings(journal, driver, sightings, events);
    for (let sighting of sightings) {
      const times = (this.timesSeen.get(findingId(sighting)) ?? 0) + 1;
      this.timesSeen.set(findingId(sighting), times);
      if (times > SIGHTINGS_KEPT) continue;
      if (sighting.elements.length > 0 || (byStep && times === 1)) {
        const file = `screenshots/${this.nextPictureName()}.png`;
        sighting = await withStepPicture(sighting, {
          journal,
          driver,
          file,
          screen,
          ...driver.secrets.redactDeep(around),
        });
      }
      journal.append("sighting", { walk: this.number, sighting, byStep });
    }
  }
}
