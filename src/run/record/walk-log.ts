import { existsSync } from "node:fs";
import { join } from "node:path";
import { judgeScreen } from "../../checks/judge.js";
import { findingId } from "../../checks/keys.js";
import type { Action } from "../../core/action.js";
import type { Conditions } from "../../core/conditions.js";
import type { Driver, StepOptions } from "../../core/driver.js";
import type { Sighting, SkippedCheck } from "../../core/finding.js";
import { centre, type Point } from "../../core/geometry.js";
import type { Observation } from "../../core/observation.js";
import type { Outcome } from "../../core/outcome.js";
import type { Plan } from "../../core/planner.js";
import { literalText } from "../../core/template.js";
import { type ProbeOptions, probeScreen } from "../../gather/screen.js";
import { entriesOf } from "../../journal/entries.js";
import { claimFolder, JOURNAL_FILE } from "../../journal/folder.js";
import { Journal } from "../../journal/journal.js";
import { readJournal } from "../../journal/read.js";
import { readScreen } from "../../journal/stored-screen.js";
import { addressOf } from "../../snapshot/address.js";
import { LateEvents } from "../events/late-events.js";
import { serverGone } from "../events/server.js";
import { judgeMasked } from "./judge-masked.js";
import { ScreenStore, screenIds, type Visit } from "./screen-store.js";
import { SecretLinks } from "./secret-links.js";
import { withStepPicture } from "./step-picture.js";
import { typedBy } from "./typed.js";

export interface Walk {
  journal: Journal;
  book: ScreenStore;
  driver: Driver;
  /** Its number in the journal. */
  walk: number;
  target: string;
  conditions?: Conditions;
  setup: Action[];
  /** What the app has done since it was opened, where that is being followed already. */
  late?: LateEvents;
}

/** One defect is journalled this often in a walk. An error on every step tells nothing new after that. */
const SIGHTINGS_KEPT = 20;

const ONLY_MOVES = new Set<Action["verb"]>(["scroll", "reveal", "swipe", "type", "hover", "restart"]);

function repaintedBy({ verdict, action, element, diff, events }: Outcome): Visit["repainted"] {
  const typedIn = /^(textbox|searchbox|spinbutton)$/.test(element?.role ?? "");
  if (verdict !== "changed" || ONLY_MOVES.has(action.verb) || typedIn) return "nothing";
  const explained = Boolean(diff?.added || diff?.removed) || events.some(({ type }) => type !== "log");
  return explained ? "perhaps" : "surely";
}

/** Journals one walk: its steps, the screens that it comes to, and what they give away. */
export class Recorder {
  /** The screen at the last look. */
  screen?: string;
  private readonly late: LateEvents;
  private readonly links: SecretLinks;
  private readonly journalled = new Map<string, { times: number }>();
  private readonly typed = new Set<string>();
  private repainted: Visit["repainted"] = "nothing";
  private moved = true;
  private pointer?: Point;
  private pictures = 0;

  constructor(private readonly on: Walk) {
    const { journal, driver, walk, target, conditions, setup, late, book } = on;
    const environment = { ...driver.executor.info.environment, ...book.extras };
    this.late = late ?? new LateEvents(driver);
    journal.secrets = driver.secrets;
    this.append = (type, entry) => journal.append(type, entry);
    this.links = new SecretLinks(driver);
    this.append("walk", { walk, target, conditions, environment, setup });
  }

  /** Adds a line to the journal. */
  readonly append: Journal["append"];

  /**
   * Begins the run folder of a session, or goes on with one that an earlier helper began. Until `look` is called, it
   * takes no picture and runs no check.
   */
  static start(folder: string, driver: Driver, run: { target: string; conditions?: Conditions; mission?: string }) {
    const { target, conditions, mission = "" } = run;
    const earlier = existsSync(join(folder, JOURNAL_FILE)) ? readJournal(folder) : undefined;
    const entries = earlier?.run.planner === "hand" ? earlier.entries : undefined;
    const journal =
      earlier && entries
        ? Journal.resume(earlier)
        : Journal.begin(claimFolder(folder), { mission, target, planner: "hand" });
    const lastScreen = Math.max(0, ...entriesOf(entries ?? [], "screen").map(({ id }) => Number(id.slice(1))));
    const book = new ScreenStore(journal, { conditions, nextId: screenIds(lastScreen) });
    const walk = entriesOf(entries ?? [], "walk").length + 1;
    return new Recorder({ journal, book, driver, walk, target, conditions, setup: [] });
  }

  get folder(): string {
    return this.on.journal.folder;
  }

  /** Performs a step, journals it, and journals what it shows to be broken. */
  async step(action: Action, options?: StepOptions): Promise<Outcome> {
    const before = await this.on.driver.latest();
    const outcome = await this.on.driver.step(action, options);
    this.record(outcome);
    await this.judge(outcome, before);
    return outcome;
  }

