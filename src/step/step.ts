// The verified step: resolve, guard, perform, settle, verdict.
import type { Action } from "../core/action.js";
import type { Preview, StepOptions } from "../core/driver.js";
import type { Observation, UiNode } from "../core/observation.js";
import type { Outcome } from "../core/outcome.js";
import { literalAction, mapLocators, mapValues } from "../core/step-texts.js";
import { literalText, namesIn } from "../core/template.js";
import { actionText, locatorText } from "../snapshot/action-text.js";
import { addressOf } from "../snapshot/address.js";
import { treeOf } from "../snapshot/tree.js";
import { attempt, withDiff } from "./attempt.js";
import { filledLocator } from "./expand.js";
import { absoluteUrl, exactAction, type Prepared, prepare } from "./prepare.js";
import { wantedState } from "./read-back.js";
import { repeat } from "./repeat.js";
import { isBound, replayEndingOn, replayOf } from "./replay.js";
import type { Aim, Ruling } from "./ruling.js";
import type { Scene } from "./scene.js";
import { reveal } from "./search.js";
import { type Waiting, waitOn } from "./waits.js";

const PASSWORD_LABEL =
  /passw(or)?d|passord|passwort|passphrase|lösenord|contraseña|mot de passe|senha|пароль|密码|パスワード/i;

const isWaiting = (action: Action): action is Waiting => ["wait", "gone", "expect", "pause"].includes(action.verb);
const textOf = (action: Action): string | undefined =>
  action.verb === "set" ? action.value : action.verb === "type" ? action.text : undefined;

async function subjectOf(
  scene: Scene,
  aim: Aim | undefined,
  screen: Observation,
): Promise<Pick<Outcome, "element" | "rawPoint">> {
  const { node, point } = aim ?? {};
  const [record] = node ? await scene.records([node]) : [];
  const rawPoint = !node || node.role === "canvas" ? point : undefined;
  if (!node || !record) return { rawPoint };
  const framed =
    treeOf(screen)
      .ancestors(node)
      .some(({ role }) => role === "iframe") || undefined;
  const { tag, inputType } = node;
  return { element: { ...record, ref: scene.refs.show(node, screen), tag, inputType, framed }, rawPoint };
}

/** Looks afresh, and gives the action as the app and the screen need it. */
async function begin(
  scene: Scene,
  asked: Action,
  options: StepOptions,
): Promise<{ action: Action; screen: Observation }> {
  const { secrets, executor } = scene;
  // Looking comes first, since a mask may stand for a token that this screen holds.
  const seen = await scene.observe();
  let action = mapValues(asked, (text) => secrets.expand(text));
  if (action.verb === "open") action = { ...action, url: absoluteUrl(action.url, executor.info.startUrl) };
  if (options.madeUp) secrets.exempt(textOf(action) ?? "");
  action = mapLocators(action, (locator) => filledLocator(locator, secrets, seen));
  return { action, screen: await scene.latest() };
}

/** A password that is written out in a step is hidden from here on, even where its field was not found. */
function hidePassword(scene: Scene, action: Action, aim: Aim | undefined, screen: Observation): boolean {
  const text = textOf(action);
  const target = "target" in action ? action.target : undefined;
  const field = target === undefined ? treeOf(screen).focused : aim?.node;
  const secure = field ? field.secure === true : target !== undefined && PASSWORD_LABEL.test(locatorText(target));
  if (text !== undefined && secure) scene.secrets.addPassword(text.replace(/[\r\n\t]+$/, ""));
  return secure;
}

/** Says what a step would do, and sends nothing. It asks no person. */
export async function preview(scene: Scene, given: Action, options: StepOptions): Promise<Preview> {
  const asked = options.literal ? literalAction(given) : given;
  const { action, screen } = await begin(scene, asked, options);
  const prepared = isWaiting(action) ? {} : await prepare(scene, action, screen, options);
  hidePassword(scene, action, prepared.aim, screen);
  const subject = await subjectOf(scene, prepared.aim, screen);
  return scene.secrets.redactDeep({ action: replayOf(asked, prepared, screen), ...subject, refusal: prepared.refusal });
}

