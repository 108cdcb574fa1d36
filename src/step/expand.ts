import type { Action, ElementDescription, Locator } from "../core/action.js";
import { type ComputedValue, computedParts } from "../core/computed-values.js";
import { usageError } from "../core/errors.js";
import type { Observation } from "../core/observation.js";
import type { Secrets } from "../core/secrets.js";
import { mapLocators, mapValues } from "../core/step-texts.js";
import { fillIn, literalText, mapStrings, variablesIn } from "../core/template.js";
import { quote } from "../core/text.js";
import { matchDescription } from "../snapshot/match.js";
import { dateFromToday } from "../snapshot/shared/dateFromToday.js";
import { numberIn } from "../snapshot/shared/numberIn.js";

const withoutMaskNumbers = <T>(data: T): T => mapStrings(data, (text) => text.replace(/(?<=\{\{MASKED_)\d+/g, ""));

/**
 * A description as the screen spells it. Its braces name a variable only where the app does not show those very
 * braces. One that holds a mask also means the one element that would be masked alike, as a key may have changed.
 */
function described(written: ElementDescription, secrets: Secrets, screen: Observation): Locator {
  const plain = mapStrings(written, (text) => fillIn(text));
  if (variablesIn(written).length === 0 || matchDescription(screen, plain).length > 0) return plain;
  const filled = mapStrings(written, (text) =>
    fillIn(text, ({ name, fallback }) => secrets.valueFor(name) || fallback),
  );
  if (matchDescription(screen, filled).length > 0) return filled;
  const [only, other] = matchDescription(withoutMaskNumbers(secrets.redactDeep(screen)), withoutMaskNumbers(plain));
  return only && !other ? { handle: only.handle } : filled;
}

/** A locator with its templates filled in. */
export function filledLocator(locator: Locator, secrets: Secrets, screen: Observation): Locator {
  if (typeof locator === "string") return secrets.expand(locator);
  return "handle" in locator || "x" in locator ? locator : described(locator, secrets, screen);
}

function computed({ name, offset, unit, format }: ComputedValue, kept: ReadonlyMap<string, string>): string {
  if (name === "today") return dateFromToday(offset ?? 0, unit, format);
  const text = kept.get(name);
  if (text === undefined) throw usageError(`{{@${name}}} was not kept. Keep it first, with keep:${name}=ELEMENT.`);
  if (offset === undefined) return text;
  if (Number.isNaN(numberIn(text))) throw usageError(`{{@${name}}} is ${quote(text)}, which has no number to add to.`);
  return String(Number((numberIn(text) + offset).toFixed(6)));
}

/** A step with its dates and kept values filled in. They come from the app, so they name no variable. */
export function withComputedValues(action: Action, kept: ReadonlyMap<string, string>): Action {
  const fill = (template: string): string =>
    computedParts(template)
      .map((part) => (typeof part === "string" ? part : literalText(computed(part, kept))))
      .join("");
  return mapLocators(mapValues(action, fill), (locator) => mapStrings(locator, fill));
}
