import {
  area,
  type Box,
  bottom,
  boxOf,
  centre,
  encloses,
  grow,
  intersect,
  overlapArea,
  right,
  type Size,
} from "../core/geometry.js";
import type { Capture } from "../core/observation.js";
import { DIGIT, numberWriter } from "./digits.js";
import { stroke, toPixels } from "./draw.js";
import { type Colour, decode, encode, fill } from "./raster.js";

/** How many times the size of its label a box must be to hold it. */
const ROOM_FOR_LABEL = { width: 5, height: 1.5, area: 6 };

interface NumberedBox {
  number: number;
  box: Box;
  /** Drawn grey and dashed. */
  disabled?: boolean;
}

// Neighbours get different colours, so a label that had to move is still read as its box's. All carry white text.
const COLOURS: Colour[] = [
  [200, 20, 60],
  [0, 95, 200],
  [0, 120, 60],
  [140, 40, 190],
  [180, 75, 0],
  [0, 110, 125],
];
const GREY: Colour = [105, 105, 105];
const RINGS = 12;
/** In points. */
const SMALL = 20;

/** Places for a label: against the box's corners first, then ever further out. */
function* placesFor(box: Box, { width, height }: Size): Generator<Box[]> {
  const at = (x: number, y: number): Box => ({ x: Math.round(x), y: Math.round(y), width, height });
  const [far, low] = [right(box) - width, bottom(box) - height];
  const outside = [
    at(box.x, box.y - height),
    at(box.x - width, box.y),
    at(right(box), box.y),
    at(far, box.y - height),
    at(box.x, bottom(box)),
  ];
  const inside = [at(far, box.y), at(box.x, box.y), at(far, low), at(box.x, low)];
  // A large box has room for its label. On a small one the label would hide what the control shows.
  yield box.width > ROOM_FOR_LABEL.width * width && box.height > ROOM_FOR_LABEL.height * height
    ? [...inside, ...outside]
    : [...outside, ...inside];
  for (let ring = 1; ring <= RINGS; ring++) {
    const steps = Array.from({ length: 2 * ring + 1 }, (_, i) => i - ring);
    const edge = steps.flatMap((dx) =>
      steps.filter((dy) => Math.max(Math.abs(dx), Math.abs(dy)) === ring).map((dy) => [dx, dy] as const),
    );
    yield edge.map(([dx, dy]) => at(box.x + dx * (width + 1), box.y + dy * (height + 1)));
  }
}

/** A place for each label: in the picture, on no other label, and over as little of `avoid` as can be. */
export function placeLabels(
  items: readonly { box: Box; size: Size }[],
  picture: Size,
  avoid: readonly Box[] = [],
): Box[] {
  const placed: Box[] = [];
  for (const { box, size } of items) {
    const near = grow(box, 2 * (size.width + size.height));
    const others = [...items.map((item) => item.box), ...avoid].filter(
      (other) => intersect(other, near) && !encloses(other, box),
    );
    const hides = (place: Box): number => others.reduce((sum, other) => sum + overlapArea(other, place), 0);
    let best: Box | undefined;
    for (const places of placesFor(box, size)) {
      const free = places.filter(
        (place) => encloses(boxOf(picture), place) && !placed.some((label) => intersect(label, place)),
      );
      const cost = (place: Box): number =>
        hides(place) + (area(box) < ROOM_FOR_LABEL.area * area(size) && intersect(place, box) ? area(size) / 2 : 0);
      [best] = free
        .map((place) => ({ place, cost: Math.round((8 * cost(place)) / area(size)) }))
        .sort((a, b) => a.cost - b.cost)
        .map(({ place }) => place);
      if (best) break;
    }
    placed.push(best ?? { x: Math.round(box.x), y: Math.round(box.y), ...size });
  }
  return placed;
}

/** Draws numbered boxes on a capture, keeping the numbers off the boxes in `avoid` where it can. All are in points. */
export async function drawNumbers(
  capture: Capture,
  items: readonly NumberedBox[],
  avoid: readonly Box[] = [],
): Promise<Capture> {
  const scale = Math.max(1, Math.round(capture.scale * 4) / 4);
  const [raster, write] = await Promise.all([decode(capture.png), numberWriter(scale)]);
  const pad = Math.round(scale * 1.5);
  const pixels = (box: Box): Box => toPixels(box, capture.box, raster);
  const drawn = items.map((item, index) => ({
    ...item,
    box: intersect(pixels(item.box), boxOf(raster)) ?? pixels(item.box),
    size: {
      width: String(item.number).length * Math.round(DIGIT.width * scale) + 2 * pad,
      height: Math.round(DIGIT.height * scale),
    },
    colour: item.disabled ? GREY : (COLOURS[index % COLOURS.length] ?? GREY),
  }));
  const line = Math.round(1.5 * scale);
  for (const { box, colour, disabled } of drawn) {
    // On a swatch or an icon the line would hide the very colour or shape that tells it apart, so it goes around.
    const small = Math.max(box.width, box.height) <= SMALL * scale;
    stroke(raster, small ? grow(box, line + 1) : box, colour, line, disabled ? 4 * scale : 0);
  }
  const labels = placeLabels(drawn, raster, avoid.map(pixels));
  drawn.forEach(({ box, colour }, index) => {
    const label = labels[index];
    if (!label || intersect(grow(label, 2), box)) return;
    // A leader, for a label that found no room beside its box.
    const [from, to] = [centre(label), centre(box)];
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    for (let at = 0; at < length; at++) {
      fill(
        raster,
        {
          x: from.x + ((to.x - from.x) * at) / length,
          y: from.y + ((to.y - from.y) * at) / length,
          width: 1,
          height: 1,
        },
        colour,
      );
    }
  });
  drawn.forEach(({ number, colour }, index) => {
    const label = labels[index];
    if (!label) return;
    fill(raster, label, colour);
    write(raster, number, { x: Math.max(0, label.x + pad), y: Math.max(0, label.y) });
  });
  return { ...capture, png: await encode(raster, true) };
}
