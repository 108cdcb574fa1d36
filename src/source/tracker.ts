// Journals what a run learns of the app's source: the line behind each sighting, and which changed files it saw.
import type { Driver } from "../core/driver.js";
import type { AppEvent } from "../core/events.js";
import type { Sighting } from "../core/finding.js";
import type { Outcome } from "../core/outcome.js";
import type { ReportScreen } from "../core/report.js";
import type { Journal } from "../journal/journal.js";
import { ChangeFocus } from "./change-focus.js";
import { readControls, sourcesOf, subjectOf } from "./controls.js";
import type { SourceLocator } from "./locator.js";
import { originKey } from "./origin.js";
import { ProjectFiles } from "./project-files.js";

export interface Changes {
  /** As the user named it. */
  ref: string;
  files: string[];
}

export class SourceTracker {
  readonly focus?: ChangeFocus;
  private readonly files: ProjectFiles;
  private locator?: Promise<SourceLocator>;
  private runsFromSource?: Promise<boolean>;

  /** `root` is the folder that proofwalk was run in. */
  constructor(root: string, changes?: Changes) {
    this.files = new ProjectFiles(root);
    this.focus = changes && new ChangeFocus(changes.ref, changes.files, this.files);
  }

  /** Call it while the app still shows what was sighted. `events` hold the stacks of errors. */
  async noteSightings(
    journal: Journal,
    driver: Driver,
    sightings: readonly Sighting[],
    events?: readonly AppEvent[],
  ): Promise<void> {
    if (sightings.length === 0 || !driver.executor.queries.sources) return;
    for (const origin of await (await this.load()).locate(sightings, driver, events)) journal.append("origin", origin);
  }

  async noteScreen(
    journal: Journal,
    driver: Driver,
    { id, url = "" }: Pick<ReportScreen, "id" | "url">,
    judge: () => Sighting[],
  ): Promise<void> {
    if (driver.executor.queries.sources) await this.noteSightings(journal, driver, judge());
    if (!this.focus) return;
    this.focus.noteScreen(id, url, await (await this.load()).filesOnScreen(driver));
    journal.append("changed", this.focus.coverage);
  }

  /** Call it before a scenario, and what it returns after, with its sightings and its trace. */
  async beforeScenario(journal: Journal, driver: Driver) {
    if (!driver.executor.queries.sources) return undefined;
    const locator = await this.load();
    this.runsFromSource ??= locator.filesOnScreen(driver).then((files) => files.length > 0);
    if (!(await this.runsFromSource)) return undefined;
    const before = await readControls(driver).catch(() => []);
    return async (sightings: readonly Sighting[], { steps }: { steps: { outcome: Outcome }[] }): Promise<void> => {
      const used = steps.flatMap(({ outcome }) => outcome.element ?? []);
      for (const sighting of sightings) {
        const subject = subjectOf(sighting.summary, used);
        if (!subject) continue;
        const early = sourcesOf(subject, before);
        const sources = early.length > 0 ? early : sourcesOf(subject, await readControls(driver).catch(() => []));
        const code = await locator.sharedLine(sources, driver);
        if (code) journal.append("origin", { key: originKey(sighting), code });
      }
    };
  }

  /** Its parsers are loaded only by a run that has something to locate. */
  private load(): Promise<SourceLocator> {
    this.locator ??= import("./locator.js").then(({ SourceLocator }) => new SourceLocator(this.files));
    return this.locator;
  }
}
