import type { ElementDescription, Locator } from "../core/action.js";
import type { Observation } from "../core/observation.js";
import type { Secrets } from "../core/secrets.js";
import { fillIn, mapStrings, variablesIn } from "../core/template.js";
import { matchDescription } from "../snapshot/match.js";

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
