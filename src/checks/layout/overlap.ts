// overlap: text that something hides or crosses, and controls or pictures that run into each other.

import { area, encloses, grow, union } from "../../core/geometry.js";
import { FONT, GRAVITY, SHARE } from "../../heuristics/layout-limits.js";
import { INK } from "../../heuristics/thresholds.js";
import { expectMeasure, WITHIN_A_PIXEL } from "../assertion.js";
import type { Exemption } from "../check.js";
import { blame, MOVES, SHORTENS, WIDENS } from "./blame.js";
import { layoutCheck } from "./check.js";
import type { LayoutCandidate } from "./faults.js";
import { backing, COLLISION_EXEMPTIONS, type Collision, collisionsOf, isFloating } from "./geometry/collisions.js";
import { twinOf } from "./geometry/intent.js";
import { holds, type Item, isControl, isOutOfFlow, isText, type Layout } from "./geometry/layout.js";
import { inkBoxes } from "./geometry/neighbours.js";
import { signature } from "./geometry/signature.js";
import { blockOf, tightLines } from "./tight-lines.js";
import { called, percent, px, sentence } from "./wording.js";

/**
 * - `crossed`: two texts, or a text and an icon, are drawn through each other.
 * - `hidden`: a box or a picture lies over text.
 * - `strayed`: text runs onto a control or a picture that it does not belong to.
 * - `collided`: two controls or pictures lie partly over each other.
 */
type OverlapVariant = "crossed" | "hidden" | "strayed" | "collided";

const LOGO = 120;

const isGlyph = (item: Item): boolean => item.text !== undefined || item.is === "icon";
const isMoved = (item: Item): boolean => isOutOfFlow(item) || Boolean(item.shifted);
const isSolid = (item: Item): boolean =>
  item.is === "media" || (isControl(item) && Boolean(item.fill || item.borders || item.tag === "input"));
const shareOf = (item: Item, { pieces }: Collision): number =>
  pieces.reduce((sum, piece) => sum + area(piece), 0) / inkBoxes(item).reduce((sum, box) => sum + area(box), 1);

function crosses(collision: Collision): boolean {
  const { under, over, underLine, overLine } = collision;
  // A second copy of the words is a shadow or an outline, and far larger type is a backdrop.
  const sizes = [under, over].map((item) => item.fontSize ?? item.box.height);
  const placed = [...underLine, ...overLine].some(isOutOfFlow);
  if (placed && (under.text === over.text || Math.max(...sizes) > 3 * Math.min(...sizes))) return false;
  // A count on the corner of an icon.
  return !(placed && under.is === "icon" && (over.text?.length ?? 0) <= 3);
}

function hides(collision: Collision): boolean {
  const { under, over, underLine, overLine, vantage } = collision;
  if (over.fades || (isControl(over) && !isSolid(over))) return false;
  if (vantage || under.popup !== over.popup || shareOf(under, collision) < SHARE.all) return true;
  // Text that is placed wholly behind something waits for its turn, as a fallback does behind a picture.
  const [lower, upper] = [underLine.at(-1), overLine.at(-1)];
  const blanket = upper?.parent && isOutOfFlow(upper) && encloses(upper.box, upper.parent.box, 4);
  return !blanket && !(lower && isOutOfFlow(lower)) && !(over.is === "media" && overLine.some(isOutOfFlow));
}

function strays(collision: Collision): boolean {
  const { under, over, underLine, overLine } = collision;
  if (collision.vantage || (under.control && under.control === over.control)) return false;
  const placed = [...underLine, ...overLine].some(isOutOfFlow);
  const share = shareOf(over, collision);
  // Two links that only partly meet have run into each other, however they were placed.
  if (over.control && under.control?.is === "control" && share < SHARE.nearlyAll && under.box.height <= LOGO)
    return true;
  // Labels, units and icons are put on fields, and captions on pictures.
  if (isControl(under)) return !placed && !(share > SHARE.nearlyAll && overLine.some(isMoved));
  if (placed || (over.fontSize ?? 0) >= FONT.headline) return ![...underLine, ...overLine].some(isMoved);
  return share < SHARE.nearlyAll || ![...underLine, ...overLine].some(isMoved);
}

