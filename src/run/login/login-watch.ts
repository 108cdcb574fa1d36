// Notices that a walk has lost its login. A sign of that is tested by loading, in a twin, a page that was seen signed in.
import { textPattern } from "../../checks/keys.js";
import type { Driver } from "../../core/driver.js";
import { ProofwalkError } from "../../core/errors.js";
import { type AppEvent, isFailedRequest } from "../../core/events.js";
import type { Observation } from "../../core/observation.js";
import { type Outcome, succeeded } from "../../core/outcome.js";
import { count } from "../../core/text.js";
import { actionText } from "../../snapshot/action-text.js";
import { likeness, nodesOfScreen, wording } from "../../snapshot/identity.js";
import { fieldsOn, formKey, isLoginAddress, loginFormOn } from "../../snapshot/login-form.js";
import { type EventReader, eventsFromNow } from "../events/reader.js";
import type { SetupResult } from "../start/setup.js";
import { addressAsked, isSentToLogin, type Loaded, loadInTwin, signsIn, signsOn } from "./login-signs.js";
import { guestGetsTheSame, notAccepted, type SavedLogin } from "./saved-login.js";

/** A walk signs in again this often, and once more for every so many steps that kept the login. */
const LOSSES = { most: 5, stepsForAnother: 20 };

interface WatchOptions {
  driver: Driver;
  /** A screen that was seen signed in. */
  home: Loaded;
  setUp: SetupResult;
  saved?: SavedLogin;
  /** False for a session with no set-up. */
  canSignIn: boolean;
}

const wordsOn = (screen: Observation): Set<string> =>
  new Set(nodesOfScreen(screen, true).map(({ name }) => wording(name)));

/** Faults that a lost login can cause too. */
function faultsIn(events: readonly AppEvent[], { verdict, replay }: Outcome): string[] {
  const faults = events.flatMap((event) => {
    if (event.type === "page-error") return event.message;
    return isFailedRequest(event) && /^(document|fetch|xhr)$/i.test(event.resource) ? event.url : [];
  });
  return [...faults, ...(verdict === "no_effect" && replay.verb === "press" ? [actionText(replay)] : [])].map(
    textPattern,
  );
}

export class LoginWatch {
  /** False once a twin has turned out to be signed out just after a login: the app keeps that in its tab alone. */
  twinHasLogin?: boolean;
  /** The signs that the app shows to one who is signed in, and those that have been tested. */
  private readonly usual: Set<string>;
  private readonly tested = new Set<string>();
  private readonly served = new Set<string>();
  private loginScreen?: Observation;
  private newEvents?: EventReader;
  private savedWorks = false;
  private losses = 0;
  /** Losses that do not count, since a twin may have caused them by using up a token that works once. */
  private spare = 0;
  private held = 0;

  constructor(private readonly on: WatchOptions) {
    const { screen, events } = on.home;
    this.usual = new Set([...signsOn(screen), ...signsIn(events, screen.url)]);
    this.loginScreen = on.setUp.loginScreen;
    this.noteServed(events);
  }

  /** Call it whenever the app has just been signed in. With `testTwin` it learns what a twin shows at such a time. */
  async begin({ testTwin = false } = {}): Promise<void> {
    const twin = testTwin && this.twinHasLogin === undefined ? await this.homeInTwin() : undefined;
    if (twin) {
      for (const sign of signsIn(twin.events, twin.screen.url)) this.usual.add(sign);
      this.twinHasLogin = !this.signedOut(twin);
      if (!this.twinHasLogin) this.loginScreen ??= twin.screen;
    }
    this.newEvents = await eventsFromNow(this.on.driver);
  }

  /** What shows that the screen of `home` is signed out now, if it is. */
  signedOut({ screen, events }: Loaded): string | undefined {
    const { home, setUp } = this.on;
    const sign = [...signsOn(screen), ...signsIn(events, screen.url)].find((one) => !this.usual.has(one));
    const like = (other: Observation): number => likeness(wordsOn(screen), wordsOn(other));
    const asBefore = setUp.loginScreen && like(setUp.before) > Math.max(0.5, like(home.screen));
    return sign ?? (asBefore ? "the app looks as it did before the login" : undefined);
  }

