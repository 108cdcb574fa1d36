import { marksIn } from "../../core/mark.js";
import type { UiNode } from "../../core/observation.js";

/** So many fields and values are remembered. */
const KEPT = 500;

/** What planners have entered into one app, and what the fields held before. */
export class EnteredValues {
  private readonly originals = new Map<string, string>();
  private readonly values = new Set<string>();
  private readonly marks = new Set<string>();
  /** Values that were entered over stored ones, or beside them. A request that carries one saves an edit. */
  readonly edits = new Set<string>();

  add(field: UiNode, value: string): void {
    if (!this.originals.has(field.handle)) this.originals.set(field.handle, this.shownAtFirst(field));
    this.values.add(value);
    for (const mark of marksIn(value)) this.marks.add(mark);
    for (const kept of [this.originals, this.values]) if (kept.size > KEPT) kept.delete(kept.keys().next().value ?? "");
  }

  wasEntered(field: UiNode): boolean {
    return this.originals.has(field.handle);
  }

  has(value: string): boolean {
    return this.values.has(value);
  }

  /** What the app itself had put in a field. A form that comes back refused shows our own values, and those do not count. */
  storedValue(field: UiNode): string {
    const shown = this.shownAtFirst(field);
    // Some phones report a placeholder as the value. Text that proves to be real is no longer given as a placeholder.
    return shown === field.placeholder && !field.inputType && !field.multiline ? "" : shown;
  }

  private shownAtFirst({ handle, value = "" }: UiNode): string {
    return this.originals.get(handle) ?? (this.values.has(value) && !this.isMarked(value) ? "" : value);
  }

  /** Whether a text bears the mark of a value that was entered here. */
  isMarked(text: string): boolean {
    return marksIn(text).some((mark) => this.marks.has(mark));
  }
}
