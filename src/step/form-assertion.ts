// `expect-accepted` and `expect-refused`: what the app made of a form whose button has just been pressed.
import { setTimeout as sleep } from "node:timers/promises";
import type { ActionOf, Locator } from "../core/action.js";
import type { Observation, UiNode } from "../core/observation.js";
import type { Outcome } from "../core/outcome.js";
import { quote } from "../core/text.js";
import { type FormScreen, formResult } from "../snapshot/shared/formResult.js";
import { treeOf } from "../snapshot/tree.js";
import type { ActionResult } from "./action-result.js";
import type { OpenApp } from "./open-app.js";
import { matchesOf } from "./resolve.js";
import { ASSERTION_SECONDS } from "./waits.js";

const BETWEEN_LOOKS_MS = 200;

function formScreen(screen: Observation, isOfForm: (field: UiNode) => boolean = () => true): FormScreen {
  const drawn = screen.nodes.filter(({ visibility }) => visibility !== "hidden");
  const texts = drawn.filter((node) => node.name && !node.editable && node.value === undefined);
  const inAlert = (node: UiNode): boolean =>
    [node, ...treeOf(screen).ancestors(node)].some(({ role }) => /^(alert|alertdialog|status)$/.test(role));
  return {
    fields: drawn
      .filter((node) => node.editable && isOfForm(node))
      .map(({ name, value = "", invalid, secure }) => ({ name, value, invalid, secure })),
    texts: texts.map(({ name }) => name),
    alerts: texts.filter(inAlert).map(({ name }) => name),
  };
}

/** Nothing can be read behind a native alert, so its message is all that is new. */
function screenAfter(before: FormScreen, screen: Observation): FormScreen {
  const message = screen.dialog?.message;
  return message === undefined
    ? formScreen(screen)
    : { ...before, texts: [...before.texts, message], alerts: [message] };
}

/** Of equal matches, such as a tab and a button "Sign in", the one that sends a form: that which was just filled in. */
export async function buttonOfForm(app: OpenApp, target: Locator, screen: Observation): Promise<Locator> {
  const senders = (await matchesOf(app, target, screen)).best.filter(({ submits }) => submits);
  const [only, other] =
    senders.length > 1 ? senders.filter(({ form }) => form === treeOf(screen).focused?.form) : senders;
  return only && !other ? { handle: only.handle } : target;
}

/** Undefined where the press itself went wrong, so that its own verdict stands. */
export async function judgeForm(
  app: OpenApp,
  { result: wanted, seconds = ASSERTION_SECONDS }: ActionOf<"expect-form">,
  press: { result: ActionResult; button?: UiNode; screen: Observation },
  signal?: AbortSignal,
): Promise<Pick<Outcome, "verdict" | "summary" | "hint"> | undefined> {
  const { verdict, guard, events = [] } = press.result;
  const judged = (is: string, summary: string) => ({
    verdict: is === wanted ? ("satisfied" as const) : ("failed" as const),
    summary,
    hint: undefined,
  });
  if (guard === "disabled") return judged("refused", "it was refused: its button is disabled");
  if (!["changed", "satisfied", "no_effect"].includes(verdict)) return undefined;

  const form = press.button && (treeOf(press.screen).controlOf(press.button) ?? press.button).form;
  const before = formScreen(press.screen, (field) => field.visibility !== "blocked" && (!form || field.form === form));
  const wrote = events.some(
    (event) => event.type === "request" && event.method !== "GET" && (event.status ?? 400) < 400,
  );
  const held = events.some((event) => event.type === "held" && event.method !== "GET");
  for (const deadline = Date.now() + seconds * 1000; ; await app.observe()) {
    const screen = await app.latest();
    const { is, why, text } = formResult(before, screenAfter(before, screen));
    const seen = `${why}${text === undefined ? "" : ` ${quote(text, 160)}`}`;
    const asks = screen.dialog !== undefined && screen.dialog.type !== "alert";
    const readable = !asks && !held && !screen.loading && !screen.degenerate;
    if (readable && (is === "accepted" || is === "refused")) return judged(is, `it was ${is}: ${seen}`);
    if (Date.now() < deadline && !signal?.aborted) {
      await sleep(BETWEEN_LOOKS_MS);
      continue;
    }
    if (readable && is === "ignored" && !wrote) return judged("refused", `it was not accepted: ${seen}`);
    if (readable && is === "broken" && wanted === "accepted") return judged(is, seen);
    const summary = `there is no telling whether it was accepted: ${held ? "a request was held back" : seen}`;
    return { verdict: "unverified", summary, hint: "Use press, and then expect what should show." };
  }
}
