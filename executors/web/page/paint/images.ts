import type { Survey, SurveyedImage } from "../../../../src/core/paint-facts.js";
import { contentBox, rectOf } from "../dom/boxes.js";
import { handleOf } from "../dom/handles.js";
import { isDrawn, type PaintContext, sightOf } from "./context.js";
import { shapeOf } from "./shape.js";
import { isVector, stretches } from "./vectors.js";

/** Anything smaller is a spacer, a tracker or a strip that is meant to be stretched. */
const SMALLEST = 8;
const LAZY = { tried: 30, waitMs: 1500 };

/** Copies of lazy images, which load now what the page would load on scrolling. */
const copies = new WeakMap<HTMLImageElement, HTMLImageElement>();

export async function tryLazyImages(): Promise<void> {
  const waiting = [...document.images].filter(
    (image) => image.loading === "lazy" && !image.complete && !image.srcset && image.offsetWidth >= SMALLEST,
  );
  const loads = waiting
    .filter((image) => copies.get(image)?.src !== image.src && image.parentElement?.localName !== "picture")
    .slice(0, LAZY.tried)
    .map((image) => {
      const copy = new Image();
      copies.set(image, copy);
      Object.assign(copy, { crossOrigin: image.crossOrigin, referrerPolicy: image.referrerPolicy, src: image.src });
      return copy.decode();
    });
  if (loads.length === 0) return;
  await Promise.race([Promise.allSettled(loads), new Promise((late) => setTimeout(late, LAZY.waitMs))]);
}

function aspectOf(image: HTMLImageElement, file: HTMLImageElement, { style }: PaintContext): SurveyedImage["aspect"] {
  if (style.objectFit !== "fill" || (isVector(file.currentSrc) && !stretches(image))) return undefined;
  const { width, height } = contentBox(image, style);
  // A turned image, or one in a turned ancestor, has a box on screen that is not its own.
  const { b, c, is2D } = new DOMMatrix(style.transform);
  const outer = image.getBoundingClientRect();
  const skew = outer.width / image.offsetWidth / (outer.height / image.offsetHeight);
  if (b || c || !is2D || (style.transform === "none" && Math.abs(skew - 1) > 0.05)) return undefined;
  if (Math.min(file.naturalWidth, file.naturalHeight, width / 2, height / 2) < SMALLEST) return undefined;
  return { natural: file.naturalWidth / file.naturalHeight, drawn: width / height };
}

export function surveyImage(image: HTMLImageElement, context: PaintContext): SurveyedImage | undefined {
  const box = rectOf(image);
  const sight = isDrawn(context) && Math.min(box.width, box.height) >= SMALLEST && sightOf(box, context.at.region);
  const file = image.complete ? image : copies.get(image);
  if (!sight || !file?.complete) return undefined;
  const url = file.currentSrc || (image.getAttribute("src") ? image.src : "");
  // An image with no address is waiting for a script to give it one, unless its address was set to nothing.
  const waits = !image.hasAttribute("src") || Object.keys(image.dataset).some((key) => /src|lazy|original/i.test(key));
  if (!url && waits) return undefined;
  const broken = file.naturalWidth === 0 && !(isVector(url) && file.naturalHeight > 0);
  return {
    handle: handleOf(image),
    role: "img",
    name: image.alt,
    box,
    shape: shapeOf(image),
    tucked: sight === "tucked" || undefined,
    url: url.startsWith("data:") ? url.slice(0, 40) : url,
    broken: broken || undefined,
    aspect: broken || context.changing ? undefined : aspectOf(image, file, context),
  };
}

/** The pictures that an element is meant to draw, but for backgrounds that need no network. */
export function picturesOf(element: Element, { style }: PaintContext): Survey["pictures"] {
  const { backgroundImage } = style;
  const missing =
    element instanceof HTMLImageElement
      ? !element.complete || element.naturalWidth === 0
      : element instanceof HTMLVideoElement && element.readyState < element.HAVE_CURRENT_DATA;
  if (backgroundImage === "none" && !missing) return [];
  const box = rectOf(element);
  if (missing) return [{ url: "", box, missing }];
  return [...backgroundImage.matchAll(/url\("(http.*?)"\)/g)].map(([, url = ""]) => ({ url, box }));
}
