import type { Sighting } from "../../core/finding.js";
import type { Survey } from "../../core/paint-facts.js";
import { oneLine, quote } from "../../core/text.js";
import { controlLabel } from "../control-label.js";
import { type ScreenFacts, sightingAt } from "../facts.js";
import { componentOf } from "../keys.js";
import type { Suspect } from "../probe/place.js";

/** An empty link that nobody sees may be the spot for a widget, if `scriptHeld` kept its code from coming. */
export function findUnnamed({ controls }: Survey, scriptHeld: boolean): Suspect<{ hint?: string; unseen?: boolean }>[] {
  return controls
    .filter(({ unnamed, unseen }) => unnamed && !(unseen && scriptHeld))
    .map((control) => ({ subject: control, facts: { hint: control.hint, unseen: control.unseen } }));
}

export function unnamedControl(facts: ScreenFacts): Sighting[] {
  return facts.unnamed.map((control) => {
    const { element, shape, hint, unseen } = control;
    const role = oneLine(element.role, 30);
    const called = hint ? `${role} marked ${quote(hint, 50)}` : controlLabel({ ...element, name: "", text: "" });
    // A field mostly has words beside it, from which its purpose can be guessed. An icon has none.
    const pressed = /^(button|link|tab|menuitem)$/.test(role);
    return sightingAt(facts, control, unseen ? 0.05 : pressed ? 0.25 : 0.4, {
      kind: "unnamed-control",
      severity: pressed && !unseen ? "medium" : "low",
      summary: `The ${called} has no name, so a screen reader can say only "${role}".`,
      measured: "no text, label or title",
      expected: "a name that says what it is for",
      // Each field has an id and a place of its own, which tell nothing of its sort.
      key: `${role} ${pressed ? componentOf(shape) : componentOf(shape).replace(/.* |#.*/g, "")}`,
    });
  });
}
