import { judgeStep } from "../../checks/judge-step.js";
import type { Sighting } from "../../core/finding.js";
import type { Secrets } from "../../core/secrets.js";

/**
 * What a step shows to be broken, free of secrets. The real facts decide what is found and how severe it is. The
 * masked ones give the words and the key, so that a finding's id does not depend on the value of a secret.
 */
export function judgeMasked(secrets: Secrets, facts: Parameters<typeof judgeStep>[0]): Sighting[] {
  const found = judgeStep(facts);
  if (found.length === 0) return found;
  const masked = judgeStep(secrets.redactDeep(facts));
  const alike = masked.length === found.length && found.every(({ kind }, index) => masked[index]?.kind === kind);
  if (!alike) return secrets.redactDeep(found);
  return found.map((sighting, index) => ({ ...sighting, ...masked[index], severity: sighting.severity }));
}
