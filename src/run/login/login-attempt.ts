// Tells whether the login that a set-up enters is accepted. The proof is that its form goes away.
import type { Driver } from "../../core/driver.js";
import { ProofwalkError } from "../../core/errors.js";
import type { AppEvent } from "../../core/events.js";
import type { Observation, UiNode } from "../../core/observation.js";
import type { Outcome } from "../../core/outcome.js";
import { fold, quote } from "../../core/text.js";
import { IRREVERSIBLE } from "../../heuristics/risk-words.js";
import { nodesOfScreen, resembles } from "../../snapshot/identity.js";
import { fieldsOn, formKey, isLoginAddress, isOneTimeCode, loginFormOn } from "../../snapshot/login-form.js";
import { type RequestEvent, requestText } from "../events/obstacles.js";
import { type EventReader, eventsFromNow } from "../events/reader.js";

const LOOK_SECONDS = 0.5;
/** How many looks a form gets to go away: after a refusal, after any other reply, and while none has come. */
const LOOKS = { refused: 2, answered: 20, waiting: 60 };
const REFUSALS = new Set([401, 403, 429]);

const isWrite = (event: AppEvent): event is RequestEvent =>
  event.type === "request" && !/^(GET|HEAD|OPTIONS)$/.test(event.method) && event.resource !== "ping";
const isDocument = (event: AppEvent): event is RequestEvent =>
  event.type === "request" && event.resource === "document";
const worked = ({ status = 500 }: RequestEvent): boolean => status < 400;

const keyAround = (field: UiNode, screen: Observation): string =>
  formKey(fieldsOn(screen).filter(({ form }) => form === field.form));
const hasForm = (screen: Observation, key: string): boolean =>
  fieldsOn(screen).some((field) => keyAround(field, screen) === key);

/** The controls and texts of `now` that `before` did not have. */
function newOn(now: Observation, before: Observation): UiNode[] {
  const known = new Set(nodesOfScreen(before, true).map(({ name }) => name));
  return nodesOfScreen(now, true).filter(({ name }) => !known.has(name));
}

function submits({ action, element }: Outcome): boolean {
  if (action.verb === "key") return action.keys.includes("Enter");
  if (action.verb === "type") return /[\r\n]$/.test(action.text);
  return /^(press|cursorclick)$/.test(action.verb) && !/^(checkbox|switch|textbox)$/.test(element?.role ?? "");
}

function refusal(cause: string, status?: number): ProofwalkError {
  const remedy =
    status === 429
      ? "Wait until the app takes logins again, or save one and give it with --storage-state"
      : (status ?? 0) >= 500
        ? "Check the app's server"
        : "Check the user name and the password that the set-up enters";
  return new ProofwalkError(`The set-up's login was refused: ${cause}. ${remedy}.`);
}

export class LoginAttempt {
  /** The screen on which the password was entered. */
  screen?: Observation;
  /** The forms of the login, one for each of its steps. */
  private forms: { key: string; screen: Observation }[] = [];
  private state: "none" | "entered" | "sent" | "accepted" = "none";
  private events: AppEvent[] = [];
  private later?: EventReader;
  private unsettled = false;

  constructor(
    private readonly driver: Driver,
    private readonly signal?: AbortSignal,
  ) {}

  get isSent(): boolean {
    return this.state === "sent";
  }

  async noteStep(outcome: Outcome, before: Observation): Promise<void> {
    const after = await this.driver.latest();
    if (/^(set|type)$/.test(outcome.action.verb)) await this.noteEntry(outcome, [before, after]);
    if (submits(outcome)) {
      if (this.state === "entered") this.state = "sent";
      this.unsettled = outcome.unsettled !== undefined;
    }
    // What a page asks for as it loads, such as a new token, is no answer to a login.
    const loads = outcome.events.some(({ type }) => type === "navigation");
    const answered = !loads || outcome.events.some((event) => isWrite(event) && isDocument(event));
    if (this.isSent || (submits(outcome) && answered)) this.events.push(...outcome.events);
    if (this.isSent && !this.unsettled && !loginFormOn(after) && this.hasLeft(after)) {
      this.state = "accepted";
      this.events = [];
    }
  }

