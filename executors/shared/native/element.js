/** These elements and all that is in them, parents first. */
export function within(elements) {
    return elements.flatMap((element) => [element, ...within(element.children)]);
}
export const bullets = (text) => "•".repeat([...text].length);
