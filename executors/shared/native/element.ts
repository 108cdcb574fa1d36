import type { Box } from "../../../src/core/geometry.js";
import type { UiNode } from "../../../src/core/observation.js";

/** One element of a native tree, in points and with its role worked out, before wrappers are dropped. */
export interface NativeElement extends Omit<UiNode, "handle" | "parent" | "visibility" | "coveredBy" | "form"> {
  children: NativeElement[];
  /** The platform says that it cannot be seen, for whatever reason. */
  unseen?: boolean;
  /** It shows only what is inside its box. */
  clips?: boolean;
  /** A bar that content scrolls beneath. */
  bar?: boolean;
}

export interface NativeTree {
  /** The app's own frame. */
  frame: Box;
  /** The screen's title, or empty. */
  title: string;
  elements: NativeElement[];
  /** The keyboard's keys are not among the elements. */
  keyboard?: Box;
  /** The tool reports an empty field's placeholder as its text, and does not say when it has done so. */
  hidesPlaceholders?: boolean;
  /** What the tree says of its app: a label, a process id or a package. */
  owner: { name?: string; pid?: number };
}

/** These elements and all that is in them, parents first. */
export function within<T extends { children: T[] }>(elements: readonly T[]): T[] {
  return elements.flatMap((element) => [element, ...within(element.children)]);
}

export const bullets = (text: string): string => "•".repeat([...text].length);

/** The box of an element that has no place on the screen. */
export const NOWHERE: Box = { x: 0, y: 0, width: 0, height: 0 };

/** Leaves out the fields that are false or undefined. `checked: false` stays, since it marks a toggle that is off. */
export function withoutDefaults<T extends object>(node: T): T {
  const kept = Object.entries(node).filter(
    ([key, value]) => value !== undefined && (value !== false || key === "checked"),
  );
  return Object.fromEntries(kept) as T;
}
