// The tree as it is drawn: shadow roots in place of their hosts' children, and slotted nodes in their slots.

import { shared } from "./shared.js";
import { parentNodeOf } from "./unshadowed.js";

export const isElement = (node: Node): node is Element => node.nodeType === 1;
export const isText = (node: Node): node is Text => node.nodeType === 3;
/** A text node that holds more than white space. */
export const isWords = (node: Node): node is Text => isText(node) && /\S/.test(node.data);

/** A part of a drawing. Maps and charts have hundreds, and each is slow to measure. */
export const isShape = (node: Node): boolean => node instanceof SVGGeometryElement;

/** Open or closed. */
export function shadowOf(element: Element): ShadowRoot | undefined {
  return element.shadowRoot ?? shared.closedRoots.get(element);
}

export function childrenOf(node: Node): Node[] {
  if (node instanceof HTMLSlotElement) {
    const assigned = node.assignedNodes();
    if (assigned.length > 0) return assigned;
  }
  const children: Node[] = [];
  const holder = (isElement(node) && shadowOf(node)) || node;
  for (let child = holder.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

export function parentOf(node: Node): Element | undefined {
  const parent = parentNodeOf(node);
  if (!parent) return undefined;
  if (!isElement(parent)) return parent instanceof ShadowRoot ? parent.host : undefined;
  const root = shadowOf(parent);
  if (!root) return parent;
  // `assignedSlot` keeps the slots of a closed root to itself.
  const slot =
    (node as Element).assignedSlot ??
    [...root.querySelectorAll("slot")].find((candidate) => candidate.assignedNodes().includes(node));
  return slot ?? parent;
}

/** The nearest of the node and its ancestors that passes the test. */
export function closest(node: Node, test: (element: Element) => unknown): Element | undefined {
  for (let at = isElement(node) ? node : parentOf(node); at; at = parentOf(at)) if (test(at)) return at;
  return undefined;
}

/** True for the ancestor itself too. */
export function isWithin(node: Node, ancestor: Node): boolean {
  for (let at: Node | undefined = node; at; at = parentOf(at)) if (at === ancestor) return true;
  return false;
}

/** The innermost element that a press at this point of the document's viewport would reach. */
export function elementAt(x: number, y: number): Element | undefined {
  let element = document.elementFromPoint(x, y) ?? undefined;
  while (element) {
    const inner = shadowOf(element)?.elementFromPoint(x, y);
    if (!inner || inner === element || inner.getRootNode() !== shadowOf(element)) break;
    element = inner;
  }
  return element;
}

/** Every element at this point, topmost first. */
export function elementsAt(x: number, y: number, root: Document | ShadowRoot = document): Element[] {
  return root
    .elementsFromPoint(x, y)
    .filter((element) => element.getRootNode() === root)
    .flatMap((element) => {
      const shadow = shadowOf(element);
      return shadow ? [...elementsAt(x, y, shadow), element] : [element];
    });
}

/** The document and every shadow root in it. */
export function allRoots(root: Document | ShadowRoot = document): (Document | ShadowRoot)[] {
  const roots = [root];
  for (const element of root.querySelectorAll("*")) {
    const shadow = shadowOf(element);
    if (shadow) roots.push(...allRoots(shadow));
  }
  return roots;
}

export function focusedElement(): Element | undefined {
  let element = document.activeElement ?? undefined;
  for (let inner = element; inner; inner = shadowOf(inner)?.activeElement ?? undefined) element = inner;
  return element === document.body && !document.body?.isContentEditable ? undefined : element;
}
