import type { Action } from "../../core/action.js";
import type { Driver } from "../../core/driver.js";
import { ProofwalkError } from "../../core/errors.js";
import type { Observation } from "../../core/observation.js";
import { variablesIn } from "../../core/template.js";
import { addressOf } from "../../snapshot/address.js";
import { isLoginAddress, loginFormOn, loginInstead } from "../../snapshot/login-form.js";
import { eventReader, sinceLoad } from "../events/reader.js";
import { isSentToLogin, type Loaded } from "../login/login-signs.js";
import { LoginWatch } from "../login/login-watch.js";
import { checkSavedLogin, notAccepted, type SavedLogin } from "../login/saved-login.js";
import { awaitRedirect, errorPage, loginInPlaceOf, type NotTheApp, otherOrigin } from "./first-screen.js";
import { performSetup, type SetupResult, type SetupStep } from "./setup.js";

export interface StartOptions {
  /** The steps that a user wrote, and how they went when they last worked. The Runs of one journal share it. */
  setup?: { steps: readonly Action[]; last?: SetupResult };
  savedLogin?: SavedLogin;
  /** A session holds the app, so only its twins may be restarted. */
  inSession?: boolean;
  isTwin?: boolean;
  /** Leads a twin from a fresh start to where the session stood. */
  toSessionPage?: readonly Action[];
  signal?: AbortSignal;
}

/** Leads from a freshly opened app to where a walk begins, and proves that this is the app. */
export class StartSequence {
  /** The absolute address to open after the set-up. */
  address?: string;
  /** Set where the walk has a login to lose. */
  login?: LoginWatch;

  constructor(
    private readonly driver: Driver,
    private readonly options: StartOptions,
    private readonly step: SetupStep,
  ) {
    // A fresh start may be made for a later caller, whose environment lacks them.
    for (const name of variablesIn(options.setup?.steps)) driver.secrets.keep(name);
  }

  get canRestart(): boolean {
    const { inSession, isTwin } = this.options;
    return Boolean(!inSession || isTwin) && this.driver.executor.capabilities.verbs.includes("restart");
  }

  /** All its steps, as a journey has them. */
  get steps(): Action[] {
    const { toSessionPage = [], setup } = this.options;
    return [...toSessionPage, ...(setup?.steps ?? []), ...this.opening];
  }

  private get opening(): Action[] {
    return this.address ? [{ verb: "open", url: addressOf(this.address, this.driver.executor.info.startUrl) }] : [];
  }

  /** Says why the first screen is not one of the app, if it is not. */
  async first(address: string | undefined, origins: readonly string[]): Promise<NotTheApp | undefined> {
    const { driver } = this;
    const { setup, savedLogin: saved, inSession = false, signal } = this.options;
    this.address = address;
    this.login = undefined;
    const { setUp, signedIn } = await this.perform();
    await awaitRedirect(driver, signal);
    const first = await this.loaded();
    const { loginScreen } = setUp;
    if (saved && !loginScreen) await checkSavedLogin(driver, saved, first, address ?? driver.executor.info.startUrl);
    if (setup?.steps.length || saved || inSession) {
      const canSignIn = (this.canRestart && !inSession) || loginScreen !== undefined;
      this.login = new LoginWatch({ driver, setUp, saved, canSignIn, home: loginScreen ? signedIn : first });
      await this.login.begin({ testTwin: inSession });
    }
    if (address && (saved || loginScreen) && asksForLogin(address, first.screen, loginScreen))
      return loginInPlaceOf(address);
    // The status of a page that a login or a user has changed since says nothing of what it shows now.
    const isAsLoaded = address !== undefined || !(loginScreen || inSession);
    return otherOrigin(first.screen, origins, inSession) ?? (isAsLoaded ? errorPage(first) : undefined);
  }

  /** After a restart. It throws if the login cannot be had again. */
  async again({ afterLoss = false } = {}): Promise<void> {
    const { setUp } = await this.perform().catch((error) => {
      const isExpected = afterLoss && error instanceof ProofwalkError;
      throw isExpected
        ? new ProofwalkError(`The login was lost, and could not be made again. ${error.message}`)
        : error;
    });
    if (!this.login) return;
    const { savedLogin } = this.options;
    const { screen, events } = await this.loaded();
    const sign = savedLogin && !setUp.loginScreen && this.login.signedOut({ screen, events: afterLoss ? events : [] });
    if (sign) throw notAccepted(savedLogin, sign);
    await this.login.begin({ testTwin: afterLoss });
  }

  private async perform(): Promise<{ setUp: SetupResult; signedIn: Loaded }> {
    const { driver, step } = this;
    const { setup, isTwin, toSessionPage = [], signal } = this.options;
    const steps = [...(isTwin ? toSessionPage : []), ...(setup?.steps ?? [])];
    const setUp = await performSetup(driver, steps, { step, signal, earlier: setup?.last });
    if (setup) setup.last = setUp;
    const { screen, events } = await this.loaded();
    const login = events.findLastIndex((event) => event.type === "request" && event.method !== "GET");
    await performSetup(driver, this.opening, { step, signal });
    return { setUp, signedIn: { screen, events: events.slice(login + 1) } };
  }

  private async loaded(): Promise<Loaded> {
    return { screen: await this.driver.latest(), events: sinceLoad(await eventReader(this.driver)()) };
  }
}

function asksForLogin(address: string, now: Observation, loginScreen: Observation | undefined): boolean {
  const sameForm = loginScreen && loginFormOn(now) && !loginInstead(now, loginScreen);
  return isSentToLogin(address, now) || (Boolean(sameForm) && !isLoginAddress(address));
}
