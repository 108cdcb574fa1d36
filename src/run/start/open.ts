// Opens a target for a run, and proves that it can be read.
import type { Action } from "../../core/action.js";
import type { Conditions } from "../../core/conditions.js";
import type { Driver, Policy } from "../../core/driver.js";
import { ProofwalkError } from "../../core/errors.js";
import type { OpenOptions } from "../../core/target.js";
import { literalText } from "../../core/template.js";
import { entriesOf } from "../../journal/entries.js";
import { readJournal } from "../../journal/read.js";
import { addressOf } from "../../snapshot/address.js";
import { lossOf } from "../endings.js";
import { load } from "../login/login-signs.js";
import type { SavedLogin } from "../login/saved-login.js";
import { Run, type RunOptions } from "../run.js";
import { errorPage } from "./first-screen.js";

export interface OpenedApp {
  driver: Driver;
  /** Set where a session holds the app. It is then explored as it stands, and never restarted. */
  session?: string;
  /** That session's own Run. */
  run?: Run;
  release(): Promise<void>;
}

export interface OpenRunOptions extends Omit<RunOptions, "target" | "savedLogin"> {
  conditions: Conditions;
  open(conditions: Conditions, overrides?: Pick<OpenOptions, "profile" | "storageState">): Promise<OpenedApp>;
  /** The flag that gives the target, or its session, a saved login. */
  loginFlag?: string;
  /** Walks begin on other pages, so the first one may be an error page. */
  hasStarts: boolean;
}

const siteOf = ({ hostname, port }: URL): string => `${hostname.replace(/^www\./, "")}:${port}`;

/** Adds the target's origin, and the one that it moves to at once by adding `https` or `www`. */
export function withOwnOrigins(policy: Policy, driver: Driver, firstUrl: string | undefined): Policy {
  const addresses = [driver.executor.info.startUrl ?? firstUrl, firstUrl];
  const urls = addresses.flatMap((url) => (url && /^https?:/.test(url) ? new URL(url) : []));
  const own = urls.filter((url) => urls[0] && siteOf(url) === siteOf(urls[0])).map((url) => url.origin);
  return { ...policy, origins: [...new Set([...own, ...policy.origins])] };
}

/** A session has a login if it was opened with one, or if a password was entered in it. */
function savedLoginOf({ session, run }: OpenedApp, { open, conditions, loginFlag: source }: OpenRunOptions) {
  if (session) {
    const steps = run ? entriesOf(readJournal(run.log.journal.folder).entries, "step") : [];
    const signedIn = source || steps.some(({ outcome }) => outcome.element?.inputType === "password");
    return signedIn ? { source: `@${session}` } : undefined;
  }
  const asGuest: SavedLogin["asGuest"] = async (url) => {
    const guest = await open(conditions, { profile: undefined, storageState: undefined });
    return load(guest.driver, url).finally(() => guest.release());
  };
  return source ? { source, asGuest } : undefined;
}

/** It throws unless there is an app to explore. */
export async function openRun(options: OpenRunOptions): Promise<Run> {
  const opened = await options.open(options.conditions);
  const { driver, session, release } = opened;
  try {
    const first = await driver.observe();
    const lost = await lossOf(driver, first);
    if (lost) throw new ProofwalkError(`There is nothing to explore. ${lost.reason} Start it, and explore again.`);
    const savedLogin = savedLoginOf(opened, options);
    const isFirstScreen = !session && !savedLogin && !options.setup?.steps.length && !options.hasStarts;
    const refused = isFirstScreen && errorPage(await load(driver, undefined));
    if (refused) throw new ProofwalkError(refused.reason);
    const { startUrl, target } = driver.executor.info;
    const toSessionPage: Action[] =
      session && first.url ? [{ verb: "open", url: literalText(addressOf(first.url, startUrl)) }] : [];
    const run = new Run(driver, {
      ...options,
      ...{ savedLogin, toSessionPage, release, inSession: session !== undefined },
      target: session ? `@${session}` : target,
      policy: withOwnOrigins(options.policy, driver, first.url),
    });
    // What a session did before is in its own journal.
    if (session) await run.takeLate();
    return run;
  } catch (error) {
    await release();
    throw driver.secrets.redactError(error);
  }
}
