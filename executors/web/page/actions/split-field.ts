// A code or a card number is often split over several boxes, each of which passes the focus on when it is full.
import { isTextField } from "../tree/facts.js";

const MIN_BOXES = 3;
const MAX_LEVELS = 3;

const inputsIn = (element: Element): HTMLInputElement[] =>
  [...element.querySelectorAll("input")].filter((input) => isTextField(input) && input.checkVisibility());

/** The field and those that follow it in the nearest element that holds several. */
function rowFrom(field: HTMLInputElement): HTMLInputElement[] {
  for (let at = field.parentElement, level = 0; at && level < MAX_LEVELS; at = at.parentElement, level++) {
    const inputs = inputsIn(at);
    if (inputs.length > 1) return inputs.slice(Math.max(0, inputs.indexOf(field)));
  }
  return [field];
}

/** The boxes of one character each that start at this field, or that this element holds. */
export function codeBoxes(element: Element): HTMLInputElement[] | undefined {
  const isField = element instanceof HTMLInputElement;
  if (isField && element.maxLength !== 1) return undefined;
  const row = isField ? rowFrom(element) : inputsIn(element);
  const end = row.findIndex(({ maxLength }) => maxLength !== 1);
  const boxes = end < 0 ? row : isField ? row.slice(0, end) : [];
  return boxes.length >= MIN_BOXES ? boxes : undefined;
}

/** The boxes, from this one on, that are full and together hold `wanted`. */
export function boxesHolding(field: HTMLInputElement, wanted: string): HTMLInputElement[] | undefined {
  const code = wanted.replace(/[\s-]/g, "");
  const boxes: HTMLInputElement[] = [];
  let joined = "";
  for (const box of field.value && code.startsWith(field.value) ? rowFrom(field) : []) {
    if (box.value.length !== 1 && box.value.length !== box.maxLength) return undefined;
    joined += box.value;
    if (boxes.push(box) > 1 && joined === code) return boxes;
  }
  return undefined;
}
