// A flow's steps in the order that Playwright needs them.
import { isAssertion, onlyLooks } from "../../../core/action.js";
import { actionText } from "../../../snapshot/action-text.js";
import { labelIn } from "../../../snapshot/locator.js";
import { type FlowStep, UnsupportedStep } from "../flow.js";
import { filesOf, statements } from "./actions.js";
import { type Code, comment, literal } from "./code.js";
import { shown } from "./elements.js";

/** A line of a diff for a heading or a text that came, and has no number or secret in it that the next run lacks. */
const CAME = /^\+ (?:e\d+ )?(heading|text) ("[^"\\\d…{]{4,80}")(?: \[(?:offscreen|covered)\])?$/;

/** Something that the step brought onto the screen, so that the test fails at the step that stops working. */
function sign({ action, outcome }: FlowStep): string[] {
  if (outcome?.verdict !== "changed" || !/^(press|key|open|dialog)$/.test(action.verb) || outcome.element?.framed)
    return [];
  const lines = outcome.diff?.lines ?? [];
  if (lines.some((line) => /^\+ (e\d+ )?iframe/.test(line))) return [];
  const came = lines.flatMap((line) => {
    const [, role, text] = CAME.exec(line) ?? [];
    return text ? [{ role, text: text.slice(1, -1) }] : [];
  });
  const best = came.find(({ role }) => role === "heading") ?? came[0];
  if (!best) return [];
  return [`await expect(page.getByText(${literal(best.text)}).filter({ visible: true }).first()).toBeVisible();`];
}

function answerTo({ action }: FlowStep, next: FlowStep | undefined, code: Code): string[] {
  if (next?.action.verb !== "dialog" || action.verb === "expect-form") return [];
  const { answer, text } = next.action;
  return [`page.once("dialog", (dialog) => dialog.${answer}(${answer === "accept" && text ? code.text(text) : ""}));`];
}

/** Leaving the page would cut off a write that is still on its way. */
function awaitingWrite({ outcome }: FlowStep, next: FlowStep | undefined, index: number, made: string[]): string[] {
  const write = outcome?.events.find((event) => event.type === "request" && event.method !== "GET" && event.status);
  if (write?.type !== "request" || !/^(open|back|forward|reload)$/.test(next?.action.verb ?? "")) return made;
  const isReply = `(response) => response.request().method() === ${literal(write.method)}`;
  return [`const reply${index} = page.waitForResponse(${isReply});`, ...made, `await reply${index};`];
}

/** An assertion that holds before the app has reacted would pass for nothing, and leaving the page would cut its work off. */
function settling({ action }: FlowStep, next: FlowStep | undefined): string[] {
  if (!next || onlyLooks(action) || action.verb === "expect-form") return [];
  const judges = isAssertion(next.action) || next.action.verb === "keep" || next.action.optional;
  return judges || /^(open|back|forward|reload)$/.test(next.action.verb) ? ["await settled();"] : [];
}

function ifThere({ action }: FlowStep, code: Code, made: string[]): string[] {
  if (!action.optional || !("target" in action) || action.target === undefined) return made;
  const usable = `${shown(action.target, { code, known: undefined })}.and(page.locator(":not(:disabled)"))`;
  // A field may not take the value.
  const lines = action.verb === "set" ? made.map((line) => line.replace(/;$/, ".catch(() => {});")) : made;
  return [`if ((await ${usable}.count()) > 0) {`, ...lines.map((line) => `  ${line}`), "}"];
}

/** The assertion was met by the message of a native dialog, which Playwright does not find in the page. */
const readsDialog = (step: FlowStep | undefined): boolean =>
  step?.action.verb === "expect" && /^a \w+ dialog says/.test(step.outcome?.summary ?? "");

function expectingDialog(
  next: FlowStep,
  after: FlowStep | undefined,
  index: number,
  code: Code,
  made: string[],
): string[] {
  const label = "target" in next.action && next.action.target ? (labelIn(next.action.target) ?? "") : "";
  const answer = after?.action.verb === "dialog" ? after.action.answer : "accept";
  return [
    `const said${index} = page.waitForEvent("dialog").then((dialog) => dialog.${answer}().then(() => dialog.message()));`,
    ...made,
    `expect(await said${index}).toMatch(${code.call("wording", code.text(label))});`,
  ];
}

/** Whether these steps call `settled`, which the test must then have. */
export const needsSettling = (steps: readonly FlowStep[]): boolean =>
  steps.some(({ action }) => isAssertion(action) || action.verb === "keep" || action.optional);

interface StepsOptions {
  code: Code;
  /** Expect what each step brought up in the run. A way to a finding expects only the fix. */
  signs: boolean;
  /** Told of each step that Playwright cannot make. */
  unexpressed: string[];
}

export function stepLines(steps: readonly FlowStep[], { code, signs, unexpressed }: StepsOptions): string[] {
  const settles = needsSettling(steps);
  return steps.flatMap((step, index) => {
    const { action, outcome } = step;
    const [next, previous] = [steps[index + 1], steps[index - 1]];
    const choosesFiles = (first?: FlowStep, second?: FlowStep): boolean =>
      first?.action.verb === "press" && second?.action.verb === "upload" && !second.action.target;
    const after = next?.action.verb === "dialog" ? [] : settles ? settling(step, next) : signs ? sign(step) : [];
    if (action.verb === "dialog" || readsDialog(step) || choosesFiles(previous, step)) return after;
    try {
      const made = ifThere(step, code, statements(action, { code, known: outcome?.element }));
      if (next && readsDialog(next)) return [...expectingDialog(next, steps[index + 2], index, code, made), ...after];
      if (next?.action.verb === "upload" && choosesFiles(step, next))
        return [`page.once("filechooser", (chooser) => chooser.setFiles(${filesOf(next.action)}));`, ...made];
      if (outcome?.events.some((event) => event.type === "window" && event.change === "opened"))
        return [`const tab${index} = context.waitForEvent("page");`, ...made, `page = await tab${index};`, ...after];
      return [...answerTo(step, next, code), ...awaitingWrite(step, next, index, made), ...after];
    } catch (error) {
      if (!(error instanceof UnsupportedStep)) throw error;
      unexpressed.push(actionText(action));
      return [comment("Playwright has no such step. Write your own here."), fail(actionText(action))];
    }
  });
}

export const fail = (why: string): string => `expect(false, ${literal(why)}).toBe(true);`;