function collides(collision: Collision): boolean {
  const { under, over, underLine, overLine, vantage } = collision;
  const both = [...underLine, ...overLine];
  if (under.control && under.control === over.control) return false;
  if (!isControl(under)) return !vantage && (isSolid(over) || Boolean(over.fill)) && !both.some(isMoved);
  // A button in a field, or a badge on the corner of a button.
  if (encloses(under.box, over.box, 3) || !(isSolid(over) || over.fill)) return false;
  if (!isControl(over)) return vantage ? shareOf(under, collision) > SHARE.nick : !both.some(isOutOfFlow);
  const round = [under, over].every(({ box }) => Math.abs(box.width - box.height) < 2);
  const small = area(over.box) < area(under.box) / 4 && overLine.some(isOutOfFlow);
  return !small && !(round && both.some(isMoved));
}

/** A stamp, a line that strikes words out, a second colour for a label, or a floating button that nicks a text. */
function isMark(layout: Layout, collision: Collision): boolean {
  const { under, over, overLine, vantage } = collision;
  if (vantage) return Boolean(over.plane && isFloating(over.plane)) && shareOf(under, collision) < SHARE.nick;
  if (!overLine.some(isOutOfFlow)) return false;
  const stroke = over.parent === under.parent && over.children.length === 0 && !over.is && over.text === undefined;
  if (over.turned && (stroke || (over.fontSize ?? 0) >= FONT.headline)) return true;
  const twin = twinOf(layout, under);
  return twin !== undefined && holds(over, twin);
}

const EXEMPTIONS: Exemption[] = [
  ...COLLISION_EXEMPTIONS,
  {
    name: "mark",
    means: "It is a stamp, a stroke, a second colour of a label, or a floating button that nicks a text.",
  },
  { name: "text-effect", means: "It is a shadow, an outline or a backdrop of a text, or a count on an icon." },
  { name: "placed-behind", means: "The text waits wholly behind something, or what lies over it is clear." },
  { name: "caption", means: "It is a label, a unit or a caption that is put on a field or a picture." },
  { name: "nested", means: "It is a button in a field, a badge on a button, or a box that was placed on a picture." },
];

/** For each variant, whether a collision is a fault, and the exemption of one that is not. */
const TESTS: Record<OverlapVariant, [isFault: (collision: Collision) => boolean, exemption: string]> = {
  crossed: [crosses, "text-effect"],
  hidden: [hides, "placed-behind"],
  strayed: [strays, "caption"],
  collided: [collides, "nested"],
};

function variantOf({ under, over, overLine, pieces }: Collision): OverlapVariant | undefined {
  // What stands on an opaque box meets nothing itself: the box does.
  if ((backing(overLine, pieces) ?? over) !== over) return undefined;
  if (isGlyph(under) && isGlyph(over)) return isText(under) || isText(over) ? "crossed" : undefined;
  if (isText(under)) return "hidden";
  if (!isSolid(under)) return undefined;
  if (isText(over)) return "strayed";
  const isDeep = pieces.some(({ width, height }) => Math.min(width, height) >= 5);
  return isDeep && !isGlyph(over) ? "collided" : undefined;
}

function exemptionOfOverlap(layout: Layout, collision: Collision, variant: OverlapVariant): string | undefined {
  const [isFault, exemption] = TESTS[variant];
  return collision.exemption ?? (isMark(layout, collision) ? "mark" : isFault(collision) ? undefined : exemption);
}

/** The item of a lineage that left its place: one that was moved, or else one that outgrew its parent. */
function intruder(line: Item[]): Item | undefined {
  return line.findLast(isMoved) ?? line.find((item) => item.parent && !encloses(item.parent.box, item.box, 4));
}

