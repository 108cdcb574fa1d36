import type { Action } from "../../core/action.js";
import { ProofwalkError } from "../../core/errors.js";
import type { Observation } from "../../core/observation.js";
import { addressOf } from "../../snapshot/address.js";
import { isLoginAddress, loginFormOn, loginInstead } from "../../snapshot/login-form.js";
import { eventReader, sinceLoad } from "../events/reader.js";
import { isSentToLogin, type Loaded } from "../login/login-signs.js";
import { LoginWatch } from "../login/login-watch.js";
import { checkSavedLogin, notAccepted } from "../login/saved-login.js";
import { awaitRedirect, errorPage, loginInPlaceOf, type NotTheApp, otherOrigin } from "./first-screen.js";
import type { Seat, Stage } from "./open.js";
import { performSetup, type SetupResult } from "./setup.js";

export interface BeginningOptions {
  stage: Stage;
  seat: Seat;
  /** The user's set-up, and the absolute address to open after it. */
  setup: readonly Action[];
  start?: string;
  /** How the set-up went for an earlier walk. */
  earlier?: SetupResult;
  signal: AbortSignal;
}

/** Leads one worker from a fresh start to where its walk begins, and proves that this is the app. */
export class Beginning {
  setUp?: SetupResult;
  /** Set where the walk has a login to lose. */
  login?: LoginWatch;
  /** What follows the set-up. */
  readonly opening: Action[];

  constructor(private readonly on: BeginningOptions) {
    const { seat, start, earlier } = on;
    this.opening = start ? [{ verb: "open", url: addressOf(start, seat.driver.executor.info.startUrl) }] : [];
    this.setUp = earlier;
  }

  async first(): Promise<NotTheApp | undefined> {
    const { stage, seat, start, setup, signal } = this.on;
    const { driver } = seat;
    const { setUp, signedIn } = await this.lead();
    await awaitRedirect(driver, signal);
    const first = await this.loaded();
    const { loginScreen } = setUp;
    const saved = stage.savedLogin;
    if (saved && !loginScreen) await checkSavedLogin(driver, saved, first, start ?? driver.executor.info.startUrl);
    if (setup.length > 0 || saved || stage.inSession) {
      const canSignIn = stage.canRestart || loginScreen !== undefined;
      this.login = new LoginWatch({ driver, setUp, saved, canSignIn, home: loginScreen ? signedIn : first });
      await this.login.begin({ testTwin: stage.inSession });
    }
    if (start && (saved || loginScreen) && asksForLogin(start, first.screen, loginScreen)) return loginInPlaceOf(start);
    // The status of a page that a login or a user has changed since says nothing of what it shows now.
    const isAsLoaded = start !== undefined || !(loginScreen || stage.inSession);
    return otherOrigin(first.screen, stage) ?? (isAsLoaded ? errorPage(first) : undefined);
  }

  /** After a restart. It throws if the login cannot be had again. */
  async again({ afterLoss = false } = {}): Promise<void> {
    const { setUp } = await this.lead().catch((error) => {
      const isExpected = afterLoss && error instanceof ProofwalkError;
      throw isExpected
        ? new ProofwalkError(`The login was lost, and could not be made again. ${error.message}`)
        : error;
    });
    const { savedLogin } = this.on.stage;
    const { screen, events } = await this.loaded();
    const sign = savedLogin && !setUp.loginScreen && this.login?.signedOut({ screen, events: afterLoss ? events : [] });
    if (sign) throw notAccepted(savedLogin, sign);
    await this.login?.begin({ testTwin: afterLoss });
  }

  private async lead(): Promise<{ setUp: SetupResult; signedIn: Loaded }> {
    const { stage, seat, setup, signal } = this.on;
    const steps = [...(seat === stage.main ? [] : stage.approach), ...setup];
    const setUp = await performSetup(seat.driver, steps, { signal, earlier: this.setUp });
    this.setUp = setUp;
    const { screen, events } = await this.loaded();
    const login = events.findLastIndex((event) => event.type === "request" && event.method !== "GET");
    await performSetup(seat.driver, this.opening, { signal });
    return { setUp, signedIn: { screen, events: events.slice(login + 1) } };
  }

  private async loaded(): Promise<Loaded> {
    const { driver } = this.on.seat;
    return { screen: await driver.latest(), events: sinceLoad(await eventReader(driver)()) };
  }
}

function asksForLogin(start: string, now: Observation, loginScreen: Observation | undefined): boolean {
  const sameForm = loginScreen && loginFormOn(now) && !loginInstead(now, loginScreen);
  return isSentToLogin(start, now) || (Boolean(sameForm) && !isLoginAddress(start));
}
