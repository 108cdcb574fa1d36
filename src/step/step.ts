// The verified step: resolve, guard, perform, settle, verdict.
import { type Action, onlyLooks } from "../core/action.js";
import type { Preview, StepOptions } from "../core/driver.js";
import { wantedState } from "../core/field-values.js";
import type { Observation, UiNode } from "../core/observation.js";
import type { Outcome } from "../core/outcome.js";
import { literalAction, mapLocators, mapValues } from "../core/step-texts.js";
import { literalText, namesIn, partsOf, stringsIn } from "../core/template.js";
import { actionText, locatorText } from "../snapshot/action-text.js";
import { addressOf } from "../snapshot/address.js";
import { treeOf } from "../snapshot/tree.js";
import type { ActionResult, Located } from "./action-result.js";
import { attempt, withDiff } from "./attempt.js";
import { filledLocator, withComputedValues } from "./expand.js";
import { buttonOfForm, judgeForm } from "./form-assertion.js";
import type { OpenApp } from "./open-app.js";
import { lookEverywhere } from "./out-of-sight.js";
import { absoluteUrl, exactAction, type Prepared, prepare } from "./prepare.js";
import { repeat } from "./repeat.js";
import { isBound, replayEndingOn, replayOf } from "./replay.js";
import { reveal } from "./search.js";
import { waitOutToast } from "./toasts.js";

const PASSWORD_LABEL =
  /passw(or)?d|passord|passwort|passphrase|lösenord|contraseña|mot de passe|senha|пароль|密码|パスワード/i;

/** How far each scroll of `scroll until` goes when the step does not say. */
const SEARCH_SCROLL = 400;

const textOf = (action: Action): string | undefined =>
  action.verb === "set" ? action.value : action.verb === "type" ? action.text : undefined;

async function subjectOf(
  app: OpenApp,
  located: Located | undefined,
  screen: Observation,
): Promise<Pick<Outcome, "element" | "rawPoint">> {
  const { node, point } = located ?? {};
  const [record] = node ? await app.records([node]) : [];
  const rawPoint = !node || node.role === "canvas" ? point : undefined;
  if (!node || !record) return { rawPoint };
  const framed =
    treeOf(screen)
      .ancestors(node)
      .some(({ role }) => role === "iframe") || undefined;
  const { tag, inputType } = node;
  return { element: { ...record, ref: app.refs.show(node, screen), tag, inputType, framed }, rawPoint };
}

/** Looks afresh, and gives the action as the app and the screen need it. */
async function begin(
  app: OpenApp,
  asked: Action,
  options: StepOptions,
): Promise<{ action: Action; screen: Observation }> {
  const { secrets, executor } = app;
  // Looking comes first, since a mask may stand for a token that this screen holds.
  const seen = await app.observe();
  let action = mapValues(withComputedValues(asked, app.kept), (text) => secrets.expand(text));
  if (action.verb === "open") action = { ...action, url: absoluteUrl(action.url, executor.info.startUrl) };
  // A fallback stands in the step for all to see, even where it is typed as a password.
  const isFallback = partsOf(textOf(asked) ?? "").some(
    (part) => typeof part !== "string" && part.fallback === textOf(action) && !secrets.valueFor(part.name),
  );
  if (options.madeUp || (isFallback && textOf(action))) secrets.exempt(textOf(action) ?? "");
  action = mapLocators(action, (locator) => filledLocator(locator, secrets, seen));
  if (action.verb === "expect-form") action = { verb: "press", target: await buttonOfForm(app, action.target, seen) };
  return { action, screen: await app.latest() };
}

/** A password that is written out in a step is hidden from here on, even where its field was not found. */
function hidePassword(app: OpenApp, action: Action, located: Located | undefined, screen: Observation): boolean {
  const text = textOf(action);
  const target = "target" in action ? action.target : undefined;
  const field = target === undefined ? treeOf(screen).focused : located?.node;
  const secure = field ? field.secure === true : target !== undefined && PASSWORD_LABEL.test(locatorText(target));
  if (text !== undefined && secure) app.secrets.addPassword(text.replace(/[\r\n\t]+$/, ""));
  return secure;
}

/** Says what a step would do, and sends nothing. It asks no person. */
export async function preview(app: OpenApp, given: Action, options: StepOptions): Promise<Preview> {
  const asked = options.literal ? literalAction(given) : given;
  const { action, screen } = await begin(app, asked, options);
  const prepared = onlyLooks(action) ? {} : await prepare(app, action, screen, options);
  hidePassword(app, action, prepared.located, screen);
  const subject = await subjectOf(app, prepared.located, screen);
  return app.secrets.redactDeep({ action: replayOf(asked, prepared, screen), ...subject, refusal: prepared.refusal });
}

/** A finger reaches only what shows, so on a phone an element is scrolled clear first. That is no effect of the step. */
async function withinReach(app: OpenApp, action: Action, options: StepOptions): Promise<Prepared> {
  const first = await prepare(app, action, await app.latest(), options);
  const node = first.located?.node;
  const away = node?.visibility === (first.refusal?.verdict === "intercepted" ? "covered" : "offscreen");
  if (!node || !away || first.refusal?.guard || app.executor.capabilities.surface !== "mobile") return first;
  if (app.lastSeen?.dialog) return first;
  const revealed = await reveal(app, { wanted: { handle: node.handle } }, options);
  const second = await prepare(app, action, await app.latest(), options);
  if (second.refusal || second.located?.node?.visibility !== "offscreen") return second;
  return { ...second, refusal: { verdict: "not_delivered", summary: `it is off the screen: ${revealed.summary}` } };
}

