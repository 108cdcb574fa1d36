// The verified step: resolve, guard, perform, settle, verdict.
import type { Action, Locator } from "../core/action.js";
import type { Preview, StepOptions } from "../core/driver.js";
import { area } from "../core/geometry.js";
import type { Observation, UiNode } from "../core/observation.js";
import type { Outcome } from "../core/outcome.js";
import { actionText, locatorText } from "../screen/action-text.js";
import { describeElement } from "../screen/describe.js";
import { treeOf } from "../screen/tree.js";
import { attempt, withDiff } from "./attempt.js";
import { asShown, mapLocators, withValues } from "./expand.js";
import { absoluteUrl, exactAction, type Prepared, prepare } from "./prepare.js";
import { wantedState } from "./read-back.js";
import type { Aim, Ruling } from "./ruling.js";
import type { Scene } from "./scene.js";
import { reveal } from "./search.js";
import { type Waiting, waitOn } from "./waits.js";

const PASSWORD_LABEL =
  /passw(or)?d|passord|passwort|passphrase|lösenord|contraseña|mot de passe|senha|пароль|密码|パスワード/i;

const isWaiting = (action: Action): action is Waiting => ["wait", "gone", "expect", "pause"].includes(action.verb);
const textOf = (action: Action): string | undefined =>
  action.verb === "set" ? action.value : action.verb === "type" ? action.text : undefined;

/** Where on such an element a point lies matters, so a replay keeps the point. */
const isSurface = (node: UiNode, { viewport }: Observation): boolean =>
  ["canvas", "slider", "iframe", "img"].includes(node.role) || area(node.box) > area(viewport) / 8;

function lasting(asked: Locator, aim: Aim | undefined, action: Action, screen: Observation): Locator {
  if (!aim) return asked;
  const { node, point } = aim;
  const byPoint = typeof asked === "string" ? /\d\s*,\s*-?[\d.]+\s*$/.test(asked) : "x" in asked;
  const placed =
    ["drag", "swipe", "scroll"].includes(action.verb) || !node || (isSurface(node, screen) && !node.editable);
  if (point && byPoint && placed) return { x: Math.round(point.x), y: Math.round(point.y) };
  return node && treeOf(screen).get(node.handle) ? describeElement(node, screen) : asked;
}

function replayOf(asked: Action, { aim, to }: Prepared, screen: Observation): Action {
  const replay = { ...asked };
  if ("target" in replay && replay.target !== undefined) replay.target = lasting(replay.target, aim, asked, screen);
  if (replay.verb === "drag") replay.to = lasting(replay.to, to, asked, screen);
  return replay;
}

async function subjectOf(
  scene: Scene,
  aim: Aim | undefined,
  screen: Observation,
): Promise<Pick<Outcome, "element" | "rawPoint">> {
  const { node, point } = aim ?? {};
  const [record] = node ? await scene.records([node]) : [];
  const rawPoint = !node || node.role === "canvas" ? point : undefined;
  return { element: node && record && { ...record, ref: scene.refs.show(node, screen) }, rawPoint };
}

/** Looks afresh, and gives the action as the app and the screen need it. */
async function begin(
  scene: Scene,
  asked: Action,
  options: StepOptions,
): Promise<{ action: Action; screen: Observation }> {
  const { secrets, executor } = scene;
  let action = options.literal ? asked : withValues(asked, secrets);
  if (action.verb === "open") action = { ...action, url: absoluteUrl(action.url, executor.info.startUrl) };
  if (options.madeUp) secrets.exempt(textOf(action) ?? "");
  const seen = await scene.observe();
  action = mapLocators(action, (locator) => asShown(locator, secrets, seen, options));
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
export async function preview(scene: Scene, asked: Action, options: StepOptions): Promise<Preview> {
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
  return withDiff(scene, await attempt(scene, { action, exact, node, secret }, options));
}

export async function step(scene: Scene, asked: Action, options: StepOptions): Promise<Outcome> {
  const started = performance.now();
  const { action } = await begin(scene, asked, options);
  const prepared = isWaiting(action) ? {} : await clear(scene, action, options);
  const secret = hidePassword(scene, action, prepared.aim, await scene.latest()) || textOf(action) !== textOf(asked);
  const screen = await scene.latest();
  let replay = replayOf(asked, prepared, screen);
  let subject = await subjectOf(scene, prepared.aim, screen);

  const {
    node,
    events = [],
    ...ruling
  }: Ruling & { node?: UiNode } = prepared.refusal ??
  (await (isWaiting(action)
    ? waitOn(scene, action, options.signal)
    : perform(scene, action, prepared, secret, options)));
  if (node) {
    // A wait or a search ends on an element that was not known at its start.
    const now = await scene.latest();
    subject = await subjectOf(scene, { node }, now);
    const passing = (locator: Locator): boolean =>
      typeof locator === "string" ? /^(e\d+|mark:\d+)$/.test(locator) : "handle" in locator;
    if (asked.verb !== "wait" || asked.any.length === 1) {
      replay = mapLocators(replay, (locator) => (passing(locator) ? describeElement(node, now) : locator));
    }
  }
  const ms = Math.round(performance.now() - started);
  return scene.secrets.redactDeep({ action: asked, replay, ...ruling, ...subject, events, ms });
}
