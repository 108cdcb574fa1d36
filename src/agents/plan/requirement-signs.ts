// Which words of a requirement the app shows nowhere. That is a place to look, and no finding.
import type { Requirement } from "../../core/cases.js";
import type { Observation } from "../../core/observation.js";
import { stemOf, stemsIn, wordsIn } from "../../heuristics/spec-words.js";

/** With no more than this share of its words anywhere in the app, there is no sign of a requirement. */
const LEAST_SEEN = 1 / 3;

export interface RequirementSigns extends Requirement {
  /** Its words that no screen has. */
  unseen: string[];
  noSign: boolean;
}

export function signsOf(requirements: readonly Requirement[], screens: readonly Observation[]): RequirementSigns[] {
  const texts = screens.flatMap(({ nodes, title }) => [
    title,
    ...nodes.flatMap((node) => [node.name, node.description, node.placeholder, node.value, ...(node.options ?? [])]),
  ]);
  const shown = new Set([...new Set(texts)].flatMap((text) => stemsIn(text ?? "")));
  return requirements.map((requirement) => {
    const words = [...new Set(wordsIn(requirement.text))].filter((word) => /\p{L}/u.test(word));
    const unseen = words.filter((word) => !shown.has(stemOf(word)));
    return {
      ...requirement,
      unseen,
      noSign: words.length > 0 && words.length - unseen.length <= words.length * LEAST_SEEN,
    };
  });
}
