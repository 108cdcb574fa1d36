// Rechecks a finding that was seen and not measured: a critic's, or a note.
import type { Driver } from "../../core/driver.js";
import { readScreen } from "../../journal/stored-screen.js";
import type { VisualJudge } from "../../models/port.js";
import { whyNotThere } from "./arrival.js";
import { nodeNow, type RecheckVerdict } from "./judge.js";
import { beforeAndAfter, looksTheSame, viewNow, viewOfSamePlace, viewThen } from "./pictures.js";
import type { FindingPlace } from "./places.js";

export interface VisualRecheck {
  /** The ids of the findings that a critic's second look confirmed. Only they are asked about again. */
  confirmed: ReadonlySet<string>;
  judge: VisualJudge;
}

/** A picture that has not changed needs no question. One that has is asked about only if it shows the same screen. */
export async function judgeSeen(
  { finding, screen }: FindingPlace,
  driver: Driver,
  { run, signal, visual }: { run: string; signal: AbortSignal; visual?: VisualRecheck },
): Promise<RecheckVerdict> {
  const then = viewThen(run, finding);
  if (then && (await looksTheSame(then, await viewOfSamePlace(driver, finding))))
    return { state: "still_there", why: "that part of the screen has not changed" };
  const unjudged = "no check measures this finding, and the screen has changed: look at the picture";
  if (!then || !visual?.confirmed.has(finding.id)) return { state: "not_reached", why: unjudged };

  const [subject] = finding.elements;
  const element = subject?.selector ? driver.secrets.redactDeep((await nodeNow(driver, subject)) ?? false) : undefined;
  const now = driver.secrets.redactDeep(await driver.latest());
  const elsewhere = whyNotThere(finding, { stored: (await readScreen(run, screen)).observation, now, element });
  if (elsewhere) return { state: "not_reached", why: elsewhere };
  // A finding on a canvas or an image is about a part of it, so the same part is shown, and not the whole element.
  const view = /^(canvas|img|region)$/.test(subject?.role ?? "")
    ? await viewOfSamePlace(driver, finding)
    : await viewNow(driver, finding);
  if (!view) return { state: "not_reached", why: unjudged };
  const { state, reason } = await visual.judge(finding, await beforeAndAfter(then, view, "now", false), signal);
  if (state === "unclear") return { state: "not_reached", why: `the place has changed, and is not judged: ${reason}` };
  return { state, why: `judged from the picture, not measured: ${reason}` };
}
