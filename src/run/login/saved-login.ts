// A saved login works if the app shows something with it that it does not show without it.
import type { Driver } from "../../core/driver.js";
import { ProofwalkError } from "../../core/errors.js";
import type { Observation } from "../../core/observation.js";
import { nodesOfScreen, wording } from "../../snapshot/identity.js";
import { isLoginAddress, loginFormOn } from "../../snapshot/login-form.js";
import { type Loaded, loadInTwin, signsIn, signsOn } from "./login-signs.js";

export interface SavedLogin {
  /** Such as `--storage-state`, or `@shop`. */
  source: string;
  /** Loads an address without it. Absent for a session. */
  asGuest?(url: string | undefined): Promise<Loaded>;
}

export function notAccepted({ source }: SavedLogin, sign: string): ProofwalkError {
  const remedy = source.startsWith("@")
    ? "Sign in again in the session, and explore anew"
    : `Save a new one, or sign in with --setup. To explore as a guest, leave out ${source}`;
  return new ProofwalkError(`The app does not accept the saved login (${source}): ${sign}. ${remedy}.`);
}

const wordsOn = (screen: Observation): string[] => nodesOfScreen(screen, true).map(({ name }) => wording(name));

/** Whether a guest gets the same at `url`. A line such as "Your session has expired" makes no difference. */
export async function guestGetsTheSame(login: SavedLogin, url: string | undefined, screen: Observation) {
  const guest = (await login.asGuest?.(url))?.screen;
  if (!guest) return false;
  const known = new Set(wordsOn(guest));
  const own = nodesOfScreen(screen, true).filter(({ name }) => !known.has(wording(name)));
  const isLogin = (one: Observation) => isLoginAddress(one.url) || loginFormOn(one) !== undefined;
  const asksBoth = isLogin(screen) && isLogin(guest) && signsOn(screen)[0] === signsOn(guest)[0];
  return asksBoth || own.length === 0;
}

/** Throws if the first screen, which was asked for at `asked`, shows that the saved login is not accepted. */
export async function checkSavedLogin(driver: Driver, login: SavedLogin, first: Loaded, asked: string | undefined) {
  let url = asked;
  let { screen, events } = first;
  const asksForLogin = (): boolean => loginFormOn(screen) !== undefined || isLoginAddress(screen.url);
  // A login page that was asked for says nothing of the login, and a session may have been taken to one.
  if (asksForLogin() && (isLoginAddress(asked) || !login.asGuest)) {
    const { startUrl } = driver.executor.info;
    url = startUrl && isLoginAddress(startUrl) ? new URL("/", startUrl).href : startUrl;
    ({ screen, events } = (await loadInTwin(driver, url)) ?? first);
  }
  const refused = signsIn(events, screen.url).find((sign) => !sign.endsWith("403"));
  const sign = asksForLogin() ? signsOn(screen)[0] : refused;
  if (sign && (login.asGuest ? await guestGetsTheSame(login, url, screen) : asksForLogin()))
    throw notAccepted(login, sign);
}
