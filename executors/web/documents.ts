// A page as a tree of documents. Nothing here depends on how the browser is reached.
import { readFileSync } from "node:fs";
import { type Box, intersect, type Point, scaleBox, shift } from "../../src/core/geometry.js";
import type { Observation, UiNode } from "../../src/core/observation.js";
import { packageFile } from "../../src/core/paths.js";
import { quote } from "../../src/core/text.js";
import type { FrameLink } from "./link.js";
import type { DocumentReading, FramePlace } from "./messages.js";
import { callExpression, documentOf, LIMITS, NOT_LOADED } from "./protocol.js";

/** A way to run code in the page, or in one frame of it. */
export interface DocumentLink {
  /** The value of an expression, awaited. */
  evaluate(expression: string): Promise<unknown>;
  /** The document in the frame element that has this handle. */
  child(handle: string): Promise<DocumentLink | undefined>;
}

const bundles = new Map<string, string>();

export function bundleSource(name: string): string {
  const source = bundles.get(name) ?? readFileSync(packageFile("dist", "page", `${name}.js`), "utf8");
  bundles.set(name, source);
  return source;
}

export async function callIn<T>(link: DocumentLink, bundle: string, method: string, argument?: unknown): Promise<T> {
  const expression = callExpression(bundle, method, argument);
  let answer = await link.evaluate(expression);
  if (answer === NOT_LOADED) {
    await link.evaluate(bundleSource(bundle));
    answer = await link.evaluate(expression);
  }
  return JSON.parse(String(answer)) as T;
}

/** A document as it was last read, and where it lay in the page. */
export class PageDocument implements FrameLink {
  readonly box: Box;
  private readonly zoom: number;

  constructor(
    readonly link: DocumentLink,
    readonly reading: DocumentReading,
    /** In its own viewport, without the nodes of its frames. */
    readonly nodes: UiNode[],
    readonly owner?: { document: PageDocument; place: FramePlace },
  ) {
    const { box } = reading;
    this.zoom = owner ? owner.place.zoom * owner.document.zoom : 1;
    this.box = owner ? owner.document.toPage(owner.place.box) : { ...box, x: -box.x || 0, y: -box.y || 0 };
  }

  get id(): string {
    return documentOf(this.reading.version);
  }

  call<T>(bundle: string, method: string, argument?: unknown): Promise<T> {
    return callIn(this.link, bundle, method, argument);
  }

  toPage(box: Box): Box {
    return shift(scaleBox(box, this.zoom), this.box.x, this.box.y);
  }

  fromPage({ x, y }: Point): Point {
    return { x: (x - this.box.x) / this.zoom, y: (y - this.box.y) / this.zoom };
  }

  /** One of its nodes as the page has it: moved, and no more visible than the frames around it. */
  place(node: UiNode): UiNode {
    const { owner } = this;
    if (!owner) return this.box.x || this.box.y ? { ...node, box: this.toPage(node.box) } : node;
    const { handle, box, zoom, shown } = owner.place;
    const placed = { ...node, parent: node.parent ?? handle, box: shift(scaleBox(node.box, zoom), box.x, box.y) };
    const frame = this.frameNode;
    const inView = node.visibility === "visible" || node.visibility === "covered";
    if (frame?.visibility === "blocked" && node.visibility !== "hidden") placed.visibility = "blocked";
    else if (inView && !(shown && intersect(shown, placed.box))) placed.visibility = "offscreen";
    else if (inView && frame?.visibility === "covered") {
      Object.assign(placed, { visibility: "covered", coveredBy: frame.coveredBy });
    }
    return owner.document.place(placed);
  }

  private cachedFrameNode?: UiNode;

  private get frameNode(): UiNode | undefined {
    this.cachedFrameNode ??= this.owner?.document.nodes.find((node) => node.handle === this.owner?.place.handle);
    return this.cachedFrameNode;
  }
}

function applyChanges(known: UiNode[], reading: DocumentReading): UiNode[] {
  if (!reading.nodes) return known;
  const nodes: UiNode[] = [];
  for (const piece of reading.nodes) {
    if (!Array.isArray(piece)) nodes.push(piece);
    else {
      const [from, count, dx, dy] = piece;
      for (const node of known.slice(from, from + count)) {
        nodes.push(dx || dy ? { ...node, box: shift(node.box, dx, dy) } : node);
      }
    }
  }
  reading.nodes = undefined;
  return nodes;
}

export type PageObservation = Pick<
  Observation,
  "url" | "title" | "dark" | "viewport" | "scale" | "scroll" | "nodes" | "skipped"
>;

/** Reads a page and its frames. While nothing changes it gives the same `nodes` array. */
export class PageReader {
  /** As last read, the page first. */
  documents: PageDocument[] = [];
  private joined?: { key: string; nodes: UiNode[] };

  constructor(readonly root: DocumentLink) {}

  holderOf(handle: string): PageDocument | undefined {
    return this.documents.find(({ id }) => id === documentOf(handle));
  }

  async read(all = false): Promise<PageObservation> {
    const skipped: string[] = [];
    const documents = await this.readTree(this.root, { all, skipped, frames: 0 });
    const [top] = documents as [PageDocument];
    const key = JSON.stringify(documents.map(({ reading, box }) => [reading.version, reading.frames, box]));
    const nodes = !all && this.joined?.key === key ? this.joined.nodes : join(top, documents);
    if (!all) [this.documents, this.joined] = [documents, { key, nodes }];
    const { url, title, dark, box, scale, scroll } = top.reading;
    const viewport = { width: box.width, height: box.height };
    return {
      url,
      title,
      ...(dark && { dark }),
      viewport,
      scale,
      scroll,
      nodes,
      ...(skipped.length > 0 && { skipped: [...new Set(skipped)] }),
    };
  }

  private async readTree(
    link: DocumentLink,
    pass: { all: boolean; skipped: string[]; frames: number },
    owner?: PageDocument["owner"],
  ): Promise<PageDocument[]> {
    const known = this.documents.find((document) => document.owner?.place.handle === owner?.place.handle);
    const reading = await callIn<DocumentReading>(link, "core", "read", {
      since: known?.reading.version,
      all: pass.all,
    });
    const document = new PageDocument(link, reading, applyChanges(known?.nodes ?? [], reading), owner);
    pass.skipped.push(...reading.skipped);
    const inner = reading.frames.map(async (place) => {
      if (++pass.frames > LIMITS.frames) return void pass.skipped.push(`all frames after the first ${LIMITS.frames}`);
      try {
        const child = await link.child(place.handle);
        if (child) return await this.readTree(child, pass, { document, place });
      } catch {
        // A frame that is loading, hung or gone must not cost the rest of the page.
      }
      const name = document.nodes.find((node) => node.handle === place.handle)?.name;
      return void pass.skipped.push(`a frame that did not answer${name ? `, ${quote(name)}` : ""}`);
    });
    return [document, ...(await Promise.all(inner)).flatMap((documents) => documents ?? [])];
  }
}

function join(document: PageDocument, documents: PageDocument[]): UiNode[] {
  if (documents.length === 1 && !document.box.x && !document.box.y) return document.nodes;
  return document.nodes.flatMap((node) => {
    const inner = node.role === "iframe" && documents.find(({ owner }) => owner?.place.handle === node.handle);
    return inner ? [document.place(node), ...join(inner, documents)] : document.place(node);
  });
}