  private async noteEntry({ element }: Outcome, screens: Observation[]): Promise<void> {
    const isTarget = (node: UiNode) => (element ? node.name === element.name : node.focused);
    const screen = screens.find((one) => fieldsOn(one).some(isTarget));
    const field = screen && fieldsOn(screen).find(isTarget);
    if (!screen || !field) return;
    // Once signed in, a password field is a setting like any other.
    if (this.state === "accepted" && !isLoginAddress(screen.url)) return;
    const key = keyAround(field, screen);
    // A form that stays beside the next one, such as a search, is no step of the login.
    this.forms = [...this.forms.filter((form) => !hasForm(screen, form.key)).slice(-1), { key, screen }];
    if (!loginFormOn(screen)?.includes(field) && !isLoginAddress(screen.url)) return;
    if (!this.screen || field.secure) this.screen = screen;
    this.state = isOneTimeCode(field) ? "sent" : "entered";
    this.events = [];
    this.later = await eventsFromNow(this.driver);
  }

  /** The request that turned the login down, if one did. */
  private get refused(): RequestEvent | undefined {
    const page = this.events.findLast(isDocument);
    const status = page?.status ?? 500;
    if (page && !worked(page) && (isWrite(page) || REFUSALS.has(status) || status >= 500)) return page;
    const writes = this.events.filter(isWrite);
    return page || writes.some(worked) ? undefined : writes.findLast(({ status = 0 }) => REFUSALS.has(status));
  }

  private showsForm(now: Observation): boolean {
    const added = newOn(now, this.screen ?? now).filter((node) => node.actionable);
    if (added.some(({ name }) => IRREVERSIBLE["sign out"].includes(fold(name)))) return false;
    const login = formKey(loginFormOn(now) ?? []);
    const again = ({ key, screen }: LoginAttempt["forms"][number]): boolean =>
      hasForm(now, key) && (key === login || isLoginAddress(now.url) || resembles(now, screen));
    // A page that has nothing to offer but the way back to the login stands for the form.
    const controls = now.nodes.filter((node) => node.actionable && (added.includes(node) || isLoginAddress(node.href)));
    const leadsBack = controls.length > 0 && controls.every(({ href }) => isLoginAddress(href));
    return this.forms.some(again) || (leadsBack && isLoginAddress(now.url) && fieldsOn(now).length === 0);
  }

  private hasLeft(now: Observation): boolean {
    const offersMore = newOn(now, this.screen ?? now).some((node) => node.actionable);
    return offersMore && !now.loading && !this.refused && !this.showsForm(now) && !isLoginAddress(now.url);
  }

  /** Waits for the answer to a login that was sent, and throws if it is a refusal. */
  async awaitAnswer(): Promise<void> {
    for (let looks = 0, sinceAnswer = 0; this.isSent; looks++) {
      const now = await this.driver.observe();
      this.events.push(...((await this.later?.()) ?? []));
      const { refused } = this;
      const reloaded = this.events.some(isDocument);
      const answered = reloaded || this.events.some(isWrite);
      const stays = this.showsForm(now);
      const underWay = now.loading || (this.unsettled && !answered && !this.hasLeft(now));
      if (now.presence !== "running" || !(refused || stays || underWay)) return;
      const patience = refused && !this.unsettled ? LOOKS.refused : LOOKS.answered;
      if (looks >= LOOKS.waiting || ((refused || answered) && !now.loading && sinceAnswer++ >= patience)) {
        if (refused || stays) throw this.refusalOn(now);
        return;
      }
      await this.driver.step({ verb: "pause", seconds: LOOK_SECONDS }, { signal: this.signal });
      this.signal?.throwIfAborted();
    }
  }

  private refusalOn(now: Observation): ProofwalkError {
    const request =
      this.refused ?? this.events.findLast((event): event is RequestEvent => isWrite(event) && !worked(event));
    const texts = newOn(now, this.screen ?? now).filter((node) => !node.actionable && node.name);
    const message = now.dialog?.message ?? (texts.find(({ role }) => role === "alert") ?? texts[0])?.name;
    const cause = request ? requestText(request, now.url) : "the login form is still there";
    return refusal(message ? `${cause}, and the app says ${quote(message)}` : cause, request?.status);
  }

  /** At the end of the set-up. Throws unless its login, if it has one, got through. */
  async conclude(): Promise<void> {
    await this.awaitAnswer();
    const now = await this.driver.latest();
    if (!this.isSent && this.refused) throw this.refusalOn(now);
    const form = this.isSent ? loginFormOn(now) : undefined;
    if (
      form?.some(isOneTimeCode) ||
      (form && isLoginAddress(now.url) && this.forms.every(({ key }) => key !== formKey(form)))
    ) {
      const asked = quote(form.at(-1)?.name ?? "");
      throw new ProofwalkError(
        `The set-up ends before the login does: the app still asks for ${asked}. Add that step to the set-up, or save a login and give it with --storage-state.`,
      );
    }
  }
}
