import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Driver } from "../../core/driver.js";
import { messageOf, ProofwalkError } from "../../core/errors.js";
import type { Finding } from "../../core/finding.js";
import { oneLine } from "../../core/text.js";
import { readScreen } from "../../journal/stored-screen.js";
import { judgeMeasured, type Ruling } from "./judge.js";
import {
  beforeAndAfter,
  looksTheSame,
  type View,
  viewNow,
  viewOfSamePlace,
  viewOfSighting,
  viewThen,
} from "./pictures.js";
import type { Place } from "./places.js";
import { type StageOptions, Stages } from "./stages.js";

export const STATE_WORDS = { still_there: "still there", fixed: "fixed", not_reached: "could not get there" } as const;

const UNCONFIRMED =
  "it does not show now, but no replay ever confirmed it, so that proves no fix. Explore again to see what is left";

export interface Rechecked extends Pick<Finding, "id" | "kind" | "severity" | "summary"> {
  state: Ruling["state"];
  /** What the replay showed. */
  why: string;
  /** The full path of the picture of before and after. */
  picture?: string;
}

export interface RecheckOptions extends Omit<StageOptions, "folder"> {
  run: string;
  /** The folder for the pictures. */
  out: string;
  /** The ids of all the run's findings. */
  known: ReadonlySet<string>;
  progress(line: string): void;
}

/** A finding's own place, then others at which it must be gone too. */
export type Places = readonly [Place, ...Place[]];

/** No check can measure what a model or a person saw. Only a picture that has not changed proves anything. */
async function judgeSeen(finding: Finding, driver: Driver, then: View | undefined): Promise<Ruling> {
  if (then && (await looksTheSame(then, await viewOfSamePlace(driver, finding))))
    return { state: "still_there", why: "that part of the screen has not changed" };
  return {
    state: "not_reached",
    why: "no check measures this finding, and the screen has changed: look at the picture",
  };
}

class Recheck {
  private readonly stages: Stages;

  constructor(
    private readonly options: RecheckOptions,
    private readonly scratch: string,
  ) {
    this.stages = new Stages({ ...options, folder: scratch });
  }

  close(): Promise<void> {
    return this.stages.close();
  }

  async finding([own, ...others]: Places): Promise<Rechecked> {
    const { id, kind, severity, summary, screens } = own.finding;
    let ruling = await this.visit(own, true);
    let mended = 1;
    for (const place of ruling.state === "fixed" || ruling.why === UNCONFIRMED ? others : []) {
      const there = await this.visit(place, false);
      if (there.state === "fixed") mended++;
      if (there.state !== "still_there") continue;
      ruling = { ...there, why: `gone from its first screen, but not from another: ${there.why}` };
      break;
    }
    const partly = ruling.state === "fixed" && screens.length > mended;
    const why = oneLine(ruling.why, 400) + (partly ? ` (on ${mended} of its ${screens.length} screens)` : "");
    return { id, kind, severity, summary, state: ruling.state, why, picture: ruling.picture };
  }

  private async visit(place: Place, first: boolean): Promise<Ruling & { picture?: string }> {
    const { run, known, signal } = this.options;
    const stored = async (screen: string) => (await readScreen(run, screen)).observation;
    let driver: Driver | undefined;
    let ruling: Ruling | undefined;
    try {
      const start = await this.stages.freshStart(place);
      driver = start.driver;
      let before = await driver.latest();
      for (const [index, action] of place.steps.entries()) {
        if (action.verb !== "viewport") before = await driver.latest();
        const why = await start.replay.step(action, { byUser: index < place.byUser });
        if (!why) continue;
        ruling = { state: "not_reached", why };
        break;
      }
      ruling ??=
        place.finding.source === "model"
          ? await judgeSeen(place.finding, driver, viewThen(run, place.finding))
          : await judgeMeasured(place, { ...start, before: driver.secrets.redactDeep(before), known, stored });
    } catch (error) {
      if (signal.aborted || !(error instanceof ProofwalkError)) throw error;
      await this.stages.close();
      return { state: "not_reached", why: driver?.secrets.redact(error.message) ?? error.message };
    }
    if (ruling.state === "fixed" && place.finding.confirmation !== "confirmed")
      ruling = { state: "not_reached", why: UNCONFIRMED };
    const worthAPicture = first || ruling.state === "still_there";
    const picture = worthAPicture ? await this.picture(place.finding, driver, ruling) : undefined;
    return { ...ruling, why: driver.secrets.redact(ruling.why), picture };
  }

  private async picture(finding: Finding, driver: Driver, ruling: Ruling): Promise<string | undefined> {
    const file = join(this.options.out, `${finding.id}.png`);
    const stillThere = ruling.state === "still_there";
    try {
      const then = viewThen(this.options.run, finding);
      const sighted = stillThere && ruling.sighting ? viewOfSighting(this.scratch, ruling.sighting) : undefined;
      const now = then && (sighted ?? (await viewNow(driver, finding)));
      if (!then || !now) return undefined;
      await mkdir(dirname(file), { recursive: true });
      await writeFile(file, await beforeAndAfter(then, now, STATE_WORDS[ruling.state], stillThere));
      return file;
    } catch (error) {
      this.options.progress(`No picture of ${finding.id}: ${oneLine(messageOf(error))}`);
      return undefined;
    }
  }
}

/** Replays each finding from a fresh start. The results are in the order of `findings`. */
export async function recheck(findings: readonly Places[], options: RecheckOptions): Promise<Rechecked[]> {
  const scratch = await mkdtemp(join(tmpdir(), "proofwalk-recheck-"));
  const worker = new Recheck(options, scratch);
  const stageOf = ([{ target, conditions }]: Places): string => JSON.stringify([target, conditions]);
  const results = new Map<Places, Rechecked>();
  try {
    for (const places of findings.toSorted((a, b) => stageOf(a).localeCompare(stageOf(b)))) {
      // An earlier recheck's picture must not stand for this one.
      await rm(join(options.out, `${places[0].finding.id}.png`), { force: true }).catch(() => {});
      const result = await worker.finding(places);
      results.set(places, result);
      options.progress(`${results.size} of ${findings.length}: ${STATE_WORDS[result.state]}: ${result.id}`);
    }
  } finally {
    await worker.close();
    await rm(scratch, { recursive: true, force: true });
  }
  return findings.flatMap((places) => results.get(places) ?? []);
}
