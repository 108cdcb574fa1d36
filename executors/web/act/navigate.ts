import type { ExactOf } from "../../../src/core/action.js";
import { ProofwalkError } from "../../../src/core/errors.js";
import type { Delivery } from "../../../src/core/executor.js";
import { quote } from "../../../src/core/text.js";
import { ignore, within } from "../browser/cdp.js";
import type { Context } from "../browser/context.js";
import { callIn } from "../documents.js";
import type { Visit } from "../visit.js";
import { type Act, unlessInterrupted, wasSent } from "./act.js";
import { settle } from "./settle.js";

/** A development server may compile a page when it is first asked for. */
const FIRST_ANSWER_MS = 60_000;
const FIRST_SETTLE_MS = 15_000;

const CAUSES: [RegExp, cause: string, remedy: string][] = [
  [/CONNECTION_REFUSED/, "nothing listens there", "Start the app, or check the port."],
  [/NAME_NOT_RESOLVED|INTERNET_DISCONNECTED/, "the host was not found", "Check the address and the network."],
  [/TOO_MANY_REDIRECTS/, "it redirects in a loop", "Check its login and its redirects."],
  [/CERT_/, "its certificate is not trusted", "Trust the certificate on this machine, or use http."],
  [/SSL_/, "it does not speak https", "Try http."],
  [/UNSAFE_PORT/, "browsers refuse that port", "Serve the app on another."],
  [/AUTH_CREDENTIALS/, "it asks for a password", "Put the name and the password in the address."],
  [/ABORTED/, "it gives no page to show", "Name a page, not a download or a redirect that is held back."],
];

function explain(errorText: string): { cause: string; remedy: string } {
  const [, cause, remedy = "Check that it opens in a browser."] =
    CAUSES.find(([pattern]) => pattern.test(errorText)) ?? [];
  const code = errorText.replace("net::", "");
  return { cause: cause ? `${cause} (${code})` : code, remedy };
}

/** An error status with an empty body is still the app's answer. */
const isFailure = (errorText?: string): errorText is string =>
  Boolean(errorText) && !/HTTP_RESPONSE_CODE/.test(errorText ?? "");

export async function loadFirstPage(context: Context, url: string): Promise<void> {
  const { tab, log } = context;
  const [since, mark] = [Date.now(), log.next];
  const answer = await within(FIRST_ANSWER_MS, tab.session.send("Page.navigate", { url }));
  if (!answer) throw new ProofwalkError(`${url} did not answer in ${FIRST_ANSWER_MS / 1000} s. Check its server.`);
  if (isFailure(answer.errorText)) {
    const { cause, remedy } = explain(answer.errorText);
    throw new ProofwalkError(`${url} cannot be opened: ${cause}. ${remedy}`);
  }
  await tab.until(() => tab.loads > 0, FIRST_SETTLE_MS);
  await settle(context, { settleMs: FIRST_SETTLE_MS, since, mark, proved: true });
  if (tab.dialog || tab.gone || tab.frozen || tab.loading === "requested") return;
  await unlessInterrupted(callIn(tab.frames.top, "core", "conclude"));
  // The blank tab that it started from is no page to go back to.
  await tab.session.send("Page.resetNavigationHistory").catch(ignore);
}

/** A page that is frozen or gone cannot be told to leave, so a new tab takes its place. */
async function revive({ context, tab }: Act<Visit>): Promise<void> {
  if (!tab.frozen && !tab.gone) return;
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
  await revive(act);
  const answer = await leave(act, () => act.tab.session.send("Page.navigate", { url }));
  const delivery = await act.finish(true);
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
