import type { Action } from "../../core/action.js";
import type { Conditions } from "../../core/conditions.js";
import type { Driver, Policy } from "../../core/driver.js";
import { ProofwalkError } from "../../core/errors.js";
import { literalText } from "../../core/template.js";
import { entriesOf } from "../../journal/entries.js";
import { readJournal } from "../../journal/read.js";
import { addressOf } from "../../snapshot/address.js";
import { lossOf } from "../endings.js";
import { LateEvents } from "../events/late-events.js";
import { load } from "../login/login-signs.js";
import type { SavedLogin } from "../login/saved-login.js";
import type { ExploreOptions, Opened } from "../options.ts";
import { errorPage } from "./first-screen.js";
import { performSetup } from "./setup.js";

/** An app to walk or replay on, and what it has done between steps. */
export interface Seat {
  driver: Driver;
  late: LateEvents;
}

const seatOf = (driver: Driver): Seat => ({ driver, late: new LateEvents(driver) });
const siteOf = ({ hostname, port }: URL): string => `${hostname.replace(/^www\./, "")}:${port}`;

/** The target's origin, and the one that it moves to at once by adding `https` or `www`. */
export function ownOrigins(startUrl: string | undefined, firstUrl: string | undefined): string[] {
  const urls = [startUrl, firstUrl].flatMap((url) => (url && /^https?:/.test(url) ? new URL(url) : []));
  return urls.filter((url) => urls[0] && siteOf(url) === siteOf(urls[0])).map((url) => url.origin);
}

type StageOptions = Pick<ExploreOptions, "open" | "policy" | "setup" | "starts" | "savedLogin">;

/** A session has a login if it was opened with one, or if a password was entered in it. */
function savedLoginOf({ session, recorder }: Opened, conditions: Conditions, options: StageOptions) {
  const { savedLogin: source } = options;
  if (session) {
    const steps = recorder ? entriesOf(readJournal(recorder.folder).entries, "step") : [];
    const signedIn = source || steps.some(({ outcome }) => outcome.element?.inputType === "password");
    return signedIn ? { source: `@${session}` } : undefined;
  }
  const asGuest: SavedLogin["asGuest"] = async (url) => {
    const guest = await options.open(conditions, { profile: undefined, storageState: undefined });
    return load(guest.driver, url).finally(() => guest.release());
  };
  return source ? { source, asGuest } : undefined;
}

/** The target, open under one set of conditions. */
export class Stage {
  private readonly twins: Driver[] = [];
  private untouched = true;
  /** For a session: a twin made before the walk changed anything. */
  private understudy?: Seat;

  private constructor(
    readonly conditions: Conditions,
    private readonly opened: Opened,
    readonly main: Seat,
    readonly policy: Policy,
    /** Leads from a fresh start to where a session stood. */
    readonly approach: Action[],
    readonly savedLogin: SavedLogin | undefined,
  ) {}

  /** Opens the target and proves that it can be read. It fails closed. */
  static async open(conditions: Conditions, options: StageOptions): Promise<Stage> {
    const opened = await options.open(conditions);
    const { driver, session } = opened;
    try {
      const first = await driver.observe();
      const lost = await lossOf(driver, first);
      if (lost) throw new ProofwalkError(`There is nothing to explore. ${lost.reason} Start it, and explore again.`);
      const saved = savedLoginOf(opened, conditions, options);
      const isFirstScreen = !session && !saved && options.setup.length + options.starts.length === 0;
      const refused = isFirstScreen && errorPage(await load(driver, undefined));
      if (refused) throw new ProofwalkError(refused.reason);
      const { startUrl } = driver.executor.info;
      const own = ownOrigins(startUrl ?? first.url, first.url);
      const policy = { ...options.policy, origins: [...new Set([...own, ...options.policy.origins])] };
      const approach: Action[] =
        session && first.url ? [{ verb: "open", url: literalText(addressOf(first.url, startUrl)) }] : [];
      const main = seatOf(driver);
      // What a session did before is in its own journal.
      if (session) await main.late.take();
      return new Stage(conditions, opened, main, policy, approach, saved);
    } catch (error) {
      await opened.release();
      throw driver.secrets.redactError(error);
    }
  }

  get inSession(): boolean {
    return this.opened.session !== undefined;
  }

  get canRestart(): boolean {
    return !this.inSession && this.main.driver.executor.capabilities.verbs.includes("restart");
  }

  /** The target as a journey names it. */
  get target(): string {
    return this.inSession ? `@${this.opened.session}` : this.main.driver.executor.info.target;
  }

  /** Where findings can be replayed from a fresh start, if anywhere. */
  get replaySeat(): Seat | undefined {
    return this.canRestart ? this.main : this.understudy;
  }

  /** One fresh app for each worker. Those of the walk before are closed. */
  async seats(count: number, signal: AbortSignal): Promise<Seat[]> {
    const { driver, late } = this.main;
    await this.closeTwins();
    if (!this.untouched && this.canRestart) {
      await performSetup(driver, [{ verb: "restart" }], { signal });
      await late.take();
    }
    this.untouched = false;
    if (this.inSession && driver.fork) this.understudy ??= seatOf(await driver.fork());
    if (count > 1 && !driver.fork) throw new ProofwalkError("This target cannot be opened twice. Leave out --workers.");
    while (driver.fork && this.twins.length < count - 1) this.twins.push(await driver.fork());
    return [this.main, ...this.twins.map(seatOf)];
  }

  async closeTwins(): Promise<void> {
    await Promise.allSettled(this.twins.splice(0).map((twin) => twin.close()));
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.closeTwins(), this.understudy?.driver.close()]);
    await this.opened.release();
  }
}
