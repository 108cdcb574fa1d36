// To draw past its viewport, Chromium lays the page out at 1x1 for a moment. This keeps the app from noticing.
// (Its setting mainFrameClipsContent=false would avoid that, but stops the wheel and the keys from scrolling a page.)
import { allRoots } from "../dom/flat-tree.js";
import { listen, nextFrame, patch } from "./patch.js";

interface ResizePause {
  /** The animations from before it. One that starts meanwhile is of something that a narrow layout had hidden. */
  running: Set<Animation>;
  afterwards: Set<() => void>;
}

/** Taken before it is watched: a sheet that changes nothing must not have the page read again. */
const { replaceSync } = CSSStyleSheet.prototype;
let pause: ResizePause | undefined;

const animations = (): Animation[] => allRoots().flatMap((root) => root.getAnimations());

function swallow(event: Event): void {
  if (!pause) return;
  event.stopImmediatePropagation();
  for (const animation of animations())
    if (!pause.running.has(animation) && animation.effect?.getComputedTiming().endTime !== Infinity) animation.finish();
}

/** An observer is told afterwards, and only of what has not gone back to how it was. */
function holdBack<Entry extends { target: Element }>(name: string, stateOf: (entry: Entry) => string): void {
  type Callback = (entries: Entry[], observer: object) => void;
  const shielded = (callback: Callback): Callback => {
    const [told, held] = [new WeakMap<Element, string>(), new Map<Element, Entry>()];
    const tell: Callback = (entries, observer) => {
      for (const entry of entries) told.set(entry.target, stateOf(entry));
      callback.call(observer, entries, observer);
    };
    return (entries, observer) => {
      if (!pause) return tell(entries, observer);
      for (const entry of entries) held.set(entry.target, entry);
      pause.afterwards.add(() => {
        const changed = [...held.values()].filter((entry) => told.get(entry.target) !== stateOf(entry));
        held.clear();
        if (changed.length > 0) queueMicrotask(() => tell(changed, observer));
      });
    };
  };
  const construct = (target: new () => object, [callback, ...rest]: unknown[], newTarget: new () => object): object =>
    Reflect.construct(
      target,
      [typeof callback === "function" ? shielded(callback as Callback) : callback, ...rest],
      newTarget,
    );
  Reflect.set(window, name, new Proxy(Reflect.get(window, name), { construct }));
}

export function watchResizing(): void {
  listen(window, "resize", swallow);
  if (window.visualViewport) listen(window.visualViewport, "resize", swallow);
  patch(window, "matchMedia", (proceed) => {
    const query = proceed() as MediaQueryList;
    listen(query, "change", swallow);
    return query;
  });
  holdBack<ResizeObserverEntry>("ResizeObserver", ({ contentRect: { width, height } }) => `${width}x${height}`);
  holdBack<IntersectionObserverEntry>(
    "IntersectionObserver",
    (entry) => `${entry.isIntersecting} ${entry.intersectionRatio}`,
  );
}

export function ignoreResizing(): void {
  if (pause) return;
  const still = new CSSStyleSheet();
  // A long page that is laid out one pixel wide can take many seconds.
  const { width } = getComputedStyle(document.documentElement);
  replaceSync.call(
    still,
    `*, ::before, ::after { transition: none !important } :root { min-width: ${width} !important }`,
  );
  const roots = allRoots();
  const [left, top] = [scrollX, scrollY];
  const restore = (): void => {
    scrollTo({ left, top, behavior: "instant" });
    for (const { adoptedStyleSheets: sheets } of roots)
      if (sheets.includes(still)) sheets.splice(sheets.indexOf(still), 1);
  };
  pause = { running: new Set(animations()), afterwards: new Set([restore]) };
  for (const root of roots) root.adoptedStyleSheets.push(still);
}

/** Waits until the page has its size back. */
export async function heedResizing(width: number): Promise<void> {
  for (let frame = 0; frame < 2 || (innerWidth < width && frame < 50); frame++) await nextFrame();
  await nextFrame();
  const afterwards = pause?.afterwards ?? [];
  pause = undefined;
  for (const work of afterwards) work();
}
