import { writeFileSync } from "node:fs";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { CheckSet } from "../../checks/registry.js";
import type { Conditions } from "../../core/conditions.js";
import type { Driver, Policy } from "../../core/driver.js";
import { messageOf, ProofwalkError } from "../../core/errors.js";
import type { Finding } from "../../core/finding.js";
import { oneLine } from "../../core/text.js";
import { readScreen } from "../../journal/stored-screen.js";
import { Replay } from "../../run/replay.js";
import { Run } from "../../run/run.js";
import type { PictureSaver } from "../../run/scenarios/perform.js";
import { type OpenedApp, withOwnOrigins } from "../../run/start/open.js";
import { recheckAssertion } from "./assertion.js";
import { judgeMeasured, judgeScenario, type RecheckVerdict } from "./judge.js";
import { beforeAndAfter, viewNow, viewOfSighting, viewThen } from "./pictures.js";
import type { FindingPlace, FindingPlaces } from "./places.js";
import { judgeSeen, type VisualRecheck } from "./visual.js";

export const STATE_WORDS = { still_there: "still there", fixed: "fixed", not_reached: "could not get there" } as const;

const UNCONFIRMED =
  "it does not show now, but no replay ever confirmed it, so that proves no fix. Explore again to see what is left";

export interface Rechecked extends Pick<Finding, "id" | "kind" | "severity" | "summary"> {
  state: RecheckVerdict["state"];
  /** What the replay showed. */
  why: string;
  /** The full path of the picture of before and after. */
  picture?: string;
}

interface RecheckOptions {
  open(target: string, conditions: Conditions | undefined): Promise<OpenedApp>;
  /** The target's own origin is added to it. */
  policy: Policy;
  checks?: CheckSet;
  signal: AbortSignal;
  run: string;
  /** The folder for the pictures. */
  out: string;
  /** The ids of all the run's findings. */
  known: ReadonlySet<string>;
  visual?: VisualRecheck;
  progress(line: string): void;
}

const appOf = ({ target, conditions }: FindingPlace): string => JSON.stringify([target, conditions]);

/** Keeps one app open at a time, and gives each replay a fresh start on it. */
class Recheck {
  private open?: { app: string; run: Run };

  constructor(
    private readonly options: RecheckOptions,
    private readonly scratch: string,
  ) {}

  async close(): Promise<void> {
    const { open } = this;
    this.open = undefined;
    await open?.run.finish();
  }

  private async freshStart(place: FindingPlace): Promise<Run> {
    const known = this.open?.app === appOf(place) ? this.open.run : undefined;
    const run = known ?? (await this.openApp(place));
    // A page that was just opened is at its start. An app that was running already may be anywhere.
    const isPage = run.driver.executor.capabilities.surface === "browser";
    if (isPage ? !known : place.steps.length === 0 || !run.start.canRestart) return run;
    return run.restart().then(
      () => run,
      () => this.openApp(place),
    );
  }

  private async openApp(place: FindingPlace): Promise<Run> {
    const { target, conditions } = place;
    const { open, policy, signal, checks } = this.options;
    signal.throwIfAborted();
    await this.close();
    const { driver, release } = await open(target, conditions);
    const run = new Run(driver, { target, conditions, policy, signal, checks, release });
    this.open = { app: appOf(place), run };
    run.options.policy = withOwnOrigins(policy, driver, (await driver.observe()).url);
    return run;
  }

  async finding([own, ...others]: FindingPlaces): Promise<Rechecked> {
    const { id, kind, severity, summary, screens } = own.finding;
    let verdict = await this.visit(own, true);
    let mended = 1;
    for (const place of verdict.state === "fixed" || verdict.why === UNCONFIRMED ? others : []) {
      const there = await this.visit(place, false);
      if (there.state === "fixed") mended++;
      if (there.state !== "still_there") continue;
      verdict = { ...there, why: `gone from its first screen, but not from another: ${there.why}` };
      break;
    }
    const partly = verdict.state === "fixed" && screens.length > mended;
    const why = oneLine(verdict.why, 400) + (partly ? ` (on ${mended} of its ${screens.length} screens)` : "");
    return { id, kind, severity, summary, state: verdict.state, why, picture: verdict.picture };
  }

