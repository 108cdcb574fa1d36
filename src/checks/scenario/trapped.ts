// A dialog can be left, and each way out of it leaves a page that scrolls and takes input.
import type { Action } from "../../core/action.js";
import type { Observation, UiNode } from "../../core/observation.js";
import { type ElementRecord, succeeded } from "../../core/outcome.js";
import { quote } from "../../core/text.js";
import { actionText } from "../../snapshot/action-text.js";
import { wording } from "../../snapshot/identity.js";
import { fail, incomplete, suppressed } from "../check.js";
import { blocksPage, closesDialog, cornerOf, dialogOn, dialogOpenings, isUsable, nodesIn } from "./dialogs.js";
import type { ScenarioCheck, ScenarioResult, ScenarioSteps, ScenarioTrace, TraceStep } from "./scenario.js";

interface DialogPlan {
  name: string;
  open: Action[];
}

/** What worked before the dialog was opened. */
interface PageBefore {
  start: Observation;
  scrolls: boolean;
  opener?: ElementRecord;
}

const MOST_CLOSE_BUTTONS = 2;
const SCROLL_PX = 40;
/** How long a dialog gets to go, and a page to come back to life, before it is tried again. */
const PATIENCE_SECONDS = 1;
const EXPECTED = { leave: "the dialog closes", scroll: "the page scrolls", input: "the page takes input" };

const hasMoved = ({ outcome }: TraceStep): boolean => Boolean(outcome.scrolled?.y);
const isBlocked = ({ outcome }: TraceStep): boolean =>
  outcome.verdict === "intercepted" || outcome.guard === "disabled";
const didNothing = (step: TraceStep): boolean => /^(no_effect|intercepted)$/.test(step.outcome.verdict);

/** A scroll that must move the page, if it is longer than the window. */
function scrollOn({ scroll, nodes, viewport }: Observation): Action | undefined {
  // A page that is a few pixels longer than the window is at its end after one scroll, and can only go back.
  if (scroll && scroll.y >= 1) return { verb: "scroll", dx: 0, dy: -SCROLL_PX };
  const goesOn = nodes.some(({ box }) => box.y > viewport.height + SCROLL_PX);
  return scroll && goesOn ? { verb: "scroll", dx: 0, dy: SCROLL_PX } : undefined;
}

/** The control that opened the dialog, which is known to have taken input, and one more. A toast does not cover both. */
function pageControls({ start, opener }: PageBefore, now: Observation): UiNode[] {
  const present = start.nodes.filter(isUsable).flatMap(({ handle, role, name }) => {
    const same = now.nodes.filter((node) => node.role === role && node.name === name && !node.disabled);
    return same.find((node) => node.handle === handle) ?? same.slice(0, 1);
  });
  const own = present.find(({ role, name }) => role === opener?.role && name === opener.name);
  return own ? [own, ...present.filter((node) => node !== own).slice(0, 1)] : [];
}

/** Tries the page after a dialog has gone, and says whether it works. What fails is tried again after a pause. */
function* tryPage(before: PageBefore, closed: Observation): ScenarioSteps<boolean> {
  let now = closed;
  for (const again of [false, true]) {
    if (again) now = (yield { action: { verb: "pause", seconds: PATIENCE_SECONDS } }).screen;
    let blocked = false;
    for (const { handle } of pageControls(before, now)) {
      blocked = isBlocked(yield { action: { verb: "hover", target: { handle } }, label: again ? "input" : undefined });
      if (!blocked) break;
    }
    if (blocked) continue;
    const action = before.scrolls ? scrollOn(now) : undefined;
    if (!action || hasMoved(yield { action, label: again ? "scroll" : undefined })) return true;
  }
  return false;
}

function* steps({ plan, start }: { plan: DialogPlan; start: Observation }): ScenarioSteps {
  const scroll = scrollOn(start);
  const before: PageBefore = { start, scrolls: scroll !== undefined && hasMoved(yield { action: scroll }) };
  let now: Observation | undefined;
  for (let exit = 0; ; exit++) {
    for (const action of now && dialogOn(now) ? [] : plan.open) {
      const opened: TraceStep = yield { action, recorded: true, label: "open" };
      before.opener ??= opened.outcome.element;
      now = opened.screen;
    }
    const dialog = now && dialogOn(now);
    if (!now || !dialog) return;
    const buttons = nodesIn(dialog, now).filter(closesDialog).slice(0, MOST_CLOSE_BUTTONS);
    const button = buttons[exit];
    const action: Action = button
      ? { verb: "press", target: { handle: button.handle } }
      : { verb: "key", keys: "Escape" };
    const left: TraceStep = yield { action, label: "leave" };
    now = left.screen;
    if (left.outcome.verdict === "changed" && dialogOn(now)) {
      // It may be on its way out. If it stays, it has asked something or has shown more.
      now = (yield { action: { verb: "pause", seconds: PATIENCE_SECONDS } }).screen;
      if (dialogOn(now)) return;
    }
    if (!dialogOn(now) && (now.url !== start.url || !(yield* tryPage(before, now)))) return;
    if (button) continue;
    if (!dialogOn(now) || exit > buttons.length) return;
    yield { action: { verb: "press", target: cornerOf(now) }, label: "leave" };
    const waited: TraceStep = yield { action: { verb: "pause", seconds: PATIENCE_SECONDS } };
    const stays = dialogOn(waited.screen);
    if (stays) yield { action: { verb: "expect", target: { handle: stays.handle }, state: "visible" }, label: "stays" };
    return;
  }
}

