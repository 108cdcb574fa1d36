// Aims at an element through the frames around it. Nothing here depends on how the browser is reached.
import type { Spot } from "../../../src/core/action.js";
import type { Point } from "../../../src/core/geometry.js";
import type { UiNode } from "../../../src/core/observation.js";
import type { PageDocument, PageReader } from "../documents.js";
import { type AimRequest, type AimResult, type Refusal, STALE } from "../messages.js";

export interface Aimed {
  status: "clear";
  holder: PageDocument;
  /** In the page's viewport. */
  point: Point;
  scrolled: boolean;
}

export function pointInPage(document: PageDocument, point: Point): Point {
  const { x, y } = document.toPage({ ...point, width: 0, height: 0 });
  return { x, y };
}

/** The innermost document that shows at a point of the page. */
export async function documentAt({ documents }: PageReader, point: Point): Promise<PageDocument | undefined> {
  let [document] = documents;
  while (document && documents.some(({ owner }) => owner?.document === document)) {
    const [top] = await document.call<UiNode[]>("core", "hit", document.fromPage(point));
    const inner = documents.find(({ owner }) => owner && owner.place.handle === top?.handle);
    if (!inner) break;
    document = inner;
  }
  return document;
}

async function obstacleAround(holder: PageDocument, point: Point): Promise<Refusal | undefined> {
  for (let { owner } = holder; owner; owner = owner.document.owner) {
    const request: AimRequest = { handle: owner.place.handle, point: owner.document.fromPage(point) };
    const aim = await owner.document.call<AimResult>("core", "aim", request);
    if (aim.status !== "clear") return aim;
  }
  return undefined;
}

/** Scrolling that starts in a frame reaches the page around it, and the routing of input, a few frames later. */
export async function catchUp(reader: PageReader): Promise<void> {
  for (let frame = 0; frame < 3; frame++) await reader.documents[0]?.call("core", "nextFrame");
  await reader.read();
}

export async function aimAt(reader: PageReader, spot: Spot, forFocus?: boolean): Promise<Aimed | Refusal> {
  const { handle, point: given } = spot;
  if (handle === undefined) {
    const holder = await documentAt(reader, given);
    return holder ? { status: "clear", holder, point: given, scrolled: false } : STALE;
  }
  for (let centred = false; ; centred = true) {
    let holder = reader.holderOf(handle);
    if (!holder) return STALE;
    const request: AimRequest = { handle, point: given && holder.fromPage(given), forFocus, centred };
    const aim = await holder.call<AimResult>("core", "aim", request);
    if (aim.status !== "clear") return aim;
    if (aim.scrolled) await (holder.owner ? catchUp(reader) : reader.read());
    holder = reader.holderOf(handle) ?? holder;
    const point = pointInPage(holder, aim.point);
    const obstacle = await obstacleAround(holder, point);
    if (!obstacle) return { ...aim, holder, point };
    if (centred || given) return obstacle;
  }
}
