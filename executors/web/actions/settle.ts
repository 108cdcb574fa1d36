// Waits for what an action started, in the page and around it.

import { setTimeout as sleep } from "node:timers/promises";
import { shorten } from "../../../src/core/text.js";
import { within } from "../browser/cdp.js";
import type { BrowsingContext, TabState } from "../browsing.js";
import { callIn } from "../documents.js";
import type { Activity, IdleRequest } from "../messages.js";

const SLICE_MS = 150;
const POLL_MS = 10;
/** How long silence is given to end: after input that the app's code handled, and after input that it did not. */
const GRACE_MS = { handled: 300, unhandled: 60 };
/** How long the browser's own work is waited for. Requests made by scripts are followed in the page. */
const TIMEOUT_MS: Record<string, number> = {
  script: 10_000,
  stylesheet: 5000,
  font: 2000,
  image: 2000,
  ping: 500,
  frame: 4000,
  tab: 2000,
  leaving: 1000,
  load: 4000,
};
const EFFECTS = /^(navigation|dialog|window|chooser|download|handoff)$/;

interface SettleOptions {
  settleMs: number;
  signal?: AbortSignal;
  /** When the action began, as a time and as a position in the log. */
  since: number;
  mark: number;
  /** The tabs that were open then. */
  tabs?: readonly TabState[];
  /** It is known to have done its work, so silence needs no grace. */
  proved?: boolean;
}

const isYoung = (since: number | undefined, kind: string): boolean =>
  since !== undefined && Date.now() - since < (TIMEOUT_MS[kind] ?? 0);

function browserWork(context: BrowsingContext, { since, tabs = context.tabs }: SettleOptions): string | undefined {
  const { tab, network, downloads } = context;
  if (isYoung(tab.leavingSince, "leaving")) return "the next page";
  if (context.expectedTabs > 0 && context.tabs.every((each) => tabs.includes(each)) && isYoung(since, "tab"))
    return "a new tab";
  if (tab.loading === "parsed" && tab.advancedAt >= since && isYoung(tab.advancedAt, "load"))
    return "the rest of the page";
  for (const name of downloads.running.values()) return `the download of ${name}`;
  for (const at of tab.loadingFrames.values()) if (at >= since && isYoung(at, "frame")) return "a frame";
  for (const { since: at, resource, url } of network.pending.values()) {
    // A page that never stops fetching pictures must not hold every action up.
    const from = resource === "script" ? at : Math.max(since, tab.advancedAt);
    if (at >= since && isYoung(at, resource) && isYoung(from, "load")) return `a request to ${url}`;
  }
  return undefined;
}

async function activityIn({ tab, network }: BrowsingContext, effect: boolean): Promise<Activity[]> {
  const ask: IdleRequest = { ms: SLICE_MS, effect, longPolls: network.longPolls?.patterns };
  const frames = tab.reader.documents.slice(1).map((frame) => frame.call<Activity>("core", "waitForIdle", ask));
  const answers = frames.map((answer) => within(SLICE_MS * 10, answer).catch(() => undefined));
  const all = await Promise.all([callIn<Activity>(tab.reader.root, "core", "waitForIdle", ask), ...answers]);
  return all.filter((answer) => answer !== undefined);
}

/** A tab that the action opened is driven from then on, as it would come to the front for a person. */
function followNewTab(context: BrowsingContext, known: readonly TabState[]): TabState | undefined {
  const opened = context.tabs.findLast((tab) => !known.includes(tab) && tab.opener);
  if (opened && opened !== context.tab) context.activate(opened);
  return opened;
}

/** Returns what was still going on when the time ran out. */
export async function settle(context: BrowsingContext, options: SettleOptions): Promise<string | undefined> {
  const { settleMs, signal, mark, tabs = context.tabs } = options;
  const start = Date.now();
  const left = (): number => start + settleMs - Date.now();
  let effect = options.proved === true;
  let waiting: string | undefined = "the page";
  let framesRead = false;
  do {
    await context.refresh?.();
    const opened = followNewTab(context, tabs);
    const { tab } = context;
    if (tab.dialog || tab.gone || tab.frozen) return undefined;
    const blank = opened && tab.url === "about:blank" && Date.now() - start < GRACE_MS.handled;
    const arriving = () =>
      tab.loading === "requested" || (tab.loading === "parsing" && tab.advancedAt >= options.since);
    if (arriving() || blank) {
      waiting = "the next page";
      await tab.until(() => !(arriving() || blank) || tab.dialog || tab.gone, Math.min(left(), 50));
      continue;
    }
    effect ||= opened !== undefined || context.log.since(mark).some(({ type }) => EFFECTS.test(type));
    const { loads } = tab;
    const answers = await within(Math.max(left(), SLICE_MS * 2), activityIn(context, effect)).catch(() => undefined);
    await context.refresh?.();
    if (!answers || tab !== context.tab || tab.loads !== loads || arriving()) {
      await sleep(POLL_MS);
      continue;
    }
    effect ||= answers.some((answer) => answer.effect);
    const inPage = answers.find((answer) => answer.waitingFor)?.waitingFor;
    waiting = inPage ?? browserWork(context, options);
    const grace = answers.some(({ handled }) => handled) ? GRACE_MS.handled : GRACE_MS.unhandled;
    if (waiting || (!effect && Date.now() - start < grace) || followNewTab(context, tabs) !== opened) continue;
    // Frames that have only now appeared have work of their own.
    if (framesRead || tab.frameLoadedAt < options.since) return undefined;
    framesRead = true;
    await tab.reader.read().catch(() => undefined);
  } while (left() > 0 && !signal?.aborted);
  return waiting && shorten(waiting, 160);
}
