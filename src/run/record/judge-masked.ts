import { judgeStep } from "../../checks/judge.js";
import type { Sighting } from "../../core/finding.js";
import type { Secrets } from "../../core/secrets.js";

export const judgeMasked = (secrets: Secrets, facts: Parameters<typeof judgeStep>[0]): Sighting[] =>
  judgeStep(facts, { secrets }).sightings;
