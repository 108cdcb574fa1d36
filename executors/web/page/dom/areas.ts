// The areas of an image map have no boxes of their own.
import { type Box, intersect, shift } from "../../../../src/core/geometry.js";

function imageOf(area: HTMLAreaElement): Element | undefined {
  const map = area.closest("map");
  const images = (area.getRootNode() as ParentNode).querySelectorAll<HTMLImageElement>("img[usemap]");
  return [...images].find(({ useMap }) => useMap === `#${map?.name}` || useMap === `#${map?.id}`);
}

function boundsOf({ shape, coords }: HTMLAreaElement): Box {
  const numbers = coords.match(/-?[\d.]+/g)?.map(Number) ?? [];
  const [x = 0, y = 0, radius = 0] = numbers;
  const corners = /^circ/i.test(shape) ? [x - radius, y - radius, x + radius, y + radius] : numbers;
  const [xs, ys] = [corners.filter((_, index) => index % 2 === 0), corners.filter((_, index) => index % 2 === 1)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { x: left, y: top, width: Math.max(...xs) - left, height: Math.max(...ys) - top };
}

/** What an area takes of its picture, and that picture. Undefined for any other element. */
export function areaOf(element: Element): { box: Box; image: Element } | undefined {
  if (!(element instanceof HTMLAreaElement)) return undefined;
  const image = imageOf(element);
  if (!image) return undefined;
  const whole = image.getBoundingClientRect();
  const bounded = element.shape !== "default" && element.coords !== "";
  const box = bounded ? intersect(whole, shift(boundsOf(element), whole.x, whole.y)) : whole;
  return box && { box, image };
}
