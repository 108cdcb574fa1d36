// Tells a server that is gone, which is no finding, from a request that fails, which is one.
import type { Driver } from "../../core/driver.js";
import { codeOf, messageOf } from "../../core/errors.js";
import type { AppEvent } from "../../core/events.js";
import type { Ending } from "../../journal/entries.js";

/** A server that ends just as a connection is made leaves a socket that is not connected. */
const NOBODY_LISTENS =
  /CONNECTION_REFUSED|SOCKET_NOT_CONNECTED|ECONNREFUSED|NAME_NOT_RESOLVED|ADDRESS_UNREACHABLE|INTERNET_DISCONNECTED/;
/** One that ends in the middle of a request leaves these, and so does one route of a living server. */
const CUT_OFF = /CONNECTION_(RESET|CLOSED|ABORTED)|EMPTY_RESPONSE|NET_(RESET|INTERRUPT)/;
const ASKING_MS = 3000;

/** Any reply shows life, and a slow server or a bad certificate shows no death. */
async function isDead(origin: string): Promise<boolean> {
  try {
    await fetch(origin, { method: "HEAD", redirect: "manual", signal: AbortSignal.timeout(ASKING_MS) });
    return false;
  } catch (error) {
    return /^(ECONNREFUSED|ECONNRESET|UND_ERR_SOCKET)$/.test(codeOf((error as Error).cause) ?? "");
  }
}

/** A remote browser may see another network than we do, so it is asked to open the first page itself. */
async function isDeadTo(driver: Driver): Promise<boolean> {
  try {
    await (await driver.fork?.())?.close();
    return false;
  } catch (error) {
    return NOBODY_LISTENS.test(messageOf(error)) || CUT_OFF.test(messageOf(error));
  }
}

/** How the run must end if these events show that the app's own server is not there at all. */
export async function serverGone(driver: Driver, events: readonly AppEvent[]): Promise<Ending | undefined> {
  const { startUrl, remote } = driver.executor.info;
  if (!startUrl || !URL.canParse(startUrl)) return undefined;
  const { origin } = new URL(startUrl);
  const failed = (how: RegExp): boolean =>
    events.some(
      (event) => event.type === "request" && event.url.startsWith(`${origin}/`) && how.test(event.failure ?? ""),
    );
  const gone = failed(NOBODY_LISTENS) || (failed(CUT_OFF) && (await (remote ? isDeadTo(driver) : isDead(origin))));
  if (!gone) return undefined;
  return { status: "error", reason: `The server at ${origin} stopped answering. Start it again, and explore anew.` };
}