  /** Journals what a model answered. */
  plan({ raw, usage }: Plan): void {
    if (raw !== undefined || usage) this.append("plan", { walk: this.on.walk, raw, usage });
  }

  /** Journals a step that has its verdict. After `travel`, a screen is known by its text alone. */
  record(outcome: Outcome, { intent, travel }: { intent?: string; travel?: boolean } = {}): void {
    const { action, element, rawPoint, events } = outcome;
    this.append("step", { walk: this.on.walk, outcome, intent, travel, via: this.links.wayFor(outcome.replay) });
    this.late.claim(events);
    for (const text of typedBy([action])) {
      this.typed.add(text);
      this.on.book.noteTyped(text);
    }
    this.pointer = rawPoint ?? (element ? centre(element.box) : this.pointer);
    this.repainted = travel ? "nothing" : repaintedBy(outcome);
    this.moved = true;
  }

  /** Journals what a step shows to be broken. A control that only served as a way is not called dead. */
  async judge(outcome: Outcome, before: Observation, { travel }: { travel?: boolean } = {}): Promise<void> {
    const after = await this.on.driver.latest();
    for (const sighting of judgeMasked(this.on.driver.secrets, { outcome, before, after, held: this.late.held })) {
      if (!(travel && sighting.kind === "dead-control")) await this.keep(sighting, { before, after }, true);
    }
  }

  /** Says which screen the app is on, after probing and journalling it if it is new. */
  async look(options: { signal?: AbortSignal; fresh?: boolean } = {}): Promise<string | undefined> {
    const { driver, book, walk } = this.on;
    const observation = await (options.fresh ? driver.observe() : driver.latest());
    // Nothing can be probed under a native dialog, or in an app that is not answering.
    if (observation.presence !== "running" || observation.dialog || observation.loading) return this.screen;
    const { repainted, pointer } = this;
    const screen = await book.identify({ driver, observation, repainted, pointer, signal: options.signal });
    if (this.moved || screen !== this.screen) {
      const address = observation.url && literalText(addressOf(observation.url, driver.executor.info.startUrl));
      this.links.note(observation);
      this.append("arrival", { walk, screen, address });
    }
    this.screen = screen;
    this.repainted = "nothing";
    this.moved = false;
    const events = await this.late.take();
    const held = events.filter((event) => event.type === "held");
    if (held.length > 0) this.append("coverage", { held });
    const around = { before: observation, after: observation };
    if (await serverGone(driver, events)) return screen;
    for (const sighting of judgeMasked(this.on.driver.secrets, { events, after: observation, held: this.late.held }))
      await this.keep(sighting, around, false);
    return screen;
  }

  /** Measures the present screen afresh, and journals what is wrong with it. */
  async check(
    options: Pick<ProbeOptions, "sweep" | "a11y" | "signal"> = {},
  ): Promise<{ screen?: string; sightings: Sighting[]; skipped: SkippedCheck[] }> {
    const { driver, book, walk } = this.on;
    const known = book.size;
    const screen = await this.look({ fresh: true, signal: options.signal });
    const probedNow = screen && book.size > known && !options.sweep && !options.a11y;
    const name = `w${walk}-${++this.pictures}`;
    const facts = probedNow
      ? (await readScreen(this.folder, screen)).facts
      : await probeScreen(driver, { ...options, folder: this.folder, name, observation: await driver.latest() });
    const { sightings, skipped } = judgeScreen(facts, { typed: [...this.typed] });
    for (const found of probedNow ? [] : sightings) {
      this.append("sighting", { walk, sighting: { ...found, picture: found.picture ?? facts.picture } });
    }
    return { screen, sightings, skipped };
  }

  /** Journals a judgement about the present screen. Its boxes are in the space of the viewport. */
  async note(sighting: Sighting): Promise<void> {
    await this.look();
    const { png, box } = await this.on.driver.capture();
    const file = this.nextPicture();
    this.on.journal.save(file, png);
    this.append("sighting", { walk: this.on.walk, sighting: { ...sighting, picture: { file, box } } });
  }

  private nextPicture(): string {
    return `screenshots/w${this.on.walk}-${++this.pictures}.png`;
  }

  private async keep(found: Sighting, around: { before: Observation; after: Observation }, byStep: boolean) {
    const { journal, driver, walk } = this.on;
    const known = this.journalled.get(findingId(found)) ?? { times: 0 };
    this.journalled.set(findingId(found), known);
    if (++known.times > SIGHTINGS_KEPT) return;
    const screen = this.screen;
    const needsPicture = found.elements.length > 0 || (byStep && known.times === 1);
    const sighting = needsPicture
      ? await withStepPicture(found, {
          journal,
          driver,
          file: this.nextPicture(),
          screen,
          ...driver.secrets.redactDeep(around),
        })
      : found;
    this.append("sighting", { walk, sighting, byStep });
  }
}
