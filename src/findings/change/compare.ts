import {
  area,
  type Box,
  bottom,
  boxOf,
  encloses,
  grow,
  intersect,
  type Size,
  shift,
  union,
} from "../../core/geometry.js";
import { count } from "../../core/text.js";
import { cut, type Raster } from "../../image/raster.js";
import { sideBySide } from "../../image/side-by-side.js";
import { nodeLabel } from "../../snapshot/node-text.js";
import { type ChangedElement, changedNodes, nodeAt, redrawnNodes } from "./elements.js";
import { comparePixels } from "./pixels.js";
import type { KeptPicture } from "./shot.js";

/** Sizes in points. */
const CARET = { widest: 3, lowest: 10 };
const SPINNER = { gap: 4, reach: 24 };
const TALLEST_LINE = 48;
/** An element names a region only if it is less than this many times as large. */
const NAMING_AREA = 4;

export interface Comparison {
  changed: boolean;
  /** One line on how much changed, and what. */
  summary: string;
  /** The share of the pixels that changed, from 0 to 1. */
  share: number;
  /** In pixels. */
  regions: Box[];
  elements: ChangedElement[];
  sizes: { before: Size; after: Size };
  /** What was left out because it moves by itself in both pictures. */
  moving: string[];
}

const NAMED = 5;
/** A taller picture is cut to the part that changed. */
const TALL = 2400;

/** Something that moves in only one of the two has changed, so it is not left out. */
function movingInBoth(before: KeptPicture, after: KeptPicture): Box[] {
  const met = (these: Box[], others: Box[]): Box[] => these.filter((box) => others.some((it) => intersect(it, box)));
  return [...met(after.moving, before.moving), ...met(before.moving, after.moving)];
}

function isCaret(region: Box, { nodes, scale }: KeptPicture): boolean {
  const upright = region.width <= CARET.widest * scale && region.height >= CARET.lowest * scale;
  return upright && nodes.some(({ focused, editable, box }) => focused && editable && encloses(box, region, scale));
}

/** A few frames may have caught only one side of a spinner. */
function isPartOf(moving: readonly Box[], region: Box, { scale }: KeptPicture): boolean {
  return moving.some(
    (box) => intersect(grow(box, SPINNER.gap * scale), region) && encloses(box, region, SPINNER.reach * scale),
  );
}

/** A ring around one comma would hide the digits beside it, so it goes around the line, or at least a word. */
function readable(region: Box, told: readonly ChangedElement[], { scale }: KeptPicture): Box {
  const line = told.find(({ box }) => box.height <= TALLEST_LINE * scale && encloses(box, region, 2 * scale));
  return line ? union(line.box, region) : grow(region, Math.max(0, 10 * scale - region.height / 2));
}

function percent(share: number): string {
  return share < 0.0001 ? "under 0.01%" : `${Number((share * 100).toPrecision(2))}%`;
}

function summaryOf({ changed, share, regions, elements, sizes, moving }: Omit<Comparison, "summary">): string {
  const [from, to] = [sizes.before, sizes.after].map(({ width, height }) => `${width}x${height}`);
  const more = elements.length > NAMED ? [`and ${elements.length - NAMED} more`] : [];
  const named = [...elements.slice(0, NAMED).map(({ text }) => text), ...more].join("; ");
  const amount = `${percent(share)} of the pixels in ${count(regions.length, "region")}`;
  const told = `Changed: ${amount}${from === to ? "" : `, and the size from ${from} to ${to}`}${named && `: ${named}`}.`;
  const leftOut = moving.length > 0 ? ` Left out, since it moves by itself: ${moving.slice(0, NAMED).join("; ")}.` : "";
  return (changed ? told : "No change.") + leftOut;
}

/** The rows to show: all, or of a tall page those around the changes. */
function rowsToShow(height: number, boxes: readonly Box[], scale: number): { y: number; height: number } {
  if (height <= TALL * scale) return { y: 0, height };
  const margin = Math.round(400 * scale);
  const y = boxes.length > 0 ? Math.max(0, Math.floor(Math.min(...boxes.map((box) => box.y))) - margin) : 0;
  return { y, height: Math.ceil(Math.max(y + margin, ...boxes.map(bottom))) + margin - y };
}

function pictureOf(before: KeptPicture, after: KeptPicture, boxes: { before: Box[]; after: Box[] }): Promise<Buffer> {
  const height = Math.max(before.raster.height, after.raster.height);
  const rows = rowsToShow(height, [...boxes.before, ...boxes.after], after.scale);
  const side = (raster: Raster, name: string, marked: Box[]) => {
    const part = intersect({ x: 0, width: raster.width, ...rows }, boxOf(raster)) ?? boxOf(raster);
    const caption = part.y > 0 ? `${name}, from ${part.y} px down` : name;
    return { raster: cut(raster, part), caption, boxes: marked.map((box) => shift(box, 0, -part.y)) };
  };
  return sideBySide(
    [side(before.raster, "Before", boxes.before), side(after.raster, "After", boxes.after)],
    after.scale,
  );
}

/** What changed from one shot to the other, and one picture of both with the changes ringed. */
export async function compareShots(before: KeptPicture, after: KeptPicture): Promise<Comparison & { png: Buffer }> {
  const moving = movingInBoth(before, after);
  const pixels = comparePixels(before.raster, after.raster, [...before.masks, ...after.masks, ...moving]);
  const { onlyBefore, onlyAfter } = pixels;
  const touched = [...pixels.regions, ...pixels.smoothed, ...onlyBefore, ...onlyAfter];
  const masked = (box: Box): boolean => [...before.masks, ...after.masks, ...moving].some((it) => encloses(it, box, 2));
  const told = changedNodes(
    before.nodes,
    after.nodes,
    (box) => !masked(box) && touched.some((it) => intersect(it, box)),
  );
  const isTold = (region: Box): boolean => told.some(({ box }) => intersect(grow(box, 2), region));
  // The tree has the last word: where a text changed, the faintest difference is no anti-aliasing and no caret.
  const isRestless = (region: Box): boolean =>
    isCaret(region, before) || isCaret(region, after) || isPartOf(moving, region, after);
  const shared = [
    ...pixels.regions.filter((region) => isTold(region) || !isRestless(region)),
    ...pixels.smoothed.filter(isTold),
  ];
  const regions = [...shared, ...onlyBefore, ...onlyAfter];
  const untold = shared.filter((region) => !isTold(region)).sort((a, b) => area(b) - area(a));
  const nameOf = (box: Box): string => {
    const node = nodeAt(after.nodes, box);
    const place = `${Math.round(box.width)}x${Math.round(box.height)} at ${Math.round(box.x)},${Math.round(box.y)}`;
    return node && area(node.box) < NAMING_AREA * area(box) ? nodeLabel(node, 40) : place;
  };
  const sizeOf = ({ raster: { width, height } }: KeptPicture): Size => ({ width, height });
  const facts = {
    changed: regions.length > 0,
    share: regions.length > 0 ? pixels.pixels / pixels.of : 0,
    regions,
    elements: [...told, ...redrawnNodes(before.nodes, after.nodes, untold)],
    sizes: { before: sizeOf(before), after: sizeOf(after) },
    moving: after.moving.filter((box) => moving.includes(box)).map(nameOf),
  };
  const ringed = shared.map((region) => readable(region, told, after));
  const boxes = { before: [...ringed, ...onlyBefore], after: [...ringed, ...onlyAfter] };
  return { ...facts, summary: summaryOf(facts), png: await pictureOf(before, after, boxes) };
}
