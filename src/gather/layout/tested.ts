// A header or a card proposes the same suspects on every screen, and each test of one costs several captures.
import type { Ink, LayoutCandidate, MeasuredFault } from "../../checks/layout/faults.js";
import type { Size } from "../../core/geometry.js";
import type { ElementRecord } from "../../core/outcome.js";
import { digest } from "../../snapshot/identity.js";

const REMEMBERED = 5000;
/** A suspect may have been cleared only because a menu lay over it, so it is believed the second time. */
const CLEARINGS = 2;

/** The same for suspects whose parts say the same and lie alike, wherever they are on the page. */
export function suspectOf(candidate: LayoutCandidate, parts: readonly ElementRecord[], viewport: Size): string {
  const { kind, variant, key, size, share, area, edge } = candidate;
  const places = parts.map(({ name, text, box }) => [
    name,
    text,
    box.x - area.x,
    box.y - area.y,
    box.width,
    box.height,
  ]);
  const facts = [kind, variant, key, size, share * 100, area.width, area.height, edge?.side, viewport, places];
  return digest(JSON.stringify(facts, (_, value) => (typeof value === "number" ? Math.round(value) : value)));
}

/** What the pixels showed of the suspects of earlier screens. */
export class TestedSuspects {
  private readonly tests = new Map<string, { ink: Ink; clearings: number; fault?: MeasuredFault }>();

  /** Its ink, if that was too little each time. */
  cleared(suspect: string): Ink | undefined {
    const test = this.tests.get(suspect);
    return test && test.clearings >= CLEARINGS ? test.ink : undefined;
  }

  /** The fault that it proved to be, with the picture that shows it. */
  shown(suspect: string): MeasuredFault | undefined {
    return this.tests.get(suspect)?.fault;
  }

  forget(): void {
    this.tests.clear();
  }

  note(suspect: string, ink: Ink, fault?: MeasuredFault): void {
    if (this.tests.size > REMEMBERED) this.tests.clear();
    const clearings = fault ? 0 : (this.tests.get(suspect)?.clearings ?? 0) + 1;
    this.tests.set(suspect, { ink, clearings, fault });
  }
}
