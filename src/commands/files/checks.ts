import type { CheckSet } from "../../checks/registry.js";
import { usageError } from "../../core/errors.js";
import { quote } from "../../core/text.js";

/** `where` is the flag or the key that gave it. */
export async function requireKind(kind: string, where: string, checks?: CheckSet): Promise<void> {
  const { BUILT_IN } = await import("../../checks/registry.js");
  const kinds = (checks ?? BUILT_IN).checks.map((check) => check.kind);
  if (!kinds.includes(kind))
    throw usageError(`${where}: there is no kind ${quote(kind)}. Choose from ${kinds.join(", ")}.`);
}
