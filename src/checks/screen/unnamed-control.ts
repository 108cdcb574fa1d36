import type { Sighting } from "../../core/finding.js";
import type { Observation } from "../../core/observation.js";
import type { Survey } from "../../core/paint-facts.js";
import { oneLine, quote } from "../../core/text.js";
import type { Suspect } from "../../gather/content/place.js";
import { digest } from "../../snapshot/identity.js";
import { treeOf } from "../../snapshot/tree.js";
import type { CheckResult, ScreenCheck } from "../check.js";
import { failAt } from "../check.js";
import { isUtilityClass, namelessIdentity } from "../control-identity.js";
import { controlLabel } from "../control-label.js";
import type { Placed, ScreenFacts, Unnamed } from "../facts.js";
import { componentOf, findingId } from "../keys.js";

/** A field mostly has words beside it, from which its purpose can be guessed. An icon has none. */
const PRESSED = /^(button|link|tab|menuitem)$/;

/** Whether a shape has an id or a class that says what it is, and not only how it looks. */
const namesComponent = (shape: string): boolean =>
  /#./.test(shape) || (shape.match(/(?<=\.)[\w-]+/g) ?? []).some((name) => !isUtilityClass(name));

/** An empty link that nobody sees may be the spot for a widget, if `scriptHeld` kept its code from coming. */
export function findUnnamed({ controls }: Survey, observation: Observation, scriptHeld: boolean): Suspect<Unnamed>[] {
  return controls
    .filter(({ unnamed, unseen }) => unnamed && !(unseen && scriptHeld))
    .map((control) => {
      const { handle, role, hint, unseen } = control;
      const node = PRESSED.test(role) ? treeOf(observation).get(handle) : undefined;
      return { subject: control, facts: { hint, unseen, identity: node && namelessIdentity(observation, node) } };
    });
}

function keysOf({ shape, identity }: Placed<Unnamed>, role: string): Pick<Sighting, "key" | "formerId" | "controls"> {
  const component = componentOf(shape);
  // Each field has an id and a place of its own, which tell nothing of its sort.
  const key = `${role} ${PRESSED.test(role) ? component : component.replace(/.* |#.*/g, "")}`;
  if (!identity) return { key };
  if (namesComponent(component)) return { key, controls: [digest(identity)] };
  return { key: `${role} ${identity}`, formerId: findingId({ kind: "unnamed-control", key }) };
}

function evaluate(facts: ScreenFacts): CheckResult[] {
  return facts.unnamed.map((control) => {
    const { element, hint, unseen } = control;
    const role = oneLine(element.role, 30);
    const called = hint ? `${role} marked ${quote(hint, 50)}` : controlLabel({ ...element, name: "", text: "" });
    const pressed = PRESSED.test(role);
    return failAt(facts, control, unseen ? 0.05 : pressed ? 0.25 : 0.4, {
      severity: pressed && !unseen ? "medium" : "low",
      summary: `The ${called} has no name, so a screen reader can say only "${role}".`,
      measured: "no text, label or title",
      expected: "a name that says what it is for",
      ...keysOf(control, role),
    });
  });
}

export const unnamedControl: ScreenCheck = {
  kind: "unnamed-control",
  sort: "screen",
  severity: "low",
  means: "A button, link or field has no name that a screen reader can say.",
  needs: ["controls"],
  evaluate,
  // The glyph of an icon font is no name.
  assert: ({ one }) =>
    one ? { last: [`await expect(${one}).toHaveAccessibleName(/[^\\s\\ue000-\\uf8ff]/);`] } : undefined,
};
