import type { PaintProperty } from "../../../src/core/paint-facts.js";

export const WRITTEN_AS: Record<PaintProperty, string[]> = {
  color: ["color"],
  background: ["background-color", "background"],
  picture: ["background-image", "background"],
  opacity: ["opacity"],
};

/** The element to ask for the rule that gives a text its colour, background or opacity. */
export interface Owner {
  handle: string;
  /** How many elements may hold that rule: itself, then its ancestors. */
  reach: number;
  /** The computed value of the property. */
  value: string;
  /** The same for elements that the same rule must have styled. */
  likeness: string;
  /** The classes and ids within reach that a tool made up. */
  madeUp: string[];
}
