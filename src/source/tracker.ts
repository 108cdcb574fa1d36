// Journals what a run learns of the app's source: the line behind each sighting, and which changed files it saw.
import type { Driver } from "../core/driver.js";
import type { AppEvent } from "../core/events.js";
import type { Sighting } from "../core/finding.js";
import type { ReportScreen } from "../core/report.js";
import type { Journal } from "../journal/journal.js";
import { ChangeFocus } from "./change-focus.js";
import type { SourceLocator } from "./locator.js";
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

  /** Its parsers are loaded only by a run that has something to locate. */
  private load(): Promise<SourceLocator> {
    this.locator ??= import("./locator.js").then(({ SourceLocator }) => new SourceLocator(this.files));
    return this.locator;
  }
}
