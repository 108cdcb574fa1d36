import type { Sighting } from "../../core/finding.js";
import { oneLine, quote } from "../../core/text.js";
import { digest } from "../../snapshot/identity.js";
import { type CheckResult, type Exemption, exemptionOf, failUnless, type ScreenCheck } from "../check.js";
import { isUtilityClass } from "../control-identity.js";
import { controlLabel } from "../control-label.js";
import { type ControlFact, recordOf, type ScreenFacts } from "../facts.js";
import { componentOf, findingId } from "../keys.js";

/** A field mostly has words beside it, from which its purpose can be guessed. An icon has none. */
export const PRESSED = /^(button|link|tab|menuitem)$/;

/** Whether a shape has an id or a class that says what it is, and not only how it looks. */
const namesComponent = (shape: string): boolean =>
  /#./.test(shape) || (shape.match(/(?<=\.)[\w-]+/g) ?? []).some((name) => !isUtilityClass(name));

const EXEMPTIONS: Exemption<[ControlFact, ScreenFacts]>[] = [
  {
    name: "script-held",
    means: "An empty link that nobody sees may be the spot for a widget whose script was held back.",
    applies: ({ unseen }, { held }) => unseen && held.script,
  },
];

function keysOf({ shape, identity }: ControlFact, role: string): Pick<Sighting, "key" | "formerId" | "controls"> {
  const component = componentOf(shape);
  // Each field has an id and a place of its own, which tell nothing of its sort.
  const key = `${role} ${PRESSED.test(role) ? component : component.replace(/.* |#.*/g, "")}`;
  if (!identity) return { key };
  if (namesComponent(component)) return { key, controls: [digest(identity)] };
  return { key: `${role} ${identity}`, formerId: findingId({ kind: "unnamed-control", key }) };
}

function evaluate(screen: ScreenFacts): CheckResult[] {
  return screen.controls
    .filter(({ unnamed }) => unnamed)
    .map((control) => {
      const { hint, unseen } = control;
      const role = oneLine(control.role, 30);
      const called = hint
        ? `${role} marked ${quote(hint, 50)}`
        : controlLabel({ ...recordOf(control), name: "", text: "" });
      const pressed = PRESSED.test(role);
      return failUnless(exemptionOf(EXEMPTIONS, control, screen), {
        element: control,
        severity: pressed && !unseen ? "medium" : "low",
        summary: `The ${called} has no name, so a screen reader can say only "${role}".`,
        measured: "no text, label or title",
        expected: "a name that says what it is for",
        ...keysOf(control, role),
        harm: unseen ? 0.05 : pressed ? 0.25 : 0.4,
      });
    });
}

export const unnamedControl: ScreenCheck = {
  kind: "unnamed-control",
  sort: "screen",
  severity: "low",
  means: "A button, link or field has no name that a screen reader can say.",
  foldedAs: "Controls with no name",
  needs: ["controls"],
  exemptions: EXEMPTIONS,
  evaluate,
  // The glyph of an icon font is no name.
  assert: ({ one }) =>
    one ? { last: [`await expect(${one}).toHaveAccessibleName(/[^\\s\\ue000-\\uf8ff]/);`] } : undefined,
};
