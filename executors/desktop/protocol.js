export const descendants = (element) => element.children.flatMap((child) => [child, ...descendants(child)]);