function cannotBeLeft({ plan, steps }: ScenarioTrace<DialogPlan>): ScenarioResult[] {
  const tries = steps.filter(({ label }) => label === "leave");
  const last = steps.at(-1);
  const dialog = last?.label === "stays" ? dialogOn(last.screen) : undefined;
  if (!last || !dialog || !tries.every(didNothing) || !blocksPage(dialog, last.screen)) return [];
  const inside = nodesIn(dialog, last.screen);
  if (!inside.some(closesDialog)) {
    if (inside.some((node) => node.actionable)) return [suppressed("asks-for-an-answer", plan.name)];
    return [incomplete("a dialog with no controls stayed open, and may be waiting for something")];
  }
  const tried = tries.slice(0, -1).map(({ outcome }) => actionText(outcome.replay));
  const failure = fail({
    summary: `The dialog ${quote(plan.name)} cannot be left: ${quote(tries[0]?.outcome.element?.name ?? "")} does not close it.`,
    measured: `it is still open after ${tried.join(", ")} and a press outside it`,
    expected: EXPECTED.leave,
    key: `leave ${wording(plan.name)}`,
    elements: [last, tries[0]].flatMap((step) => recordOf(step)),
  });
  return [{ ...failure, steps: [...steps.filter(({ label }) => label === "open"), ...tries.slice(0, 1)] }];
}

function recordOf(step: TraceStep | undefined) {
  const { role, name, text, selector, box } = step?.outcome.element ?? {};
  return role && box ? [{ role, name: name ?? "", text: text ?? "", selector: selector ?? "", box }] : [];
}

function leavesPageDead({ plan, steps }: ScenarioTrace<DialogPlan>): ScenarioResult[] {
  const last = steps.at(-1);
  const leave = steps.findLast(({ label }) => label === "leave");
  const noInput = last?.label === "input" && isBlocked(last);
  const noScroll = last?.label === "scroll" && !hasMoved(last) && last.outcome.verdict === "no_effect";
  if (!last || !leave || !(noInput || noScroll) || dialogOn(last.screen)) return [];
  const way =
    leave.outcome.element && leave.outcome.action.verb === "press" ? quote(leave.outcome.element.name) : "Escape";
  const failure = fail({
    summary: `After the dialog ${quote(plan.name)} is closed with ${way}, the page no longer ${noInput ? "takes input" : "scrolls"}.`,
    measured: `${actionText(last.outcome.replay)}: ${last.outcome.summary}. Before the dialog was opened, the page ${noInput ? "took input" : "scrolled"}`,
    expected: noInput ? EXPECTED.input : EXPECTED.scroll,
    key: `${last.label} ${wording(plan.name)}`,
    elements: noInput ? recordOf(last) : [],
  });
  return [{ ...failure, steps: [...steps.filter(({ label }) => label === "open").slice(-plan.open.length), leave] }];
}

export const trapped: ScenarioCheck<DialogPlan> = {
  sort: "scenario",
  kind: "trapped",
  severity: "high",
  means: "A dialog cannot be left, or leaves the page unable to scroll or take input.",
  exemptions: [{ name: "asks-for-an-answer", means: "The dialog has no Close or Cancel, and offers other answers." }],
  candidates: (graph) =>
    (graph.capabilities.surface === "browser" ? dialogOpenings(graph) : []).map(({ name, screen, open }, place) => ({
      name: `leaving the dialog ${quote(name)}`,
      screen,
      // An app's dialogs are mostly made with one component.
      priority: 0.5 * 0.8 ** place,
      plan: { name, open },
    })),
  steps,
  evaluate(trace) {
    const opened = trace.steps.some(
      ({ label, outcome, screen }) => label === "open" && succeeded(outcome.verdict) && dialogOn(screen),
    );
    return opened ? [...cannotBeLeft(trace), ...leavesPageDead(trace)] : [incomplete("a dialog did not open again")];
  },
  assert({ finding: { expected }, one }) {
    if (expected === EXPECTED.leave) return one ? { last: [`await expect(${one}).toBeHidden();`] } : undefined;
    if (expected === EXPECTED.input) return one ? { last: [`await ${one}.hover({ timeout: 5000 });`] } : undefined;
    return {
      last: [
        "const scrolledTo = () => page.evaluate(() => scrollY);",
        "const top = await scrolledTo();",
        `const wheel = () => page.mouse.wheel(0, top > 0 ? -${SCROLL_PX} : ${SCROLL_PX});`,
        "await expect.poll(() => wheel().then(scrolledTo)).not.toBe(top);",
      ],
    };
  },
};
