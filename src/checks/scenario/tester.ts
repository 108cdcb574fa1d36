// What a property's steps are written with, and how its trace is read afterwards.
import type { Action, ActionOf } from "../../core/action.js";
import { centre, contains } from "../../core/geometry.js";
import type { Observation, UiNode } from "../../core/observation.js";
import { succeeded } from "../../core/outcome.js";
import { literalText } from "../../core/template.js";
import { treeOf } from "../../snapshot/tree.js";
import { type Change, loadedPage, wasMade } from "./model/response.js";
import { hasDialog, isAnnounced, usableOn } from "./model/texts.js";
import type { ScenarioStep, ScenarioSteps, ScenarioTrace } from "./scenario.js";

const FADE_SECONDS = 0.6;
const LATE_SECONDS = 1.5;

const hasField = (screen: Observation): boolean => usableOn(screen).some(({ editable }) => editable);

const isEmpty = (screen: Observation): boolean =>
  screen.nodes.some((node) => node.role === "main" && treeOf(screen).children(node).length === 0);

/** The message of one refusal may lie over the next control for many seconds, and the keyboard reaches that at once. */
export function pastToasts(action: Action, screen: Observation): Action {
  if (action.verb !== "press" || action.count || typeof action.target !== "object" || !("handle" in action.target))
    return action;
  const node = treeOf(screen).get(action.target.handle);
  if (!node || !/^(button|link|gridcell|option|combobox)$/.test(node.role) || isAnnounced(screen, node)) return action;
  const isCovered = screen.nodes.some((it) => contains(it.box, centre(node.box)) && isAnnounced(screen, it));
  return isCovered ? { verb: "key", keys: "Enter", target: action.target } : action;
}

/** Makes steps, and knows the screen that the last one left. */
export class Tester {
  last?: Change;
  /** The choices of the open form have been made. */
  hasChosen = false;
  private label?: string;
  /** The addresses whose pages have shown a field. */
  private readonly withFields = new Set<string | undefined>();

  constructor(
    public screen: Observation,
    readonly mark: string,
    private readonly pictureBefore: readonly string[] = [],
  ) {}

  /** An alert that the step raises is closed, as a part of it. */
  *do(asked: Action, label?: string, how: Pick<ScenarioStep, "recorded"> = {}): ScenarioSteps<Change> {
    const before = this.screen;
    const action = pastToasts(asked, before);
    if (hasField(before) && !hasDialog(before)) this.withFields.add(before.url);
    const { outcome, screen } = yield {
      action,
      label,
      pictureBefore: label !== this.label && this.pictureBefore.includes(label?.split(" ")[0] ?? ""),
      ...how,
    };
    this.label = label;
    this.screen = screen;
    if (screen.dialog?.type === "alert")
      this.screen = (yield { action: { verb: "dialog", answer: "accept" }, label }).screen;
    // A view that fades in may have yet to show.
    if (isEmpty(this.screen) && !isEmpty(before) && action.verb !== "pause")
      this.screen = (yield { action: { verb: "pause", seconds: FADE_SECONDS }, label }).screen;
    // A page whose script loads its parts by a timer comes to rest before it has drawn them.
    const isLoaded = /^(reload|back)$/.test(action.verb) && loadedPage({ before, outcome, after: this.screen });
    if (isLoaded && this.withFields.has(this.screen.url) && !hasField(this.screen))
      this.screen = (yield { action: { verb: "pause", seconds: LATE_SECONDS }, label }).screen;
    this.last = { before, outcome, after: this.screen };
    return this.last;
  }

  /** Makes a step as a part of the last one, such as a wait for what that has yet to bring. */
  *goOn(action: Action, how: Pick<ScenarioStep, "recorded"> = {}): ScenarioSteps {
    const { last } = this;
    const { outcome, after } = yield* this.do(action, this.label, how);
    if (last)
      this.last = {
        ...last,
        after,
        outcome: { ...last.outcome, unsettled: undefined, events: [...last.outcome.events, ...outcome.events] },
      };
  }

  /** Makes a step of the walk again. */
  redo(action: Action, label?: string): ScenarioSteps<Change> {
    return this.do(action, label, { recorded: true });
  }

  /** Says whether it worked. */
  *press({ handle }: UiNode, label?: string): ScenarioSteps<boolean> {
    return succeeded((yield* this.do({ verb: "press", target: { handle } }, label)).outcome.verdict);
  }

  *set({ handle }: UiNode, value: string, label?: string): ScenarioSteps<boolean> {
    return succeeded((yield* this.do({ verb: "set", target: { handle }, value }, label)).outcome.verdict);
  }

  /** The last step reached the app, and nothing of it was held back. */
  get wentThrough(): boolean {
    return this.last !== undefined && wasMade(this.last.outcome);
  }
}

/** The steps in a row that bear one label, as one change. `from` and `at` are the places of the first and the last. */
export interface StepSpan extends Change {
  from: number;
  at: number;
}

export function spanOf({ start, steps }: ScenarioTrace, label: string): StepSpan | undefined {
  const at = steps.findLastIndex((step) => step.label === label);
  let from = at;
  while (steps[from - 1]?.label === label) from--;
  const [first, last] = [steps[from], steps[at]];
  if (!first || !last) return undefined;
  const events = steps.slice(from, at + 1).flatMap(({ outcome, late }) => [...outcome.events, ...late]);
  const outcome = { ...first.outcome, events, unsettled: last.outcome.unsettled };
  return { from, at, before: steps[from - 1]?.screen ?? start, outcome, after: last.screen };
}

/** The screen before a span, as the other side of a finding's picture. */
export const beforeThe = ({ from }: StepSpan, nodes: UiNode[] = []) => ({ at: from - 1, nodes });

export const byText = (text: string): string => `"${literalText(text).replace(/["\\]/g, "\\$&")}"`;

export const expectText = (text: string): ActionOf<"expect"> => ({
  verb: "expect",
  target: byText(text),
  state: "visible",
});
export const expectNoText = (text: string): Action => ({ ...expectText(text), state: "absent" });
export const expectOrder = (...texts: string[]): Action => ({ verb: "expect-order", targets: texts.map(byText) });

/** Fewer elements have this one's role and name than now. */
export const expectOneFewer = ({ nodes }: Observation, { role, name }: UiNode): Action => ({
  verb: "expect-count",
  target: { role, name: literalText(name) },
  is: "<",
  value: String(nodes.filter((node) => node.role === role && node.name === name).length),
});