function candidate(collision: Collision, variant: OverlapVariant): LayoutCandidate {
  const { under, over, underLine, overLine, pieces, vantage } = collision;
  const [subject, rival] = variant === "strayed" ? [over, under] : [under, over];
  const shared = pieces.reduce(union);
  const atHome = (line: Item[]) => line.length > 1 && encloses((line.at(-1) as Item).box, shared, 2);
  const trespassed = atHome(overLine) && underLine.length > 1 && !atHome(underLine);
  const fromBelow = !vantage && (trespassed || !intruder(overLine)) ? intruder(underLine) : undefined;
  const culprit = fromBelow ?? intruder(overLine);
  const blocks = [underLine.at(-1) ?? under, overLine.at(-1) ?? over].map(signature).sort();
  const mover = culprit && isMoved(culprit) ? culprit : undefined;
  const paragraph = variant === "crossed" && blockOf(under) === blockOf(over) ? blockOf(under) : undefined;
  const cause = vantage ? (over.plane ?? over) : (mover ?? paragraph);
  return {
    kind: "overlap",
    variant,
    key: cause ? signature(cause) : blocks.join(" | "),
    size: Math.min(shared.width, shared.height),
    share: shareOf(subject, collision),
    fontSize: subject.fontSize,
    example: subject.text,
    subject: subject.handle,
    rival: rival.handle,
    area: grow(shared, 2),
    vantage,
    loose: [subject, rival].some((item) => item.turned || item.is === "media"),
    named: (fromBelow ? [under, over] : [over, under]).map((item) => item.handle),
    blame: mover
      ? blame(mover, MOVES)
      : [
          ...blame(paragraph, ["line-height"]),
          ...blame(culprit, WIDENS),
          ...blame(culprit?.parent, [...SHORTENS, "width", "line-height"]),
        ],
  };
}

export const overlap = layoutCheck({
  kind: "overlap",
  severity: "medium",
  means: "Content is drawn over other content, so that text is hidden or crossed.",
  exemptions: EXEMPTIONS,
  assert: (test) => expectMeasure(test, "overlapOf", WITHIN_A_PIXEL, [test.one, test.other]),

  propose: (layout) => [
    ...collisionsOf(layout).flatMap((collision) => {
      const variant = variantOf(collision);
      if (!variant) return [];
      return { ...candidate(collision, variant), exemption: exemptionOfOverlap(layout, collision, variant) };
    }),
    ...tightLines(layout),
  ],

  isShown({ variant, fontSize = 16 }, { hidden, crossed }) {
    // A letter has about a fifth of its em square in ink.
    const letter = fontSize ** 2 / 5;
    if (variant === "crossed" || variant === "tight") return crossed >= Math.max(5, letter * INK.letters.crossed);
    if (variant === "hidden") return hidden >= letter * INK.letters.hidden;
    return variant === "strayed" ? crossed >= letter * INK.letters.strayed : Math.max(hidden, crossed) >= INK.collided;
  },

  describe({ variant, elements: [first, second], ink, share, size, fontSize = 16 }) {
    if (variant === "boxes") {
      const summary = sentence(`${called(first)} runs into ${called(second)}`);
      return { severity: "medium", summary, measured: `their boxes share ${px(size)}`, expected: "a gap between them" };
    }
    if (variant === "tight") {
      return {
        severity: size >= fontSize * GRAVITY.overlap.tight ? "high" : "medium",
        summary: sentence(`the lines of ${called(first)} are drawn through each other`),
        measured: `${px(size)} deep, in type of ${px(fontSize)}; ${Math.round(ink.crossed)} px² of ink crossed in two lines`,
        expected: "lines are at least as far apart as their letters are tall",
      };
    }
    const lost = variant === "hidden" ? ink.hidden : Math.max(ink.crossed, variant === "collided" ? ink.hidden : 0);
    const letters = lost / (fontSize ** 2 / 5);
    const { high, crossedLetters, hiddenLetters, lowShare, lowLetters } = GRAVITY.overlap;
    const unreadable =
      variant === "crossed" ? letters >= crossedLetters : variant === "hidden" && letters >= hiddenLetters;
    const slight = variant === "collided" ? share < lowShare : letters < lowLetters;
    const how = { crossed: "are drawn through each other", hidden: "overlap, so that text is hidden" }[variant];
    return {
      severity: unreadable && share >= high ? "high" : slight ? "low" : "medium",
      summary: sentence(`${called(first)} and ${called(second)} ${how ?? "overlap"}`),
      measured: `${px(size)} deep, over ${percent(share)} of the ${variant === "collided" ? "lower one" : "text"}; ${Math.round(lost)} px² of ink ${variant === "hidden" ? "hidden" : "crossed"}`,
      expected: "no ink hidden or crossed",
    };
  },
});
