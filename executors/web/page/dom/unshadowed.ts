// A form's field hides the form's own property of its name, and apps do name fields "id", "children" or "matches".
// These read past that, for an element that may be a form.
const nativeMatches = Element.prototype.matches;

export const matches = (element: Element, selector: string): boolean => nativeMatches.call(element, selector);

export const idOf = (element: Element): string => element.getAttribute("id") ?? "";

export const elementsIn = (element: Element): Element[] => [...Reflect.get(Element.prototype, "children", element)];

export const parentNodeOf = (node: Node): ParentNode | null =>
  node instanceof HTMLFormElement ? Reflect.get(Node.prototype, "parentNode", node) : node.parentNode;
