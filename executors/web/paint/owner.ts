/** The element whose own style gives a text its colour, background or opacity. */
export interface Owner {
  handle: string;
  /** The same for elements that the same rule must have styled. */
  likeness: string;
  /** Its classes and id that a tool made up. */
  madeUp: string[];
}
