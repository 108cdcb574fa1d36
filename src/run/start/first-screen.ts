// A run that saw nothing of the app must not read as a pass.
import type { Driver } from "../../core/driver.js";
import { messageOf } from "../../core/errors.js";
import type { Observation } from "../../core/observation.js";
import { oneLine, quote } from "../../core/text.js";
import { entriesOf } from "../../journal/entries.js";
import type { ReadJournal } from "../../journal/read.js";
import { readScreen } from "../../journal/stored-screen.js";
import { isLoginAddress, loginFormOn } from "../../snapshot/login-form.js";
import type { Loaded } from "../login/login-signs.js";

/** Why a walk's first screen is not one of the app. */
export interface NotTheApp {
  reason: string;
  /** One such page among several that a run starts from is no reason to fail it. */
  tolerable?: boolean;
  /** The page is the app's own, and what is wrong with it is a finding. */
  isFinding?: boolean;
}

const REDIRECT = { looks: 10, seconds: 0.5 };

/** A page that says only "Redirecting…" is given time to do so. */
export async function awaitRedirect(driver: Driver, signal?: AbortSignal): Promise<void> {
  const isInterim = ({ url, nodes }: Observation): boolean =>
    url !== undefined &&
    nodes.length < 10 &&
    !nodes.some((node) => node.actionable) &&
    nodes.some(({ name }) => /redirect|(…|\.\.\.)$/i.test(name) && !/loading/i.test(name));
  let now = await driver.latest();
  for (let looks = 0; isInterim(now) && looks < REDIRECT.looks; looks++) {
    await driver.step({ verb: "pause", seconds: REDIRECT.seconds }, { signal });
    now = await driver.observe();
  }
}

/** A session may have been taken to another origin on purpose. */
export function otherOrigin(
  screen: Observation,
  origins: readonly string[],
  inSession?: boolean,
): NotTheApp | undefined {
  const origin = screen.url && /^https?:/.test(screen.url) ? new URL(screen.url).origin : undefined;
  if (!origin || origins.length === 0 || origins.includes(origin)) return undefined;
  const isLogin = loginFormOn(screen) !== undefined || isLoginAddress(screen.url);
  if (inSession && !isLogin) return undefined;
  const remedy = isLogin
    ? "Sign in with --setup or --storage-state, or add that origin with --allow-origin"
    : "Explore that address, or add it with --allow-origin";
  return { reason: `The target leads to ${isLogin ? "a login at " : ""}${origin}. ${remedy}.`, tolerable: !isLogin };
}

/** A login form may come with a 401, and a page that is not found may lead on into the app. */
export function errorPage({ screen, events }: Loaded): NotTheApp | undefined {
  const status = events.find((event) => event.type === "navigation")?.status ?? 0;
  const barred = status === 401 || status === 403;
  const isBare = !screen.nodes.some((node) => node.actionable);
  const stops = barred ? !loginFormOn(screen) : status >= 500 || status === 429 || (status >= 400 && isBare);
  if (!screen.url || !stops) return undefined;
  const remedy = barred ? "Give it a login that is accepted there" : "Check the address and the server";
  const reason = `There is nothing to explore: ${oneLine(screen.url, 300)} answers ${status}. ${remedy}.`;
  const isFinding = !barred && status !== 429;
  return { reason, tolerable: isFinding, isFinding };
}

export const loginInPlaceOf = (start: string): NotTheApp => ({
  reason: `The page ${quote(start)} was not checked: it asks for a login, though one was given. Give one that may see it.`,
});

/** Why the journal holds no screen that was measured, if that is so. */
export async function whyNothingChecked({ folder, entries }: ReadJournal): Promise<string | undefined> {
  let why: string | undefined;
  for (const { id } of entriesOf(entries, "screen")) {
    // Text is checked wherever anything at all can be. A huge page has been checked in part.
    why = await readScreen(folder, id).then(
      ({ facts: { texts, missing }, observation }) =>
        texts.length > 0 && !observation.degenerate ? undefined : missing.find(({ fact }) => fact === "texts")?.why,
      messageOf,
    );
    if (!why) return undefined;
  }
  return `No screen was checked${why ? `: ${why}` : ""}.`;
}
