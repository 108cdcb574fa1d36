// The steps of what someone saw. No replay has shortened or confirmed them, so a reader must be able to follow them.
import type { Action } from "../core/action.js";
import { printable, quote, quoteValue, shorten } from "../core/text.js";
import type { Walk } from "../run/graph/walks.js";
import { actionText } from "../snapshot/action-text.js";

const TYPED_LENGTH = 500;

/** With all that it types. A run of spaces, as in an indent, is escaped so that no format folds it. */
function inFull(action: Action): string {
  const typed = action.verb === "set" ? action.value : action.verb === "type" ? action.text : "";
  const whole = JSON.stringify(shorten(printable(typed), TYPED_LENGTH)).replace(/ (?= )/g, "\\u0020");
  return typed ? actionText(action).replace(quoteValue(typed, 80), () => whole) : actionText(action);
}

/** A point or a control with no name tells a reader nothing, so the first step of a turn says what the turn was meant for. */
export function stepsInWords(actions: readonly Action[], { steps }: Walk): string[] {
  const left = [...steps];
  let last: string | undefined;
  return actions.map((action) => {
    const text = actionText(action);
    const at = left.findIndex(({ outcome }) => actionText(outcome.replay) === text);
    const step = left.splice(0, at + 1).at(-1);
    const intent = step && !step.outcome.element?.name && step.intent !== last ? step.intent : undefined;
    last = step?.intent;
    return intent ? `${inFull(action)} (${quote(intent, 120)})` : inFull(action);
  });
}
