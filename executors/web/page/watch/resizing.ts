// To draw past its viewport, a browser that was started elsewhere lays the page out at 1x1 for a moment.
// This keeps the app from noticing.
import { allRoots } from "../dom/flat-tree.js";
import { listen, nextFrame, patch } from "./patch.js";

let restore: (() => void) | undefined;

function swallow(event: Event): void {
  if (restore) event.stopImmediatePropagation();
}

export function watchResizing(): void {
  listen(window, "resize", swallow);
  patch(window, "matchMedia", (proceed) => {
    const query = proceed() as MediaQueryList;
    listen(query, "change", swallow);
    return query;
  });
}

export function ignoreResizing(): void {
  if (restore) return;
  const still = new CSSStyleSheet();
  still.replaceSync("*, ::before, ::after { transition: none !important }");
  const roots = allRoots();
  const [left, top] = [scrollX, scrollY];
  for (const root of roots) root.adoptedStyleSheets.push(still);
  restore = () => {
    scrollTo({ left, top, behavior: "instant" });
    for (const root of roots) root.adoptedStyleSheets = root.adoptedStyleSheets.filter((sheet) => sheet !== still);
  };
}

/** Waits until the page has its size back. */
export async function heedResizing(width: number): Promise<void> {
  for (let frame = 0; frame < 2 || (innerWidth < width && frame < 50); frame++) await nextFrame();
  await nextFrame();
  restore?.();
  restore = undefined;
}
