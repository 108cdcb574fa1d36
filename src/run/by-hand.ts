// A Run that a person or an outside agent drives, one command at a time.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { judgeScreen } from "../checks/judge.js";
import type { Driver } from "../core/driver.js";
import type { SentWrite } from "../core/requests.js";
import { type ProbeOptions, probeScreen } from "../gather/screen.js";
import { claimFolder, JOURNAL_FILE } from "../journal/folder.js";
import { Journal } from "../journal/journal.js";
import { readJournal } from "../journal/read.js";
import { readScreen } from "../journal/stored-screen.js";
import { ScreenGraph } from "./graph/graph.js";
import { typedBy } from "./record/typed.js";
import { Run, type RunOptions } from "./run.js";
import { withOwnOrigins } from "./start/open.js";

type HandOptions = Pick<RunOptions, "target" | "conditions" | "checks"> & { mission?: string };

/** Begins a run folder, or goes on with one that an earlier helper began. Nothing is measured before `observe`. */
export async function runByHand(folder: string, driver: Driver, { mission = "", ...options }: HandOptions) {
  const earlier = existsSync(join(folder, JOURNAL_FILE)) ? readJournal(folder) : undefined;
  const journal =
    earlier?.run.planner === "hand"
      ? Journal.resume(earlier)
      : Journal.begin(claimFolder(folder), { mission, target: options.target, planner: "hand" });
  // The user's own steps have no policy. This one binds the replays, and says what the frontier leaves out.
  const policy = {
    ...{ origins: [], allowWrites: false, allowDestructive: false, allowCursor: false },
    ...{ signedIn: true, throwaway: false },
    onWrite: (write: SentWrite) => void journal.append("coverage", { writes: [write] }),
  };
  const url = driver.executor.capabilities.surface === "browser" ? (await driver.latest()).url : undefined;
  const run = new Run(driver, { ...options, journal, inSession: true, policy: withOwnOrigins(policy, driver, url) });
  run.beginWalk(new ScreenGraph([], { mission }));
  return run;
}

/** Measures the present screen afresh, and journals what is wrong with it. */
export async function checkScreen(run: Run, options: Pick<ProbeOptions, "sweep" | "a11y" | "signal">) {
  const { driver, log } = run;
  const { folder } = log.journal;
  const known = run.screensToReview().length;
  const screen = await run.observe({ fresh: true, signal: options.signal });
  const justMeasured = screen && run.screensToReview().length > known && !options.sweep && !options.a11y;
  const facts = justMeasured
    ? (await readScreen(folder, screen)).facts
    : await probeScreen(driver, {
        ...options,
        checks: run.options.checks,
        folder,
        name: log.nextPictureName(),
        observation: await driver.latest(),
      });
  const typed = typedBy(log.walk.steps.map(({ outcome }) => outcome.action));
  const judgement = judgeScreen(facts, { typed, checks: run.options.checks });
  for (const found of justMeasured ? [] : judgement.sightings) {
    log.journal.append("sighting", {
      walk: log.number,
      sighting: { ...found, picture: found.picture ?? facts.picture },
    });
  }
  return { screen, ...judgement };
}