/** A finger reaches only what shows, so on a phone an element is scrolled clear first. That is no effect of the step. */
async function withinReach(scene: Scene, action: Action, options: StepOptions): Promise<Prepared> {
  const first = await prepare(scene, action, await scene.latest(), options);
  const node = first.aim?.node;
  const away = node?.visibility === (first.refusal?.verdict === "intercepted" ? "covered" : "offscreen");
  if (!node || !away || first.refusal?.guard || scene.executor.capabilities.surface !== "mobile") return first;
  if (scene.eyes.raw?.dialog) return first;
  const revealed = await reveal(scene, { wanted: { handle: node.handle } }, options);
  const second = await prepare(scene, action, await scene.latest(), options);
  if (second.refusal || second.aim?.node?.visibility !== "offscreen") return second;
  return { ...second, refusal: { verdict: "not_delivered", summary: `it is off the screen: ${revealed.summary}` } };
}

/** Resolves and guards. A person's yes lifts the guard against what looks irreversible. */
async function clear(scene: Scene, action: Action, options: StepOptions): Promise<Prepared> {
  const prepared = await withinReach(scene, action, options);
  const confirm = options.policy?.confirm;
  if (prepared.refusal?.guard !== "irreversible" || !confirm) return prepared;
  const what = actionText(replayOf(action, prepared, await scene.latest()));
  const allowed = await confirm(
    scene.secrets.redact(`The next step is to ${what}, and ${prepared.refusal.summary}. Allow it?`),
  );
  return allowed ? { ...prepared, refusal: undefined } : prepared;
}

async function perform(
  scene: Scene,
  action: Action,
  prepared: Prepared,
  secret: boolean,
  options: StepOptions,
): Promise<Ruling & { node?: UiNode }> {
  const node = prepared.aim?.node;
  if (isWaiting(action)) return waitOn(scene, action, options.signal);
  if (action.verb === "reveal") return reveal(scene, { wanted: action.target }, options);
  if (action.verb === "scroll" && action.until !== undefined) {
    const only =
      node || action.dx || action.dy
        ? { scroller: node, by: { x: action.dx, y: action.dy || (action.dx ? 0 : 400) } }
        : undefined;
    return reveal(scene, { wanted: action.until, only }, options);
  }
  if (action.verb === "set" && node?.checked !== undefined && node.checked === wantedState(action.value)) {
    return { verdict: "satisfied", summary: `it is already ${node.checked ? "on" : "off"}` };
  }
  const exact = exactAction(scene, action, prepared, await scene.latest());
  const plan = { action, exact, node, secret };
  const times = action.verb === "key" ? action.times : undefined;
  return withDiff(scene, await (times ? repeat(scene, plan, times, options) : attempt(scene, plan, options)));
}

/** An address without the start page's origin. A template is not parsed, as that would encode its braces. */
function portableAddress(template: string, startUrl: string | undefined): string {
  if (!template.includes("{{")) return literalText(addressOf(template, startUrl));
  const origin = startUrl && URL.canParse(startUrl) ? new URL(startUrl).origin : undefined;
  const path = origin && template.startsWith(origin) ? template.slice(origin.length) : "";
  return /^\/(?![/\\])/.test(path) ? path : template;
}

async function once(scene: Scene, asked: Action, options: StepOptions): Promise<Omit<Outcome, "ms">> {
  const { action } = await begin(scene, asked, options);
  const prepared = isWaiting(action) ? {} : await clear(scene, action, options);
  const secret =
    hidePassword(scene, action, prepared.aim, await scene.latest()) || namesIn(textOf(asked) ?? "").length > 0;
  const screen = await scene.latest();
  const replay = replayOf(asked, prepared, screen);
  if (replay.verb === "open") replay.url = portableAddress(replay.url, scene.executor.info.startUrl);
  const subject = await subjectOf(scene, prepared.aim, screen);

  const result: Ruling & { node?: UiNode } =
    prepared.refusal ?? (await perform(scene, action, prepared, secret, options));
  const { node, events = [], ...ruling } = result;
  if (!node) return { action: asked, replay, ...ruling, ...subject, events };
  const now = await scene.latest();
  const found = await subjectOf(scene, { node }, now);
  return { action: asked, replay: replayEndingOn(replay, node, now), ...ruling, ...found, events };
}

export async function step(scene: Scene, given: Action, options: StepOptions): Promise<Outcome> {
  const asked = options.literal ? literalAction(given) : given;
  const started = performance.now();
  let outcome = await once(scene, asked, options);
  // The app drew the element anew before any input was sent, so its label may be looked up once more.
  const named = "target" in asked && asked.target !== undefined && !isBound(asked.target);
  if (outcome.verdict === "stale" && outcome.element && named) outcome = await once(scene, asked, options);
  scene.secrets.learn(outcome.events);
  return { ...outcome, action: given, ms: Math.round(performance.now() - started) };
}
