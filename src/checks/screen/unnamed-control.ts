import type { Sighting } from "../../core/finding.js";
import type { Survey } from "../../core/paint-facts.js";
import { oneLine, quote } from "../../core/text.js";
import { type ScreenFacts, sightingAt } from "../facts.js";
import type { Suspect } from "../probe/place.js";

/** An empty link that nobody sees may be the spot for a widget, if `scriptHeld` kept its code from coming. */
export function findUnnamed({ controls }: Survey, scriptHeld: boolean): Suspect<{ hint?: string; unseen?: boolean }>[] {
  return controls
    .filter(({ unnamed, unseen }) => unnamed && !(unseen && scriptHeld))
    .map((control) => ({ subject: control, facts: { hint: control.hint, unseen: control.unseen } }));
}

/** With no name to go by, a control is told by its icon, its own class or id, or those of what it is in. */
function called(role: string, selector: string, hint: string | undefined): string {
  if (hint) return `The ${role} marked ${quote(hint, 50)}`;
  const steps = selector.replace(/:nth-[\w-]+\(\d+\)/g, "").split(/\s*>+\s*/);
  const telling = steps.findLast((step) => /[.#[]/.test(step));
  if (telling === steps.at(-1)) return `The ${role} ${oneLine(telling ?? "", 50)}`;
  return `A ${role}${telling ? ` in ${oneLine(telling, 50)}` : ""}`;
}

const LOOKS = /^(text|bg|float|d|rounded|border|shadow)(-|$)/;

/** A name is left out of a component, whatever its colour or size. Each field has an id of its own, which tells nothing. */
function componentOf(shape: string, pressed: boolean): string {
  const [tag = "", ...classes] = shape.replace(/.* /, "").split(".");
  if (classes.length > 0) return `${tag}.${classes.find((name) => !LOOKS.test(name)) ?? ""}`;
  return pressed ? shape : tag.replace(/#.*/, "");
}

export function unnamedControl(facts: ScreenFacts): Sighting[] {
  return facts.unnamed.map((control) => {
    const { element, shape, hint, unseen } = control;
    const role = oneLine(element.role, 30);
    // A field mostly has words beside it, from which its purpose can be guessed. An icon has none.
    const pressed = /^(button|link|tab|menuitem)$/.test(role);
    return sightingAt(facts, control, unseen ? 0.05 : pressed ? 0.25 : 0.4, {
      kind: "unnamed-control",
      severity: pressed && !unseen ? "medium" : "low",
      summary: `${called(role, element.selector, hint)} has no name, so a screen reader can say only "${role}".`,
      measured: "no text, label or title",
      expected: "a name that says what it is for",
      key: `${role} ${componentOf(shape, pressed)}`,
    });
  });
}
