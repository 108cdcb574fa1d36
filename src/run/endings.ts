import type { Driver } from "../core/driver.js";
import { messageOf, ProofwalkError } from "../core/errors.js";
import type { AppEvent } from "../core/events.js";
import type { Observation, Presence } from "../core/observation.js";
import type { RunStatus } from "../core/report.js";
import { oneLine } from "../core/text.js";
import type { Ending } from "../journal/entries.js";
import { serverGone } from "./events/server.js";

const LOSSES: Record<Exclude<Presence, "running">, string> = {
  background: "The app left the foreground",
  frozen: "The app stopped answering",
  crashed: "The app crashed",
  exited: "The app exited",
};

/** How the run must end because the app is no longer there to explore, if that is so. */
export async function lossOf(
  driver: Driver,
  { presence, presenceDetail }: Observation,
  step?: { events: readonly AppEvent[] },
): Promise<Ending | undefined> {
  if (presence === "running") return serverGone(driver, step?.events ?? []);
  const detail = presenceDetail ? `: ${oneLine(presenceDetail, 400).replace(/\.$/, "")}` : "";
  return { status: "app_left_foreground", reason: `${LOSSES[presence]}${detail}.` };
}

export const failure = (error: unknown): Ending => ({ status: "error", reason: oneLine(messageOf(error), 1000) });

export function interruption({ reason }: AbortSignal): Ending {
  // Such as the death of a server that the run had started.
  if (reason instanceof ProofwalkError) return failure(reason);
  const cause = /SIG[A-Z]+/.exec(messageOf(reason))?.[0];
  return { status: "error", reason: `The run was interrupted${cause ? ` by ${cause}` : ""}.` };
}

const GRAVITY: RunStatus[] = ["completed", "step_limit", "app_left_foreground", "error"];

/** The ending of several walks together. It is complete only if all of them are. */
export function gravest(endings: readonly Ending[]): Ending {
  const worst = endings.reduce((a, b) => (GRAVITY.indexOf(b.status) > GRAVITY.indexOf(a.status) ? b : a));
  return { ...worst, claim: worst.claim ?? endings.find((ending) => ending.claim)?.claim };
}
