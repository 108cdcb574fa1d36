// Loads the first page of a context, and explains why a page cannot be opened.
import { ProofwalkError } from "../../../src/core/errors.js";
import { ignore, within } from "../browser/cdp.js";
import type { CdpContext } from "../browser/context.js";
import { callIn } from "../documents.js";
import { unlessInterrupted } from "./interaction.js";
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

export function explain(errorText: string): { cause: string; remedy: string } {
  const [, cause, remedy = "Check that it opens in a browser."] =
    CAUSES.find(([pattern]) => pattern.test(errorText)) ?? [];
  const code = errorText.replace("net::", "");
  return { cause: cause ? `${cause} (${code})` : code, remedy };
}

/** An error status with an empty body is still the app's answer. */
export const isFailure = (errorText?: string): errorText is string =>
  Boolean(errorText) && !/HTTP_RESPONSE_CODE/.test(errorText ?? "");

export async function loadFirstPage(context: CdpContext, url: string): Promise<void> {
  const { tab, log } = context;
  const [since, mark, loads] = [Date.now(), log.next, tab.loads];
  const answer = await within(FIRST_ANSWER_MS, tab.session.send("Page.navigate", { url }));
  if (!answer) throw new ProofwalkError(`${url} did not answer in ${FIRST_ANSWER_MS / 1000} s. Check its server.`);
  if (isFailure(answer.errorText)) {
    const { cause, remedy } = explain(answer.errorText);
    throw new ProofwalkError(`${url} cannot be opened: ${cause}. ${remedy}`);
  }
  await tab.until(() => tab.loads > loads, FIRST_SETTLE_MS);
  await settle(context, { settleMs: FIRST_SETTLE_MS, since, mark, proved: true });
  if (!tab.canAnswer) return;
  await unlessInterrupted(callIn(tab.frames.top, "core", "conclude"));
  // The blank tab that it started from is no page to go back to.
  await tab.session.send("Page.resetNavigationHistory").catch(ignore);
}
