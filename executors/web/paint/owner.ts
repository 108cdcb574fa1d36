/** The element to ask for the rule that gives a text its colour, background or opacity. */
export interface Owner {
  handle: string;
  /** How many elements may hold that rule: itself, then its ancestors. */
  reach: number;
  /** The same for elements that the same rule must have styled. */
  likeness: string;
  /** The classes and ids within reach that a tool made up. */
  madeUp: string[];
}
