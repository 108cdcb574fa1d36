import { luminance } from "../../../../src/core/colour.js";
import { colourOf } from "../dom/colour.js";
import { elementsIn } from "../dom/unshadowed.js";

/** An app paints its background on the body, or on a wrapper this near to it. */
const MOST_WRAPPERS = 3;
/** The luminance at which black and white text have the same contrast. */
const MIDDLE = 0.18;

const isLight = (css: string): boolean => luminance(...colourOf(css).rgb) > MIDDLE;
const fillsPage = ({ clientWidth, clientHeight }: Element): boolean =>
  clientWidth >= 0.9 * innerWidth && clientHeight >= 0.9 * innerHeight;

/** By the innermost background that fills the page. With none, light text tells of the browser's dark canvas. */
export function hasDarkTheme(): boolean {
  const { body } = document;
  if (!body) return false;
  let dark = isLight(getComputedStyle(body).color);
  for (let at: Element | undefined = body, depth = 0; at && depth <= MOST_WRAPPERS; depth++) {
    const { backgroundColor } = getComputedStyle(at);
    if (colourOf(backgroundColor).alpha === 1) dark = !isLight(backgroundColor);
    at = [...elementsIn(at)].slice(0, 10).find(fillsPage);
  }
  return dark;
}
