import type { ExactOf } from "../../../src/core/action.js";
import type { Delivery } from "../../../src/core/executor.js";
import { quote } from "../../../src/core/text.js";
import { ignore } from "../browser/cdp.js";
import type { Visit } from "../visit.js";
import { type Act, unlessInterrupted, wasSent } from "./act.js";
import { explain, isFailure } from "./loading.js";

/** For a page that cannot be told to leave: one that is frozen or gone, or keeps reloading itself. */
async function replaceTab({ context, tab }: Act<Visit>): Promise<void> {
  context.log.paused = true;
  await context
    .closeTab(tab)
    .then(() => context.newTab())
    .finally(() => (context.log.paused = false));
}

/** The browser answers only once the server has, or a question before leaving has been answered. */
async function leave<T>(act: Act<Visit>, command: () => Promise<T>): Promise<T | undefined> {
  const { tab, options } = act;
  await act.expect("none");
  act.sent = true;
  tab.leavingSince = Date.now();
  const asked = tab.until(() => tab.dialog, options.settleMs).then(ignore);
  return unlessInterrupted(Promise.race([command(), asked]));
}

export function refuseAddress(url: string): Delivery | undefined {
  if (!/^(https?:|about:blank$)/.test(url) || !URL.canParse(url)) {
    const hint = url.startsWith("file:")
      ? "Open a local file as a target of its own."
      : "Give an http or https address, or a path.";
    return { status: "rejected", guard: "unsupported", detail: `${quote(url)} is no web address`, hint };
  }
  return undefined;
}

export async function open(act: Act<Visit>, { url }: Pick<ExactOf<"open">, "url">): Promise<Delivery> {
  const refusal = refuseAddress(url);
  if (refusal) return refusal;
  if (act.tab.frozen || act.tab.gone) await replaceTab(act);
  const { tab } = act;
  const { url: left, reloads } = tab;
  const answer = await leave(act, () => tab.session.send("Page.navigate", { url }));
  const delivery = await act.finish(true);
  // A reload that the old page asks for at that moment wins, and the browser says nothing of it.
  if (tab === act.tab && tab.url === left && left !== url && tab.reloads > reloads && !tab.dialog) {
    await replaceTab(act);
    return open(act, { url });
  }
  const told = delivery.events?.some(({ type }) => type === "download" || type === "held");
  if (!isFailure(answer?.errorText) || told || !wasSent(delivery)) return delivery;
  const { cause, remedy } = explain(answer.errorText);
  return { status: "not_delivered", detail: `it cannot be opened: ${cause}`, hint: remedy, events: delivery.events };
}

export async function reload(act: Act<Visit>): Promise<Delivery> {
  const { tab } = act;
  if (tab.frozen || tab.gone) return open(act, { url: tab.url });
  await leave(act, () => tab.session.send("Page.reload"));
  return act.finish(true);
}

export async function travel(act: Act<Visit>, { verb }: ExactOf<"back" | "forward">): Promise<Delivery> {
  const { tab, context } = act;
  const { entries, currentIndex } = await tab.bound(tab.session.send("Page.getNavigationHistory"));
  const entry = entries[currentIndex + (verb === "back" ? -1 : 1)];
  if (entry && entry.url !== "about:blank") {
    await leave(act, () => tab.session.send("Page.navigateToHistoryEntry", { entryId: entry.id }));
  } else if (verb === "back" && tab.opener && context.tabs.includes(tab.opener)) {
    // As on a phone, going back from the first page of a new tab closes it.
    await context.closeTab(tab);
  } else
    return { status: "rejected", guard: "unsupported", detail: `there is no page to go ${verb} to`, hint: "Use open." };
  return act.finish(true);
}

export async function restart(act: Act<Visit>): Promise<Delivery> {
  await act.visit.restart();
  return act.finish(true);
}
