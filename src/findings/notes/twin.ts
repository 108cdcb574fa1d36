// The measured finding that a note only repeats.
import type { Sighting } from "../../core/finding.js";
import { stemsIn } from "../../heuristics/spec-words.js";

/** With one of these on an element, whatever else it does wrong follows from that. */
const EXPLAINS_ALL = /^(dead-control|raw-text|broken-image|error-page|stuck-loading)$/;
/** A step that ended in one of these did not do its work. */
const BREAKS_STEP = /^(dead-control|page-error|crash|failed-request)$/;
/** Parts of a kind's name that say nothing of the defect. */
const GENERAL = new Set(["text", "control", "low", "page", "screen", "small"].flatMap(stemsIn));

export interface Measured {
  sighting: Sighting;
  /** The last input before the note is what gave it away. */
  byLastInput: boolean;
}

/** A wrong total in faint letters is two defects, so the same element is not enough. */
export function isTwin(note: Sighting, { sighting, byLastInput }: Measured): boolean {
  if (note.assertion && byLastInput && BREAKS_STEP.test(sighting.kind)) return true;
  const selector = note.elements[0]?.selector;
  if (!selector || !sighting.elements.some((element) => element.selector === selector)) return false;
  const said = new Set(stemsIn(note.summary));
  const namesKind = stemsIn(sighting.kind.replaceAll("-", " ")).some((stem) => said.has(stem) && !GENERAL.has(stem));
  return note.kind === sighting.kind || EXPLAINS_ALL.test(sighting.kind) || namesKind;
}