  /** What shows that the login is gone after this step, if it is. */
  async lossAfter(outcome: Outcome, before: Observation): Promise<string | undefined> {
    const now = await this.on.driver.latest();
    const events = [...outcome.events, ...((await this.newEvents?.()) ?? [])];
    const moved = events.some(({ type }) => type === "navigation");
    const onScreen = signsOn(now).filter((sign) => moved || !signsOn(before).includes(sign));
    const signs = [...onScreen, ...signsIn(events, now.url)].filter((sign) => !this.usual.has(sign));
    const faults = this.on.setUp.loginScreen && !now.dialog ? faultsIn(events, outcome) : [];
    const questions = [...signs.map((sign) => `${actionText(outcome.replay)} ${sign}`), ...faults];
    const open = now.presence === "running" ? questions.filter((question) => !this.tested.has(question)) : [];
    const loss = this.takenAway(events, now) ?? (open.length > 0 ? await this.test(signs, outcome, before) : undefined);
    if (loss) return loss;
    for (const question of open) this.tested.add(question);
    this.noteServed(events);
    if (succeeded(outcome.verdict)) this.held++;
    return undefined;
  }

  private async test(signs: string[], outcome: Outcome, before: Observation): Promise<string | undefined> {
    const { driver, saved, home, setUp, canSignIn } = this.on;
    const now = await driver.latest();
    const asked = addressAsked(outcome, before);
    const twin = this.twinHasLogin === false ? undefined : await this.homeInTwin();
    if (!twin) {
      const [form, known] = [now, this.loginScreen].map((screen) => screen && loginFormOn(screen));
      const isBack = form && known ? formKey(form) === formKey(known) : saved && isSentToLogin(asked, now);
      return isBack && !isLoginAddress(asked) ? signs[0] : undefined;
    }
    if (this.signedOut(twin)) return signs[0] ?? "a new tab is not signed in";
    this.twinHasLogin = true;
    this.spare++;
    if (saved && !setUp.loginScreen && !this.savedWorks && isSentToLogin(asked, now)) {
      // The first screen may be open to all, so that only this page shows that the login never worked.
      if (await guestGetsTheSame(saved, home.screen.url, twin.screen)) throw notAccepted(saved, signs[0] ?? "");
      this.savedWorks = true;
    }
    // The first screen may need no login either. Whether a new login helps shows when the step is tried again.
    const refusal = signs.find((one) => (one.endsWith("401") || isSentToLogin(asked, now)) && !this.tested.has(one));
    if (!refusal || !canSignIn || !setUp.loginScreen || fieldsOn(before).some(({ secure }) => secure)) return undefined;
    for (const one of signs) this.tested.add(one);
    return refusal;
  }

  private homeInTwin(): Promise<Loaded | undefined> {
    const { driver, home } = this.on;
    return loadInTwin(driver, isLoginAddress(home.screen.url) ? undefined : home.screen.url);
  }

  private noteServed(events: readonly AppEvent[]): void {
    for (const event of events) {
      if (event.type === "request" && event.method === "GET" && event.status === 200) this.served.add(event.url);
    }
  }

  /** An address that was served, and now answers 401 or leads to another origin, needs no further test. */
  private takenAway(events: readonly AppEvent[], now: Observation): string | undefined {
    const refused = events.filter((event) =>
      event.type === "held"
        ? this.served.has(event.redirectedFrom ?? "")
        : event.type === "request" && event.method === "GET" && event.status === 401 && this.served.has(event.url),
    );
    return signsIn(refused, now.url)[0];
  }

  /** Counts a loss. It throws unless the walk may sign in again. */
  allowAnother(loss: string): void {
    const { saved, canSignIn } = this.on;
    if (!canSignIn) throw notAccepted(saved ?? { source: "@session" }, loss);
    if (++this.losses <= LOSSES.most + this.spare + this.held / LOSSES.stepsForAnother) return;
    throw this.doesNotLast(`, last when ${loss}`);
  }

  /** At the end of a walk. It throws if the login kept being lost, and no step was made with it. */
  conclude(): void {
    if (this.losses > this.spare + 1 && this.held === 0) throw this.doesNotLast(", and no step was made with it");
  }

  private doesNotLast(detail: string): ProofwalkError {
    const remedy = "Give the account's sessions a longer life, and see that nobody else signs in with it";
    return new ProofwalkError(`The login was lost ${count(this.losses, "time")}${detail}. ${remedy}.`);
  }
}
