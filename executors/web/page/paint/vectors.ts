// A vector drawing keeps its proportions within any box, unless its file says otherwise.
const VECTOR = /^data:image\/svg|\.svgz?([?#]|$)/i;
const MOST_READ = 10;
const WAIT_MS = 1000;

const stretching = new Map<string, boolean>();

export function isVector(url: string): boolean {
  const [timing] = performance.getEntriesByName(url);
  return VECTOR.test(url) || (!!timing && "contentType" in timing && timing.contentType === "image/svg+xml");
}

/** One with no alternative text is an ornament, such as a wave between two sections, and is made to be stretched. */
export const stretches = ({ alt, currentSrc }: HTMLImageElement): boolean => !!alt && !!stretching.get(currentSrc);

function isInDoubt({ alt, currentSrc: url, naturalWidth, naturalHeight, width, height }: HTMLImageElement): boolean {
  const outOfShape = Math.abs(Math.log((width * naturalHeight) / (height * naturalWidth))) > 0.15;
  const readable = url.startsWith("data:") || url.startsWith(`${location.origin}/`);
  return !!alt && outOfShape && readable && !stretching.has(url) && isVector(url);
}

async function read(url: string): Promise<void> {
  stretching.set(url, false);
  const reply = await fetch(url, { cache: "force-cache", signal: AbortSignal.timeout(WAIT_MS) });
  const root = /<svg\b[^>]*>/.exec(await reply.text())?.[0] ?? "";
  const sized = /\swidth=["'][\d.]+(px)?["']/.test(root) && /\sheight=["'][\d.]+(px)?["']/.test(root);
  stretching.set(url, /preserveAspectRatio=["']none/.test(root) || (sized && !/viewBox/i.test(root)));
}

/** Reads the files of drawings whose box has other proportions than they have. */
export async function readVectors(): Promise<void> {
  const urls = new Set([...document.images].filter(isInDoubt).map(({ currentSrc }) => currentSrc));
  await Promise.allSettled([...urls].slice(0, MOST_READ).map(read));
}