/** Resolves and guards. A person's yes lifts the guard against what looks irreversible. */
async function prepareAndConfirm(app: OpenApp, action: Action, options: StepOptions): Promise<Prepared> {
  let prepared = await withinReach(app, action, options);
  const handle = prepared.located?.node?.handle;
  if (handle && action.verb !== "key" && !prepared.refusal?.guard && (await waitOutToast(app, handle, options.signal)))
    prepared = await withinReach(app, action, options);
  const confirm = options.policy?.confirm;
  if (prepared.refusal?.guard !== "irreversible" || !confirm) return prepared;
  const what = actionText(replayOf(action, prepared, await app.latest()));
  const allowed = await confirm(
    app.secrets.redact(`The next step is to ${what}, and ${prepared.refusal.summary}. Allow it?`),
  );
  return allowed ? { ...prepared, refusal: undefined } : prepared;
}

async function perform(
  app: OpenApp,
  action: Action,
  prepared: Prepared,
  secret: boolean,
  options: StepOptions,
): Promise<ActionResult & { node?: UiNode }> {
  const node = prepared.located?.node;
  if (onlyLooks(action)) return lookEverywhere(app, action, options);
  if (action.verb === "reveal") return reveal(app, { wanted: action.target }, options);
  if (action.verb === "scroll" && action.until !== undefined) {
    const only =
      node || action.dx || action.dy
        ? { scroller: node, by: { x: action.dx, y: action.dy || (action.dx ? 0 : SEARCH_SCROLL) } }
        : undefined;
    return reveal(app, { wanted: action.until, only }, options);
  }
  if (action.verb === "set" && node?.checked !== undefined && node.checked === wantedState(action.value)) {
    return { verdict: "satisfied", summary: `it is already ${node.checked ? "on" : "off"}` };
  }
  app.beforeInput = await app.latest();
  const exact = exactAction(app, action, prepared, await app.latest());
  const plan = { action, exact, node, secret };
  const times = action.verb === "key" ? action.times : undefined;
  return withDiff(app, await (times ? repeat(app, plan, times, options) : attempt(app, plan, options)));
}

/** An address without the start page's origin. A template is not parsed, as that would encode its braces. */
function portableAddress(template: string, startUrl: string | undefined): string {
  if (!template.includes("{{")) return literalText(addressOf(template, startUrl));
  const origin = startUrl && URL.canParse(startUrl) ? new URL(startUrl).origin : undefined;
  const path = origin && template.startsWith(origin) ? template.slice(origin.length) : "";
  return /^\/(?![/\\])/.test(path) ? path : template;
}

async function once(app: OpenApp, asked: Action, options: StepOptions): Promise<Omit<Outcome, "ms">> {
  const { action } = await begin(app, asked, options);
  const prepared = onlyLooks(action) ? {} : await prepareAndConfirm(app, action, options);
  const secret =
    hidePassword(app, action, prepared.located, await app.latest()) || namesIn(textOf(asked) ?? "").length > 0;
  const screen = await app.latest();
  const replay = replayOf(asked, prepared, screen);
  if (replay.verb === "open") replay.url = portableAddress(replay.url, app.executor.info.startUrl);
  const subject = await subjectOf(app, prepared.located, screen);

  const done: ActionResult & { node?: UiNode } =
    prepared.refusal ?? (await perform(app, action, prepared, secret, options));
  const { node, events = [], ...result } = done;
  if (asked.verb === "expect-form") {
    const press = { result: done, button: prepared.located?.node, screen };
    Object.assign(result, await judgeForm(app, asked, press, options.signal));
  }
  // A value that was kept or computed is in no step as it is written.
  if (result.verdict === "failed" && stringsIn(asked).some((text) => text.includes("{{@")))
    result.summary += `, where the step comes to: ${actionText(withComputedValues(asked, app.kept))}`;
  if (!node) return { action: asked, replay, ...result, ...subject, events };
  const now = await app.latest();
  const found = await subjectOf(app, { node }, now);
  return { action: asked, replay: replayEndingOn(replay, node, now), ...result, ...found, events };
}

/** An optional step may find its element missing or out of use, or a field that does not take its value. */
const maySkip = ({ action, verdict, guard }: Omit<Outcome, "ms">): boolean =>
  verdict === "not_found" ||
  guard === "disabled" ||
  guard === "read-only" ||
  (action.verb === "set" && verdict === "unverified");

export async function step(app: OpenApp, given: Action, options: StepOptions): Promise<Outcome> {
  const asked = options.literal ? literalAction(given) : given;
  const started = performance.now();
  let outcome = await once(app, asked, options);
  // The app drew the element anew before any input was sent, so its label may be looked up once more.
  const named = "target" in asked && asked.target !== undefined && !isBound(asked.target);
  if (outcome.verdict === "stale" && outcome.element && named) outcome = await once(app, asked, options);
  if (asked.optional && maySkip(outcome))
    outcome = { ...outcome, verdict: "satisfied", summary: `skipped: ${outcome.summary}`, hint: undefined };
  app.secrets.learn(outcome.events);
  return { ...outcome, action: given, ms: Math.round(performance.now() - started) };
}
