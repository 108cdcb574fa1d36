// Loads the images that wait to be scrolled to, for a picture of more than the viewport.
import { type Box, intersect } from "../../../../src/core/geometry.js";
import { allRoots } from "../dom/flat-tree.js";
import { native } from "../watch/patch.js";

const WAIT_MS = 5000;
const MOST = 300;

/** An image that a script fills keeps its address in a data attribute until then. */
function isAwaitingScript({ dataset, src }: HTMLImageElement): boolean {
  return dataset.src !== undefined && dataset.src !== src && (src === "" || src.startsWith("data:"));
}

const isDeferred = ({ loading, complete }: HTMLImageElement): boolean => loading === "lazy" && !complete;

/** The page has kept room for it, so nothing moves when it comes. */
function hasRoom(image: HTMLImageElement): boolean {
  const { width, height } = image.getBoundingClientRect();
  const sized = image.hasAttribute("height") || getComputedStyle(image).aspectRatio !== "auto";
  return width > 0 && height > 0 && (sized || image.computedStyleMap?.().get("height")?.toString() !== "auto");
}

function load(image: HTMLImageElement): Promise<void> {
  const written = image.getAttribute("loading") ?? "lazy";
  image.loading = "eager";
  image.setAttribute("loading", written);
  return image.decode();
}

/** Gives the number of images in `area` that are still missing. Nothing is scrolled. */
export async function loadImages(area: Box): Promise<number> {
  const isPictured = (image: HTMLImageElement): boolean => {
    const { x, y } = image.getBoundingClientRect();
    const box = { x, y, width: image.width + 1, height: image.height + 1 };
    return image.checkVisibility() && intersect(box, area) !== undefined;
  };
  const isMissing = (image: HTMLImageElement): boolean => isDeferred(image) || isAwaitingScript(image);
  const missing = allRoots()
    .flatMap((root) => [...root.querySelectorAll("img")])
    .filter((image) => isMissing(image) && isPictured(image));
  const loads = missing
    .filter((image) => isDeferred(image) && hasRoom(image))
    .slice(0, MOST)
    .map(load);
  await Promise.race([Promise.allSettled(loads), new Promise((late) => native.setTimeout(late, WAIT_MS))]);
  return missing.filter(isMissing).length;
}