  private async replay(run: Run, place: FindingPlace): Promise<RecheckVerdict> {
    const { scratch } = this;
    const { driver } = run;
    const { finding, scenario } = place;
    const { run: folder, known } = this.options;
    const stored = async (screen: string) => (await readScreen(folder, screen)).observation;
    if (finding.assertion && !scenario)
      return recheckAssertion(run, place, place.screen ? await stored(place.screen) : undefined);
    const replay = new Replay(run);
    let before = await driver.latest();
    for (const [index, action] of place.steps.entries()) {
      if (action.verb !== "viewport") before = await driver.latest();
      const why = await replay.step(action, index < place.byUser ? "userReplay" : "replay");
      if (why) return { state: "not_reached", why };
    }
    if (finding.source === "model") return judgeSeen(place, driver, this.options);
    const save: PictureSaver = ({ png, box }, step) => {
      const file = `${finding.id}-${step}.png`;
      writeFileSync(join(scratch, file), png);
      return { file, box };
    };
    if (scenario) return judgeScenario(place, { run, replay, scenario, save });
    return judgeMeasured(place, { driver, replay, scratch, before: driver.secrets.redactDeep(before), known, stored });
  }

  private async visit(place: FindingPlace, first: boolean): Promise<RecheckVerdict & { picture?: string }> {
    const { signal } = this.options;
    let driver: Driver | undefined;
    let verdict: RecheckVerdict;
    try {
      const run = await this.freshStart(place);
      driver = run.driver;
      verdict = await this.replay(run, place);
    } catch (error) {
      if (signal.aborted || !(error instanceof ProofwalkError)) throw error;
      await this.close();
      return { state: "not_reached", why: driver?.secrets.redact(error.message) ?? error.message };
    }
    const isConfirmed =
      place.finding.confirmation === "confirmed" || this.options.visual?.confirmed.has(place.finding.id);
    if (verdict.state === "fixed" && !isConfirmed) verdict = { state: "not_reached", why: UNCONFIRMED };
    const worthAPicture = first || verdict.state === "still_there";
    const picture = worthAPicture ? await this.picture(place.finding, driver, verdict) : undefined;
    return { ...verdict, why: driver.secrets.redact(verdict.why), picture };
  }

  private async picture(finding: Finding, driver: Driver, verdict: RecheckVerdict): Promise<string | undefined> {
    const file = join(this.options.out, `${finding.id}.png`);
    const stillThere = verdict.state === "still_there";
    try {
      const then = viewThen(this.options.run, finding);
      const sighted = stillThere && verdict.sighting ? viewOfSighting(this.scratch, verdict.sighting) : undefined;
      const now = then && (sighted ?? (await viewNow(driver, finding)));
      if (!then || !now) return undefined;
      await mkdir(dirname(file), { recursive: true });
      await writeFile(file, await beforeAndAfter(then, now, STATE_WORDS[verdict.state], stillThere));
      return file;
    } catch (error) {
      this.options.progress(`No picture of ${finding.id}: ${oneLine(messageOf(error))}`);
      return undefined;
    }
  }
}

/** Replays each finding from a fresh start. The results are in the order of `findings`. */
export async function recheck(findings: readonly FindingPlaces[], options: RecheckOptions): Promise<Rechecked[]> {
  const scratch = await mkdtemp(join(tmpdir(), "proofwalk-recheck-"));
  const worker = new Recheck(options, scratch);
  const results = new Map<FindingPlaces, Rechecked>();
  try {
    for (const places of findings.toSorted(([a], [b]) => appOf(a).localeCompare(appOf(b)))) {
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
