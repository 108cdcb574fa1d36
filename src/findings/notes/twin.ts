// The measured finding that a note only repeats.
import type { Sighting } from "../../core/finding.js";
import { fold } from "../../core/text.js";

/** With one of these on an element, whatever else it does wrong follows from that. */
const EXPLAINS_ALL = /^(dead-control|raw-text|broken-image|error-page|stuck-loading)$/;
/** A step that ended in one of these did not do its work. */
const BREAKS_STEP = /^(dead-control|page-error|crash|failed-request)$/;
/** Parts of a kind's name that say nothing of the defect. */
const GENERAL = /^(text|control|low|page|screen|small)$/;
/** So many letters tell "overlaps" from "overflows". */
const STEM = 6;

interface Measured {
  sighting: Sighting;
  /** The last input before the note is what gave it away. */
  byLastInput: boolean;
}

/** A wrong total in faint letters is two defects, so the same element is not enough. */
export function isTwin(note: Sighting, { sighting, byLastInput }: Measured): boolean {
  if (note.assertion && byLastInput && BREAKS_STEP.test(sighting.kind)) return true;
  const selector = note.elements[0]?.selector;
  if (!selector || !sighting.elements.some((element) => element.selector === selector)) return false;
  const said = fold(note.summary);
  const namesKind = sighting.kind.split("-").some((word) => !GENERAL.test(word) && said.includes(word.slice(0, STEM)));
  return note.kind === sighting.kind || EXPLAINS_ALL.test(sighting.kind) || namesKind;
}
