import type { Sighting } from "../../core/finding.js";
import type { Survey } from "../../core/paint-facts.js";
import { oneLine, quote } from "../../core/text.js";
import { type ScreenFacts, sightingAt } from "../facts.js";
import type { Suspect } from "../probe/place.js";

export function findUnnamed({ controls }: Survey): Suspect<{ hint?: string; unseen?: boolean }>[] {
  return controls
    .filter(({ unnamed }) => unnamed)
    .map((control) => ({ subject: control, facts: { hint: control.hint, unseen: control.unseen } }));
}

export function unnamedControl(facts: ScreenFacts): Sighting[] {
  return facts.unnamed.map((control) => {
    const { element, shape, hint, unseen } = control;
    const role = oneLine(element.role, 30);
    const known = hint ? `marked ${quote(hint, 50)}` : oneLine(element.selector.split(" > ").at(-1) ?? "", 50);
    // A field mostly has words beside it, from which its purpose can be guessed. An icon has none.
    const pressed = /^(button|link|tab|menuitem)$/.test(role) && !unseen;
    return sightingAt(facts, control, unseen ? 0.05 : pressed ? 0.25 : 0.4, {
      kind: "unnamed-control",
      severity: pressed ? "medium" : "low",
      summary: `The ${role} ${known} has no name, so a screen reader can say only "${role}".`,
      measured: "no text, label or title",
      expected: "a name that says what it is for",
      key: `${role} ${shape}`,
    });
  });
}
